//! Tiles with the kernel that steps them: the working copy for two states, Generations and History.

use super::general::{General, with_kernel};
use super::interface::{Plain, WorkingCopy};
use super::tiles::{Planes, Tiles};
use crate::tree::{Cells, Full, Store};

pub struct RuledTiles<P> {
    tiles: Tiles<P>,
    tile_bytes: usize,
    /// `None` for B3/S23.
    general: Option<General>,
}

impl<P> RuledTiles<P> {
    pub fn new(tiles: Tiles<P>, tile_bytes: usize, general: Option<General>) -> Self {
        Self { tiles, tile_bytes, general }
    }
}

impl<P: Planes + Plain> WorkingCopy for RuledTiles<P> {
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
