//! Makes a tree of long runs, at a cost that follows the tree and not their cells.

use super::{EMPTY, Full, Id, LEAF_LEVEL, MIN_LEVEL, Store, Tree};

/// Live cells in one row.
#[derive(Clone, Copy)]
pub struct Stripe {
    pub left: i128,
    pub right: i128,
    pub y: i128,
}

impl Store {
    /// They must lie within 2^63 of the origin, which bounds the recursion.
    pub fn striped(&mut self, stripes: &[Stripe]) -> Result<Tree, Full> {
        let reach =
            |stripe: &Stripe| stripe.left.unsigned_abs() | stripe.right.unsigned_abs() | stripe.y.unsigned_abs();
        let level = MIN_LEVEL.max(129 - stripes.iter().fold(0, |bits, stripe| bits | reach(stripe)).leading_zeros());
        let corner = -1 << (level - 1);
        Ok(Tree { root: self.striped_square(stripes, (corner, corner), level)?, level })
    }

    fn striped_square(&mut self, stripes: &[Stripe], (left, top): (i128, i128), level: u32) -> Result<Id, Full> {
        let (right, half) = (left + (1 << level), 1 << (level - 1));
        let crosses = |stripe: &&Stripe| (stripe.y - top) >> level == 0 && stripe.left < right && stripe.right > left;
        let crossing: Vec<Stripe> = stripes.iter().filter(crosses).copied().collect();
        if crossing.is_empty() {
            return Ok(EMPTY);
        }
        if level == LEAF_LEVEL {
            let (mut leaf, before) = ([0; 16], |x: i128| 1u32 << (x - left).clamp(0, 16));
            for stripe in crossing {
                leaf[(stripe.y - top) as usize] |= (before(stripe.right) - before(stripe.left)) as u16;
            }
            return self.add_leaf(leaf);
        }
        // Where no run ends, the east is the same as the west.
        let is_even = crossing.iter().all(|stripe| stripe.left <= left && stripe.right >= right);
        let mut quarters = [EMPTY; 4];
        for at in 0..4 {
            let corner = (left + half * (at % 2) as i128, top + half * (at / 2) as i128);
            quarters[at] = if is_even && at % 2 == 1 {
                quarters[at - 1]
            } else {
                self.striped_square(&crossing, corner, level - 1)?
            };
        }
        self.join(quarters)
    }
}
