//! Writes stepped cells back, and finds the separate rectangles in which they have changed.

use super::rect64::Rect64;
use crate::engine::kernel::Lanes;

/// Rows are compared in strips of this many columns, so that each one's changes are the bits of one number.
const STRIP: usize = 64;
/// A slice that starts `n` bytes before the zeros is a mask for the first `n` columns.
const ONES_THEN_ZEROS: [[u8; STRIP]; 2] = [[255; STRIP], [0; STRIP]];

/// The areas in which a step has changed cells.
pub struct Changes {
    pub areas: Vec<Rect64>,
    /// Changes are kept apart if more than this many rows or columns lie between them.
    gap: i64,
}

impl Changes {
    pub fn new(gap: usize) -> Self {
        Self { areas: Vec::new(), gap: gap as i64 }
    }

    /// Overwrites a part of a tile whose rows are `side` apart. Both slices start with the part, and end in slack.
    pub fn overwrite(&mut self, part: Rect64, old: &mut [u8], side: usize, new: &[u8]) {
        for x in (0..part.columns()).step_by(STRIP) {
            let left = part.left + x as i64;
            let strip = Rect64 { left, right: part.right.min(left + STRIP as i64), ..part };
            let (old, new) = ((&mut old[x..], side), (&new[x..], part.columns()));
            match strip.columns().div_ceil(16) {
                1 => self.overwrite_strip::<16>(strip, old, new),
                2 => self.overwrite_strip::<32>(strip, old, new),
                3 => self.overwrite_strip::<48>(strip, old, new),
                _ => self.overwrite_strip::<STRIP>(strip, old, new),
            }
        }
    }

    /// Each slice comes with its stride. The strip is at most `N` cells wide.
    #[inline(never)]
    fn overwrite_strip<const N: usize>(&mut self, strip: Rect64, old: (&mut [u8], usize), new: (&[u8], usize)) {
        let inside = &ONES_THEN_ZEROS.as_flattened()[STRIP - strip.columns()..][..N];
        let (mut band, mut columns) = (strip, 0);
        for (row, y) in (strip.top..strip.bottom).enumerate() {
            let (old, new, mut changed) = (&mut old.0[row * old.1..][..N], &new.0[row * new.1..][..N], 0);
            for vector in 0..N / 16 {
                let at = 16 * vector;
                let before = Lanes::read(old, at);
                let after = before ^ ((before ^ Lanes::read(new, at)) & Lanes::read(inside, at));
                after.write(old, at);
                changed |= u64::from(!after.equal_bytes(before).top_bits()) << at;
            }
            if changed != 0 {
                if columns == 0 || y > band.bottom + self.gap {
                    self.add_band(band, std::mem::take(&mut columns));
                    band.top = y;
                }
                (band.bottom, columns) = (y + 1, columns | changed);
            }
        }
        self.add_band(band, columns);
    }

    /// Adds the areas of a band of rows, in which these columns have changed.
    fn add_band(&mut self, band: Rect64, mut columns: u64) {
        let earlier = self.areas.len();
        while columns != 0 {
            let left = band.left + i64::from(columns.trailing_zeros());
            let right = left + i64::from((columns >> columns.trailing_zeros()).trailing_ones());
            // The carry clears the lowest run of ones.
            columns &= columns.wrapping_add(1 << columns.trailing_zeros());
            match self.areas[earlier..].last_mut() {
                Some(last) if left <= last.right + self.gap => last.right = right,
                _ => self.areas.push(Rect64 { left, right, ..band }),
            }
        }
    }
}
