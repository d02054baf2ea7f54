//! A rectangle of states, one byte each, and the rules that step one.

/// A patch and its next states both end in this many spare bytes, so that a rule can work in whole vectors.
pub const SLACK: usize = 64;

/// The stride of a patch with this many columns. Rows are whole vectors, and a stencil needs one spare column.
pub fn stride_for(columns: usize) -> usize {
    (columns + 1).next_multiple_of(16)
}

/// Some cells, with a margin of the rule's reach on every side.
pub struct Patch<'a> {
    /// Row by row, margins included, and then [`SLACK`].
    pub states: &'a [u8],
    /// The distance from one row to the next.
    pub stride: usize,
    /// The size leaves out the margins.
    pub width: usize,
    pub height: usize,
    /// Whether `x + y` is odd for its first cell.
    pub is_odd_cell: bool,
    pub is_odd_generation: bool,
}

pub trait PatchRule: Send + Sync {
    /// How far it looks across, and down.
    fn reach(&self) -> (usize, usize);

    /// Writes the next states row by row, and returns the work done.
    fn step(&mut self, patch: Patch, next: &mut [u8]) -> u64;
}

/// Copies a rectangle of `columns` by `rows` bytes. Each slice starts with it, and comes with its stride.
/// `copy_from_slice` would be `memory.copy`, which leaves the wasm for a call that takes longer than a short row.
pub fn copy_rows(to: (&mut [u8], usize), from: (&[u8], usize), size: (usize, usize)) {
    /// Copies `N` bytes from each end of each row, which between them cover it.
    #[inline(always)]
    fn by_ends<const N: usize>(to: (&mut [u8], usize), from: (&[u8], usize), (columns, rows): (usize, usize)) {
        for row in 0..rows {
            let (to, from) = (&mut to.0[row * to.1..][..columns], &from.0[row * from.1..][..columns]);
            for start in [0, columns - N] {
                for piece in 0..N.div_ceil(16) {
                    let bytes = start + 16 * piece..start + 16 * piece + N.min(16);
                    to[bytes.clone()].copy_from_slice(&from[bytes]);
                }
            }
        }
    }
    match size.0 {
        0 => {}
        1 => by_ends::<1>(to, from, size),
        2..4 => by_ends::<2>(to, from, size),
        4..8 => by_ends::<4>(to, from, size),
        8..16 => by_ends::<8>(to, from, size),
        16..32 => by_ends::<16>(to, from, size),
        32..64 => by_ends::<32>(to, from, size),
        64..=128 => by_ends::<64>(to, from, size),
        columns => (0..size.1)
            .for_each(|row| to.0[row * to.1..][..columns].copy_from_slice(&from.0[row * from.1..][..columns])),
    }
}
