//! Copies cells from a tree into tiles, and back.

use rustc_hash::FxHashMap;

use super::edges::GridEdges;
use super::period::PeriodDetector;
use super::{COPY_WORK, Planes, TILE_BYTES, Tiles};
use crate::engine::kernel::{Block, Directions, GeneralKernel, TileLinks, each_vector};
use crate::geometry::{Rect, Rectangle};
use crate::topology::Topology;
use crate::tree::{Cells, Full, MAX_LAYERS, PlacedTile, Square, Store, TILE_LEVEL, Tree};

impl<P: Planes> Tiles<P> {
    /// Copies the live cells of `tree` into tiles.
    pub fn load(
        store: &mut Store,
        tree: Tree,
        logic: P,
        kernel: Option<Box<GeneralKernel>>,
        topology: Topology,
        odd: bool,
        max_tiles: usize,
    ) -> Result<Self, Full> {
        let mut tiles = Self {
            kernel,
            tile_bytes: TILE_BYTES,
            cells: vec![vec![Block::empty()]; 2],
            planes: [0, 1].map(|_| vec![Block::empty(); logic.count()]),
            logic,
            links: vec![TileLinks::NONE],
            positions: vec![(0, 0)],
            index: FxHashMap::default(),
            extent: Rectangle::default(),
            awake: vec![0],
            unsaved: vec![0],
            saved: [false, true].map(|parity| store.pin(if parity == odd { tree } else { Tree::EMPTY }).into()).into(),
            edges: GridEdges::new(topology),
            phase: usize::from(odd),
            period_detector: PeriodDetector::default(),
            sleepless_rounds: 0,
            round_step: 0,
            is_listed: false,
            max_tiles,
            crowded: 0,
            to_step: Vec::new(),
            plain: 0,
            reached: Vec::new(),
            to_extend: Vec::new(),
        };
        let place = |square: Square| ((square.y >> TILE_LEVEL) as i64, (square.x >> TILE_LEVEL) as i64, square.id);
        let mut squares: Vec<_> = store.squares(tree, TILE_LEVEL, Rect::ALL).map(place).collect();
        // In reading order, a step walks through memory in three straight lines.
        squares.sort_unstable();
        tiles.reserve((squares.len() + squares.len() / 2).min(max_tiles))?;
        for (y, x, id) in squares {
            let tile = tiles.tile_at((x, y))?;
            let block = Block::load(store, store.children(id));
            tiles.cells[usize::from(odd)][tile as usize] = block;
            tiles.to_extend.push((tile, Directions::reached_from(block.halves())));
            if let Some(masks) = tiles.links[tile as usize].edges {
                tiles.edges.note_changes(masks, &block);
            }
        }
        tiles.finish_step()?;
        tiles.crowded = 2 * tiles.len() + 1024;
        Ok(tiles)
    }

    /// Adds the planes to tiles that have just been loaded. `cells` are those that all of them stand for.
    pub fn load_planes(&mut self, store: &Store, planes: &[Tree], cells: &Cells) -> Result<(), Full> {
        for (plane, &tree) in planes.iter().enumerate() {
            for square in store.squares(tree, TILE_LEVEL, Rect::ALL) {
                let tile = self.tile_at(((square.x >> TILE_LEVEL) as i64, (square.y >> TILE_LEVEL) as i64))?;
                self.planes[self.phase][tile as usize * self.logic.count() + plane] =
                    Block::load(store, store.children(square.id));
            }
        }
        self.saved[self.phase] = cells.clone();
        self.crowded = 2 * self.len() + 1024;
        Ok(())
    }

    /// Stores the tiles that have changed since this phase was last saved. Returns all the cells, and the work done.
    pub(super) fn save_changes(&mut self, store: &mut Store) -> Result<(Cells, u64), Full> {
        let (phase, mut changed) = (self.phase, Vec::new());
        for (tile, unsaved) in self.unsaved.iter_mut().enumerate() {
            if (*unsaved >> phase) & 1 == 1 {
                *unsaved ^= 1 << phase;
                changed.push(tile);
            }
        }
        self.mark_listed_unsaved();
        let (count, mut layers) = (self.logic.count(), [Block::empty(); MAX_LAYERS]);
        self.saved[phase] = store.with_room(|store| {
            let mut placed = Vec::new();
            for &tile in &changed {
                let ((x, y), mut block) = (self.positions[tile], self.cells[phase][tile]);
                if let Some(masks) = self.links[tile].edges {
                    block = each_vector!(|at| block.0[at] & self.edges.inside(masks).0[at]);
                }
                let used = self.logic.layers(&block, &self.planes[phase % 2][tile * count..][..count], &mut layers);
                placed.resize_with(used, || Vec::with_capacity(changed.len()));
                for (placed, layer) in placed.iter_mut().zip(&layers) {
                    placed.push(PlacedTile { x, y, id: layer.save(store)? });
                }
            }
            store.with_layer_tiles(&self.saved[phase], &mut placed)
        })?;
        Ok((self.saved[phase].clone(), COPY_WORK * changed.len() as u64))
    }
}
