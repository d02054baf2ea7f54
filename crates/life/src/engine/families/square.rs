//! Steps the commonest kind of Larger than Life, such as Bosco's rule, in one pass. It has two states, a square whose
//! count fits a byte, and one span of counts each for birth and survival.

use super::patch::Patch;
use crate::engine::kernel::Lanes;
use crate::rule::Larger;

/// The count of a larger square would not fit a byte.
const MAX_RANGE: usize = 7;
/// The sums of this many rows are kept, which is more than any side.
const KEPT_ROWS: usize = 2 * MAX_RANGE + 2;

/// Each array has a value for a dead cell and one for a live cell. Counts include the cell itself.
#[derive(Clone, Copy)]
pub struct SquareStepper {
    range: usize,
    /// The least count at which the cell is live next.
    least: [u8; 2],
    /// How many further counts make it so.
    further: [u8; 2],
}

impl SquareStepper {
    /// Returns `None` unless the rule is of this kind.
    pub fn of(rule: &Larger) -> Option<Self> {
        let (range, uncounted) = (rule.range as usize, 1 - rule.weight(0, 0));
        let is_plain = rule.states == 2 && rule.state_weights.is_empty() && !rule.fills(false);
        let ([birth], [survival]) = (&rule.birth[..], &rule.survival[..]) else { return None };
        let bytes = |dead: i64, live: i64| Some([dead.try_into().ok()?, live.try_into().ok()?]);
        let least = bytes(*birth.start(), survival.start() + uncounted)?;
        let further =
            bytes(birth.end().min(&255) - birth.start(), 255.min(survival.end() + uncounted) - i64::from(least[1]))?;
        (is_plain && rule.is_square() && range <= MAX_RANGE).then_some(Self { range, least, further })
    }

    /// Writes the next states row by row, and returns the work done.
    pub fn step(&self, patch: &Patch, next: &mut [u8]) -> u64 {
        // With a constant range, the compiler spells a row's sum out.
        match self.range {
            1 => self.step_range::<1>(patch, next),
            2 => self.step_range::<2>(patch, next),
            3 => self.step_range::<3>(patch, next),
            4 => self.step_range::<4>(patch, next),
            5 => self.step_range::<5>(patch, next),
            6 => self.step_range::<6>(patch, next),
            _ => self.step_range::<MAX_RANGE>(patch, next),
        }
        (patch.stride * (patch.height + 2 * self.range) / 3) as u64
    }

    fn step_range<const RANGE: usize>(&self, patch: &Patch, next: &mut [u8]) {
        // A strip that runs past the end of a row spoils the start of the next, so that is written later.
        for x in (0..patch.width).step_by(64).rev() {
            match (patch.width - x).div_ceil(16) {
                1 => self.step_strip::<RANGE, 1>(patch, x, next),
                2 => self.step_strip::<RANGE, 2>(patch, x, next),
                3 => self.step_strip::<RANGE, 3>(patch, x, next),
                _ => self.step_strip::<RANGE, 4>(patch, x, next),
            }
        }
    }

    /// Goes down `N` vectors of columns from `x`. The counts gain each row's sums, and lose them again a side later.
    #[inline(never)]
    fn step_strip<const RANGE: usize, const N: usize>(&self, patch: &Patch, x: usize, next: &mut [u8]) {
        let &Patch { states, stride, width, height, .. } = patch;
        let [least, further] =
            [self.least, self.further].map(|pair| pair.map(|count| Lanes::splat(u32::from_le_bytes([count; 4]))));
        let (mut counts, mut kept) = ([Lanes::splat(0); N], [[Lanes::splat(0); N]; KEPT_ROWS]);
        for y in 0..height + 2 * RANGE {
            let row = &states[y * stride + x..][..16 * N + 2 * RANGE];
            for at in 0..N {
                let mut sum = Lanes::read(row, 16 * at);
                for dx in 0..2 * RANGE {
                    sum = sum.add_bytes(Lanes::read(row, 16 * at + 1 + dx));
                }
                counts[at] = counts[at].add_bytes(sum).subtract_bytes(kept[y % KEPT_ROWS][at]);
                kept[(y + 2 * RANGE + 1) % KEPT_ROWS][at] = sum;
            }
            let Some(y) = y.checked_sub(2 * RANGE) else { continue };
            let (cells, next) =
                (&states[(y + RANGE) * stride + RANGE + x..][..16 * N], &mut next[y * width + x..][..16 * N]);
            for (at, counts) in counts.iter().enumerate() {
                let is_live = Lanes::splat(0).subtract_bytes(Lanes::read(cells, 16 * at));
                let pick = |[dead, live]: [Lanes; 2]| dead ^ ((dead ^ live) & is_live);
                let lives = counts.subtract_bytes(pick(least)).bytes_at_most(pick(further));
                (lives & Lanes::splat(0x0101_0101)).write(next, 16 * at);
            }
        }
    }
}
