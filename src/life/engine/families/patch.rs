//! A rectangle of states, one byte each, and the rules that step one.

use crate::life::engine::interface::Plain;

/// A rule may read this far past the end of a patch, so that it can work in whole vectors.
pub const SLACK: usize = 64;

/// Some cells, with a margin of the rule's reach on every side.
pub struct Patch<'a> {
    /// Row by row, margins included, and then [`SLACK`].
    pub states: &'a [u8],
    /// Without the margins.
    pub width: usize,
    pub height: usize,
    /// Whether `x + y` is odd for its first cell.
    pub is_odd_cell: bool,
    pub is_odd_generation: bool,
}

pub trait PatchRule: Plain {
    /// How far it looks across, and down.
    fn reach(&self) -> (usize, usize);

    /// Writes the next states row by row, and returns the work done.
    fn step(&mut self, patch: Patch, next: &mut [u8]) -> u64;
}
