//! How tiles find each other, and which of them a tile's changes reach.

use super::block::Block;
use super::lanes::Lanes;

/// Generations in a round, and so the distance at which a change wakes a tile.
pub const ROUND: u32 = 4;
/// Tile 0 stays empty, and stands in for every neighbour that does not exist.
pub const NOWHERE: u32 = 0;
/// Directions run in reading order, so this one leads to the tile itself.
pub const SELF: usize = 4;

/// Generated kernels read the offsets, which come first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TileLinks {
    /// The tile itself and those around it, as distances in bytes into a buffer.
    pub offsets: [u32; 9],
    /// The directions in which no tile has been made yet.
    pub missing: Directions,
    /// The index of the tile's masks in `GridEdges`, if it touches the grid's edge or lies outside it.
    pub edges: Option<u32>,
}

impl TileLinks {
    pub const NONE: Self = Self { offsets: [NOWHERE; 9], missing: Directions(0), edges: None };

    #[inline(always)]
    pub fn get(&self, direction: usize) -> usize {
        self.offsets[direction] as usize / size_of::<Block>()
    }

    pub fn set(&mut self, direction: usize, tile: u32) {
        self.offsets[direction] = tile * size_of::<Block>() as u32;
        self.missing.0 &= !(1 << Directions::bit(direction));
    }

    pub fn set_missing(&mut self, direction: usize) {
        self.missing.0 |= 1 << Directions::bit(direction);
    }
}

/// A set of directions, with four bits for each column, of which the third means nothing.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Directions(u32);

impl Directions {
    #[inline(always)]
    const fn bit(direction: usize) -> usize {
        4 * (direction % 3) + [0, 1, 3][direction / 3]
    }

    /// The tiles within a round's reach of any of these cells. `emit.rs` has the same steps.
    #[inline(always)]
    pub fn reached_from([upper, lower]: [Lanes; 2]) -> Self {
        // `rows` gets the top four rows first, the bottom four last, and all rows merged in between.
        let all = upper | lower;
        let pairs = all | all.shuffled::<1, 0, 3, 2>(all);
        let all = pairs | pairs.shuffled::<2, 3, 0, 1>(pairs);
        let rows = upper.shuffled::<0, 5, 6, 7>(all).shuffled::<0, 1, 2, 7>(lower);
        Self(Lanes::occupied_lanes_of([rows.rightwards(32 - ROUND), rows, rows.leftwards(32 - ROUND)]).into())
    }

    #[inline(always)]
    pub fn has(self, direction: usize) -> bool {
        (self.0 >> Self::bit(direction)) & 1 == 1
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Tiles that are stepped together.
pub struct TileBatch<'a> {
    tiles: &'a [u32],
    links: &'a [TileLinks],
    now: &'a [Block],
    next: &'a mut [Block],
}

impl<'a> TileBatch<'a> {
    /// # Safety
    ///
    /// Each tile must have links and a block in `next`, and each of its offsets must lead to a block of `now`.
    pub unsafe fn new(tiles: &'a [u32], links: &'a [TileLinks], now: &'a [Block], next: &'a mut [Block]) -> Self {
        Self { tiles, links, now, next }
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The blocks around one of the tiles, and the block that it is to be written to.
    #[inline(always)]
    pub fn get(&mut self, place: usize) -> (SurroundedBlock<'_>, &mut Block) {
        let tile = self.tiles[place] as usize;
        // SAFETY: `new` was promised all of this.
        unsafe {
            (
                SurroundedBlock { blocks: self.now, offsets: &self.links.get_unchecked(tile).offsets },
                self.next.get_unchecked_mut(tile),
            )
        }
    }

    /// The tiles, their links, and the two buffers.
    pub fn addresses(self) -> (*const u32, *const TileLinks, *const Block, *mut Block) {
        (self.tiles.as_ptr(), self.links.as_ptr(), self.now.as_ptr(), self.next.as_mut_ptr())
    }
}

/// A block and the eight around it, in reading order. Each offset is the distance in bytes to one of `blocks`.
#[derive(Clone, Copy)]
pub struct SurroundedBlock<'a> {
    blocks: &'a [Block],
    offsets: &'a [u32; 9],
}

impl<'a> SurroundedBlock<'a> {
    #[inline(always)]
    pub fn block(&self, at: usize) -> &'a Block {
        // SAFETY: only `TileBatch::get` makes this type, and `TileBatch::new` was promised that the offsets lead to
        // blocks.
        unsafe { &*self.blocks.as_ptr().byte_add(self.offsets[at] as usize) }
    }

    #[inline(always)]
    pub fn addresses(&self) -> (*const Block, *const TileLinks) {
        (self.blocks.as_ptr(), self.offsets.as_ptr().cast())
    }

    #[inline(always)]
    pub fn vector(&self, column: usize, index: usize) -> Lanes {
        let middle = &self.block(3 + column).0;
        match index {
            0 => middle[7].after(self.block(column).0[7]),
            9 => middle[0].before(self.block(6 + column).0[0]),
            _ => middle[index - 1],
        }
    }
}
