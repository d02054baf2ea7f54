//! Tiles with the kernel that steps them: the working copy for two states, Generations and History.

use super::general::{General, with_kernel};
use super::tiles::{Planes, Tiles};
use super::working_copy::WorkingCopy;
use crate::tree::{Cells, Full, Store};

pub struct RuledTiles<P> {
    pub tiles: Tiles<P>,
    pub tile_bytes: usize,
    /// `None` for B3/S23.
    pub general: Option<General>,
}

/// Passes `max_tiles` on, unless the pattern already needs more.
pub fn tile_limit(needed: f64, max_tiles: usize) -> Result<usize, Full> {
    if needed > max_tiles as f64 { Err(Full) } else { Ok(max_tiles) }
}

impl<P: Planes> WorkingCopy for RuledTiles<P> {
    fn step(&mut self) -> Result<u64, Full> {
        with_kernel!(&mut self.general, |kernel| self.tiles.step(kernel))
    }

    fn save(&mut self, store: &mut Store) -> Result<Cells, Full> {
        self.tiles.save(store)
    }

    fn tiles(&self) -> usize {
        self.tiles.len()
    }

    fn bytes(&self) -> usize {
        self.tiles.bulk() * self.tile_bytes
    }

    fn is_crowded(&self) -> bool {
        self.tiles.is_crowded()
    }

    fn sleeping_period(&self) -> Option<usize> {
        self.tiles.sleeping_period()
    }
}
