//! Bill Gosper's HashLife: each distinct square's future is worked out once. The recursion ends at 32×32 blocks,
//! which the kernel steps up to eight generations.

use super::block::Block;
use super::kernel::Kernel;
use crate::life::tree::{EMPTY, Full, Id, Memo, Store, TILE_LEVEL, Tree};

/// The work of the table look-ups for one node, and for one block.
const NODE_WORK: i64 = 200;
const BLOCK_WORK: i64 = 60;

/// Why a leap did not finish. All that it worked out is remembered, so trying again goes on where it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfFuel,
    Full,
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// One leap of 2^`exponent` generations.
pub struct HashLife<'a, K> {
    pub store: &'a mut Store,
    pub kernel: &'a mut K,
    pub exponent: u32,
    /// Whether the leap starts on the second of two alternating rules. Only a single generation may.
    pub odd: bool,
    /// The work still allowed.
    pub fuel: i64,
}

impl<K: Kernel> HashLife<'_, K> {
    pub fn leap(&mut self, tree: Tree) -> Result<Tree, Stop> {
        // A result is the root's middle half, so the pattern and all that it can reach must fit in that.
        let padded = self.store.padded(tree, (tree.level + 2).max(self.exponent + 3))?;
        let root = self.future(padded.root, padded.level)?;
        Ok(self.store.trimmed(Tree { root, level: padded.level - 1 })?)
    }

    fn short_leap_key(&self) -> u32 {
        1 + 2 * self.exponent + u32::from(self.odd)
    }

    /// The middle half of a square after the leap, or after 2^(level − 2) generations if that is sooner.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        let known = if self.exponent + 2 >= level {
            self.store.memo(id, Memo::FullLeap)
        } else if self.store.memo(id, Memo::ShortLeapKey) == self.short_leap_key() {
            self.store.memo(id, Memo::ShortLeap)
        } else {
            0
        };
        if known == 0 { self.work_out(id, level) } else { Ok(known - 1) }
    }

    #[inline(never)]
    fn work_out(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let is_full = self.exponent + 2 >= level;
        let future = if level == TILE_LEVEL { self.step_block(id)? } else { self.step_node(id, level, is_full)? };
        if is_full {
            self.store.set_memo(id, Memo::FullLeap, future + 1);
        } else {
            self.store.set_memo(id, Memo::ShortLeap, future + 1);
            self.store.set_memo(id, Memo::ShortLeapKey, self.short_leap_key());
        }
        // Stopping only after storing a result means that every attempt makes progress, however little fuel it has.
        if self.fuel < 0 { Err(Stop::OutOfFuel) } else { Ok(future) }
    }

    #[inline(never)]
    fn step_block(&mut self, id: Id) -> Result<Id, Full> {
        let generations = 1 << self.exponent.min(TILE_LEVEL - 2);
        let mut block = Block::load(self.store, self.store.children(id));
        for generation in 0..generations {
            block = self.kernel.next(&block, self.odd != (generation % 2 == 1));
        }
        self.fuel -= BLOCK_WORK + generations * self.kernel.cost() as i64 * 2 / 3;
        self.store.add_leaf(block.centre())
    }

    #[inline(always)]
    fn step_node(&mut self, id: Id, level: u32, is_full: bool) -> Result<Id, Stop> {
        let [nw, ne, sw, se] = self.store.children(id);
        let (a, b, c, d) =
            (self.store.children(nw), self.store.children(ne), self.store.children(sw), self.store.children(se));
        let (north, south) = ([a[1], b[0], a[3], b[2]], [c[1], d[0], c[3], d[2]]);
        let (west, east) = ([a[2], a[3], c[0], c[1]], [b[2], b[3], d[0], d[1]]);
        let middle = [a[3], b[2], c[1], d[0]];
        // Nine overlapping squares give the first half of a full leap; a shorter one only takes their middles.
        let mut nine = [EMPTY; 9];
        if is_full {
            let store = &mut *self.store;
            nine = [
                nw,
                store.join(north)?,
                ne,
                store.join(west)?,
                store.join(middle)?,
                store.join(east)?,
                sw,
                store.join(south)?,
                se,
            ];
            for square in &mut nine {
                *square = self.future(*square, level - 1)?;
            }
        } else {
            for (square, quarters) in nine.iter_mut().zip([a, north, b, west, middle, east, c, south, d]) {
                *square = self.middle(quarters, level - 1)?;
            }
        }
        let mut four = [0, 1, 3, 4];
        for square in &mut four {
            let at = *square as usize;
            *square = self.store.join([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]])?;
        }
        for square in &mut four {
            *square = self.future(*square, level - 1)?;
        }
        self.fuel -= NODE_WORK;
        Ok(self.store.join(four)?)
    }

    /// The middle half of the square at `level` that has these quarters.
    #[inline(never)]
    fn middle(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Full> {
        if quarters == [EMPTY; 4] {
            Ok(EMPTY)
        } else if level == TILE_LEVEL {
            self.store.add_leaf(Block::load(self.store, quarters).centre())
        } else {
            self.store.join([0, 1, 2, 3].map(|at| self.store.children(quarters[at])[3 - at]))
        }
    }
}
