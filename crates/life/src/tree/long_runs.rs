//! Makes a tree of long runs, at a cost that follows the tree and not their cells.

use super::{EMPTY, Full, Id, LEAF_LEVEL, MIN_LEVEL, Store, Tree};

/// Live cells in one row.
#[derive(Clone, Copy)]
pub struct LongRun {
    pub left: i128,
    pub right: i128,
    pub y: i128,
}

impl Store {
    /// Makes a tree of runs. They must lie within 2^63 of the origin, which bounds the recursion.
    pub fn of_long_runs(&mut self, long_runs: &[LongRun]) -> Result<Tree, Full> {
        let reach = |run: &LongRun| run.left.unsigned_abs() | run.right.unsigned_abs() | run.y.unsigned_abs();
        let level = MIN_LEVEL.max(129 - long_runs.iter().fold(0, |bits, run| bits | reach(run)).leading_zeros());
        let corner = -1 << (level - 1);
        Ok(Tree { root: self.square_of_long_runs(long_runs, (corner, corner), level)?, level })
    }

    fn square_of_long_runs(
        &mut self,
        long_runs: &[LongRun],
        (left, top): (i128, i128),
        level: u32,
    ) -> Result<Id, Full> {
        let (right, half) = (left + (1 << level), 1 << (level - 1));
        let crosses = |run: &&LongRun| (run.y - top) >> level == 0 && run.left < right && run.right > left;
        let crossing: Vec<LongRun> = long_runs.iter().filter(crosses).copied().collect();
        if crossing.is_empty() {
            return Ok(EMPTY);
        }
        if level == LEAF_LEVEL {
            let (mut leaf, before) = ([0; 16], |x: i128| 1u32 << (x - left).clamp(0, 16));
            for run in crossing {
                leaf[(run.y - top) as usize] |= (before(run.right) - before(run.left)) as u16;
            }
            return self.add_leaf(leaf);
        }
        // Where no run ends, the east is the same as the west.
        let is_even = crossing.iter().all(|run| run.left <= left && run.right >= right);
        let mut quarters = [EMPTY; 4];
        for at in 0..4 {
            let corner = (left + half * (at % 2) as i128, top + half * (at / 2) as i128);
            quarters[at] = if is_even && at % 2 == 1 {
                quarters[at - 1]
            } else {
                self.square_of_long_runs(&crossing, corner, level - 1)?
            };
        }
        self.join(quarters)
    }
}
