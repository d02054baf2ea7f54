//! Steps 32×32 tiles one generation at a time, skipping those that are still or have period 2.
//!
//! Even and odd generations have a buffer each, so a step overwrites the generation before last. Where nothing
//! around a tile differs from two generations ago, the old contents are already right and the tile sleeps.

use rustc_hash::FxHashMap;

use super::block::{Block, each_vector};
use super::kernel::Kernel;
use super::lanes::Lanes;
use super::rim::Rim;
use crate::life::geometry::Rect;
use crate::life::topology::Topology;
use crate::life::tree::{Blend, Full, Pinned, PlacedTile, Store, TILE_LEVEL, Tree};

/// Positions are 64-bit, with room to grow; larger trees are left to HashLife.
pub const MAX_LEVEL: u32 = 62;
/// What a tile costs: two blocks, its links, its place in the index, and slack for growing vectors.
pub const TILE_BYTES: usize = 512;
/// The work of copying one tile in from the tree, or back out.
pub const COPY_WORK: u64 = 300;

/// Tile 0 stays empty, and stands in for every neighbour that does not exist.
const NOWHERE: u32 = 0;
/// A tile's own bit in a set of directions. The nine bits run in reading order.
const SELF: u32 = 1 << 4;

#[derive(Clone, Copy)]
struct Links {
    /// The tile itself and those around it, in reading order.
    around: [u32; 9],
    /// The directions in which no tile has been made yet.
    missing: u32,
    /// Its masks in [`Rim`], if it touches the grid's edge or lies outside it.
    rim: Option<u32>,
}

pub struct Tiles {
    /// By parity of generation, then by tile.
    cells: [Vec<Block>; 2],
    links: Vec<Links>,
    positions: Vec<(i64, i64)>,
    index: FxHashMap<(i64, i64), u32>,
    /// 1 for each tile that the next step must compute.
    awake: Vec<u8>,
    /// One bit for each parity whose cells differ from `saved`.
    unsaved: Vec<u8>,
    saved: [Pinned; 2],
    rim: Rim,
    odd: bool,
    /// Sleep compares with the generation before last, so every tile stays awake until there has been one.
    is_first_step: bool,
    pub max_tiles: usize,
    /// The number of tiles at which to start afresh, shedding the empty ones that spaceships leave behind.
    crowded: usize,
    to_step: Vec<u32>,
    to_extend: Vec<(u32, u32)>,
}

impl Tiles {
    pub fn load(store: &mut Store, tree: Tree, topology: Topology, odd: bool, max_tiles: usize) -> Result<Self, Full> {
        let mut tiles = Self {
            cells: [vec![Block::empty()], vec![Block::empty()]],
            links: vec![Links { around: [NOWHERE; 9], missing: 0, rim: None }],
            positions: vec![(0, 0)],
            index: FxHashMap::default(),
            awake: vec![0],
            unsaved: vec![0],
            saved: [false, true].map(|parity| store.pin(if parity == odd { tree } else { Tree::EMPTY })),
            rim: Rim::new(topology),
            odd,
            is_first_step: true,
            max_tiles,
            crowded: 0,
            to_step: Vec::new(),
            to_extend: Vec::new(),
        };
        for square in store.squares(tree, TILE_LEVEL, Rect::ALL) {
            let tile = tiles.tile_at(((square.x >> TILE_LEVEL) as i64, (square.y >> TILE_LEVEL) as i64))?;
            let block = Block::load(store, store.children(square.id));
            tiles.cells[usize::from(odd)][tile as usize] = block;
            tiles.to_extend.push((tile, directions_touched(&block)));
            if let Some(masks) = tiles.links[tile as usize].rim {
                tiles.rim.note_changes(masks, &block);
            }
        }
        tiles.finish_step()?;
        tiles.crowded = 2 * tiles.len() + 1024;
        Ok(tiles)
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn is_crowded(&self) -> bool {
        self.len() > self.crowded
    }

    /// Whether the last step found nothing to compute, so that the whole field has period 1 or 2.
    pub fn is_asleep(&self) -> bool {
        !self.is_first_step && self.to_step.is_empty()
    }

    /// Advances one generation and returns the work done. After `Full` the new generation can still be saved, but
    /// not stepped again.
    pub fn step<K: Kernel>(&mut self, kernel: &mut K) -> Result<u64, Full> {
        self.to_step.clear();
        drain_flags(&mut self.awake, 1, &mut self.to_step);
        self.step_awake_tiles(kernel);
        self.odd = !self.odd;
        if std::mem::take(&mut self.is_first_step) {
            self.awake.fill(1);
        }
        let stitched = self.finish_step()?;
        Ok(20 + self.len() as u64 / 16 + self.to_step.len() as u64 * (kernel.cost() + 10) + stitched * 20)
    }

    #[inline(never)]
    fn step_awake_tiles<K: Kernel>(&mut self, kernel: &mut K) {
        let [even, odd] = &mut self.cells;
        let (now, next) = if self.odd { (&odd[..], &mut even[..]) } else { (&even[..], &mut odd[..]) };
        let (awake, unsaved, next_parity) = (&mut self.awake[..], &mut self.unsaved[..], 2 >> u8::from(self.odd));
        for &tile in &self.to_step {
            let links = &self.links[tile as usize];
            // SAFETY: links hold only the numbers of existing tiles, and every tile has a block in both buffers.
            let block = |at: usize| unsafe { now.get_unchecked(links.around[at] as usize) };
            let around = [block(0), block(1), block(2), block(3), block(4), block(5), block(6), block(7), block(8)];
            let (cells, mut changes) = (&mut next[tile as usize], Block::empty());
            let directions = if let Some(masks) = links.rim {
                let (computed, inside) = (kernel.next(&around, self.odd), self.rim.inside(masks));
                changes = each_vector!(|at| (computed.0[at] ^ cells.0[at]) & inside.0[at]);
                *cells = each_vector!(|at| cells.0[at] ^ changes.0[at]);
                self.rim.note_changes(masks, &changes);
                directions_touched(&changes)
            } else {
                // Only the first and last vector of changes are needed apart; the rest are merged as they come.
                kernel.step(&around, self.odd, |at, lanes| {
                    let merged = &mut changes.0[if at == 0 || at == 7 { at } else { 1 }];
                    *merged = *merged | (lanes ^ std::mem::replace(&mut cells.0[at], lanes));
                });
                directions_touched(&changes)
            };
            unsaved[tile as usize] |= if directions == 0 { 0 } else { next_parity };
            for (direction, &neighbour) in links.around.iter().enumerate() {
                // SAFETY: as above, and every tile has a flag.
                *unsafe { awake.get_unchecked_mut(neighbour as usize) } |= (directions >> direction) as u8 & 1;
            }
            if directions & links.missing != 0 {
                self.to_extend.push((tile, directions));
            }
        }
    }

    /// Makes the tiles that changes have reached, and repeats edge changes on the far side of their seams.
    /// Returns the number of cells so repeated.
    fn finish_step(&mut self) -> Result<u64, Full> {
        while let Some((tile, directions)) = self.to_extend.pop() {
            self.wake_around(tile, directions)?;
        }
        let images = self.rim.take_changed_images();
        let mut last = None;
        for &(x, y) in &images {
            let position = (x >> TILE_LEVEL, y >> TILE_LEVEL);
            let tile = match last {
                Some((known, tile)) if known == position => tile,
                _ => self.tile_at(position)?,
            };
            last = Some((position, tile));
            let (x, y) = ((x & 31) as usize, (y & 31) as usize);
            self.cells[usize::from(self.odd)][tile as usize].toggle(x, y);
            let columns = u32::from(x == 0) | 2 | u32::from(x == 31) << 2;
            self.wake_around(tile, (columns * u32::from(y == 0)) | columns << 3 | (columns * u32::from(y == 31)) << 6)?;
        }
        self.awake[NOWHERE as usize] = 0;
        Ok(images.len() as u64)
    }

    fn wake_around(&mut self, tile: u32, mut directions: u32) -> Result<(), Full> {
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            if (self.links[tile as usize].missing >> direction) & 1 == 1 {
                self.tile_at(towards(self.positions[tile as usize], direction))?;
            }
            self.awake[self.links[tile as usize].around[direction] as usize] = 1;
        }
        Ok(())
    }

    /// The tile at a position, made empty and awake if it is new.
    fn tile_at(&mut self, position: (i64, i64)) -> Result<u32, Full> {
        if let Some(&tile) = self.index.get(&position) {
            return Ok(tile);
        }
        if self.len() >= self.max_tiles {
            return Err(Full);
        }
        let reserved = [
            self.cells[0].try_reserve(1),
            self.cells[1].try_reserve(1),
            self.links.try_reserve(1),
            self.positions.try_reserve(1),
            self.index.try_reserve(1),
        ];
        if reserved.iter().any(Result::is_err) {
            return Err(Full);
        }
        let tile = self.len() as u32;
        let mut links = Links { around: [NOWHERE; 9], missing: 0, rim: self.rim.masks_for(position) };
        for direction in 0..9 {
            if 1 << direction == SELF {
                links.around[direction] = tile;
            } else if let Some(&neighbour) = self.index.get(&towards(position, direction)) {
                links.around[direction] = neighbour;
                let back = &mut self.links[neighbour as usize];
                back.around[8 - direction] = tile;
                back.missing &= !(1 << (8 - direction));
            } else {
                links.missing |= 1 << direction;
            }
        }
        self.cells.iter_mut().for_each(|buffer| buffer.push(Block::empty()));
        self.links.push(links);
        self.positions.push(position);
        self.index.insert(position, tile);
        self.awake.push(1);
        self.unsaved.push(0);
        Ok(tile)
    }

    /// The present generation as a tree. The cost follows the tiles that changed since this parity was last saved.
    pub fn save(&mut self, store: &mut Store) -> Result<Pinned, Full> {
        let parity = usize::from(self.odd);
        let mut changed = Vec::new();
        drain_flags(&mut self.unsaved, 1 << parity, &mut changed);
        let tree = store.with_room(|store| {
            let mut placed = Vec::with_capacity(changed.len());
            for tile in changed.iter().map(|&tile| tile as usize) {
                let ((x, y), mut block) = (self.positions[tile], self.cells[parity][tile]);
                if let Some(masks) = self.links[tile].rim {
                    block = each_vector!(|at| block.0[at] & self.rim.inside(masks).0[at]);
                }
                placed.push(PlacedTile { x, y, id: block.save(store)? });
            }
            store.with_tiles(self.saved[parity].tree(), &mut placed, Blend::Replace)
        })?;
        self.saved[parity] = store.pin(tree);
        Ok(self.saved[parity].clone())
    }
}

fn towards((x, y): (i64, i64), direction: usize) -> (i64, i64) {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}

/// The tiles that can see any of these cells, as one bit for each direction.
#[inline(always)]
fn directions_touched(cells: &Block) -> u32 {
    let [top, a, b, c, d, e, f, bottom] = cells.0;
    let all = top | a | b | c | d | e | f | bottom;
    // One vector with the top row first, the bottom row last, and all rows merged in between.
    let first_lane: Lanes = bytemuck::cast([u32::MAX, 0, 0, 0]);
    let last_lane: Lanes = bytemuck::cast([0, 0, 0, u32::MAX]);
    let middle = (all | all.after(all) | all.before(all)).and_not(first_lane | last_lane);
    let rows = (top & first_lane) | middle | (bottom & last_lane);
    let column = |lanes: u8| u32::from(COLUMN_OF_DIRECTIONS[usize::from(lanes & 15)]);
    column(rows.rightwards(31).last_column()) | column(rows.occupied_lanes()) << 1 | column(rows.last_column()) << 2
}

/// From one bit a lane (top, middle, middle, bottom) to the left column of a set of directions.
const COLUMN_OF_DIRECTIONS: [u8; 16] = [0, 1, 8, 9, 8, 9, 8, 9, 64, 65, 72, 73, 72, 73, 72, 73];

/// Lists the flags that have `bit` set, and clears that bit. Most are clear, so it reads eight at a time.
fn drain_flags(flags: &mut [u8], bit: u8, found: &mut Vec<u32>) {
    let (words, rest) = flags.as_chunks_mut::<8>();
    let mask = u64::from_le_bytes([bit; 8]);
    for (index, word) in words.iter_mut().enumerate() {
        let mut set = u64::from_le_bytes(*word) & mask;
        *word = (u64::from_le_bytes(*word) ^ set).to_le_bytes();
        while set != 0 {
            found.push(index as u32 * 8 + set.trailing_zeros() / 8);
            set &= set - 1;
        }
    }
    for (index, flag) in rest.iter_mut().enumerate().filter(|(_, flag)| **flag & bit != 0) {
        found.push((words.len() * 8 + index) as u32);
        *flag ^= bit;
    }
}
