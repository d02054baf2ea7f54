//! Steps tiles of one byte a cell, for a rule of any reach on any grid.
//!
//! Even and odd generations have a buffer each, so a step overwrites the generation before last. It computes only the
//! parts of a tile that are within reach of a cell which differed from two generations before.

use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::patch::{Patch, PatchRule, SLACK, copy_rows, stride_for};
use super::rect64::Rect64;
use crate::engine::tiles::COPY_WORK;
use crate::engine::working_copy::WorkingCopy;
use crate::tree::{Cells, Full, LeafStates, MAX_LAYERS, PlacedTile, Store, Tree, layer_count};
use crate::{GridSurface, Rect, Snapshot, Topology};

/// The work of stepping one more patch, apart from its cells.
const PATCH_WORK: u64 = 200;
/// A patch costs as much as if its rows were this much longer, and it had this many cells more.
const ROW_OVERHEAD: usize = 32;
const PATCH_OVERHEAD: usize = 512;

/// A square of states. Its rectangles are counted from the origin, and lie in the tile.
struct Tile {
    area: Rect64,
    /// The states at even and at odd generations.
    states: [Vec<u8>; 2],
    /// The parts that the next step computes.
    awake: Vec<Rect64>,
    /// The parts that differ from `saved`, at even and at odd generations.
    unsaved: [Rect64; 2],
}

impl Tile {
    /// Where each row of a part of it starts.
    fn row_starts(&self, part: Rect64) -> impl Iterator<Item = usize> + use<> {
        let (first, side) = (self.start_of(part), self.area.columns());
        (0..part.rows()).map(move |row| first + row * side)
    }

    fn start_of(&self, part: Rect64) -> usize {
        (part.top - self.area.top) as usize * self.area.columns() + (part.left - self.area.left) as usize
    }

    /// Wakes a part, and merges it with any awake part where one patch costs less than two.
    fn wake(&mut self, mut part: Rect64, reach: (usize, usize)) {
        let cost = |part: Rect64| (part.columns() + reach.0 + ROW_OVERHEAD) * (part.rows() + reach.1) + PATCH_OVERHEAD;
        while let Some(at) = self.awake.iter().position(|&other| cost(part.hull(&other)) <= cost(part) + cost(other)) {
            part = part.hull(&self.awake.swap_remove(at));
        }
        self.awake.push(part);
    }
}

pub struct ByteTiles<R> {
    rule: R,
    topology: Topology,
    grid: Rect64,
    /// A tile's side is 2 to this power.
    level: u32,
    tiles: Vec<Tile>,
    index: FxHashMap<(i64, i64), usize>,
    awake: Vec<usize>,
    odd: bool,
    /// At the start, the other buffer holds no real generation, so what the first step computes is computed again.
    is_first_step: bool,
    layers: usize,
    saved: [Cells; 2],
    max_tiles: usize,
    crowded: usize,
    patch: Vec<u8>,
    next: Vec<u8>,
    changes: Changes,
}

impl<R: PatchRule> ByteTiles<R> {
    pub fn load(rule: R, store: &mut Store, now: &Snapshot, tiles: f64, room: usize) -> Result<Self, Full> {
        if tiles * 2048.0 > room as f64 {
            return Err(Full);
        }
        let (topology, odd, reach) = (now.rule.topology(), now.generation.bit(0), rule.reach().0);
        // The margin that is copied with each tile should not be much larger than the tile.
        let level = if reach == 1 { 6 } else { (2 * reach).next_power_of_two().ilog2().clamp(7, 10) };
        let empty = Cells::from(store.pin(Tree::EMPTY));
        let mut copy = Self {
            rule,
            topology,
            grid: topology.grid().into(),
            level,
            tiles: Vec::new(),
            index: FxHashMap::default(),
            awake: Vec::new(),
            odd,
            is_first_step: true,
            layers: layer_count(now.rule.states()),
            saved: if odd { [empty, now.cells.clone()] } else { [now.cells.clone(), empty] },
            max_tiles: room >> (2 * level + 1),
            crowded: 0,
            patch: Vec::new(),
            next: Vec::new(),
            // The parts that closer changes wake would be merged anyway.
            changes: Changes::new(2 * reach + 4),
        };
        let mut loaded = Ok(());
        store.for_each_leaf(&now.cells, Rect::ALL, |square, states| {
            loaded = loaded.and_then(|()| copy.load_leaf(square.rect().into(), states));
        });
        loaded?;
        for tile in 0..copy.tiles.len() {
            // While loading, `unsaved` holds the bounds of the tile's cells.
            let occupied = std::mem::take(&mut copy.tiles[tile].unsaved[usize::from(odd)]);
            copy.wake_around(occupied)?;
        }
        copy.crowded = 2 * copy.tiles.len() + 256;
        Ok(copy)
    }

    fn load_leaf(&mut self, leaf: Rect64, states: &LeafStates) -> Result<(), Full> {
        let (tile, parity) = (self.tile_at((leaf.left >> self.level, leaf.top >> self.level))?, usize::from(self.odd));
        let tile = &mut self.tiles[tile];
        for (start, row) in tile.row_starts(leaf).zip(states.chunks(16)) {
            tile.states[parity][start..start + 16].copy_from_slice(row);
        }
        tile.unsaved[parity] = tile.unsaved[parity].hull(&leaf.intersection(&self.grid));
        Ok(())
    }

    /// The tile at a position, made empty if it is new.
    fn tile_at(&mut self, (x, y): (i64, i64)) -> Result<usize, Full> {
        if let Some(&tile) = self.index.get(&(x, y)) {
            return Ok(tile);
        }
        if self.tiles.len() >= self.max_tiles {
            return Err(Full);
        }
        let mut states = [Vec::new(), Vec::new()];
        for buffer in &mut states {
            let length = (1 << (2 * self.level)) + SLACK;
            buffer.try_reserve_exact(length).or(Err(Full))?;
            buffer.resize(length, 0);
        }
        let area = Rect64::square(x << self.level, y << self.level, 1 << self.level);
        self.tiles.push(Tile { area, states, awake: Vec::new(), unsaved: Default::default() });
        self.index.insert((x, y), self.tiles.len() - 1);
        Ok(self.tiles.len() - 1)
    }

    /// Wakes every cell that can see one of these.
    fn wake_around(&mut self, changed: Rect64) -> Result<(), Full> {
        let seen_from = changed.with_margin(self.rule.reach());
        self.wake(seen_from)?;
        if !self.reaches_a_seam(seen_from) {
            Ok(())
        } else if self.topology.is_plain_torus() {
            self.laps(seen_from).try_for_each(|(dx, dy)| self.wake(seen_from.moved(dx, dy)))
        } else {
            // Seams work both ways: whatever these cells see across an edge sees them.
            let topology = self.topology;
            let mut across = seen_from.cells_just_outside(self.grid).filter_map(|(x, y)| topology.source(x, y));
            across.try_for_each(|(x, y)| self.wake(Rect64::square(x, y, 1).with_margin((1, 1))))
        }
    }

    fn wake(&mut self, area: Rect64) -> Result<(), Full> {
        let area = area.intersection(&self.grid);
        for position in area.tiles(self.level) {
            let number = self.tile_at(position)?;
            let tile = &mut self.tiles[number];
            if tile.awake.is_empty() {
                self.awake.push(number);
            }
            tile.wake(area.intersection(&tile.area), self.rule.reach());
        }
        Ok(())
    }

    fn reaches_a_seam(&self, area: Rect64) -> bool {
        area.intersection(&self.grid) != area && self.topology.manifold() != GridSurface::Plane
    }

    /// On a plain torus, the moves that bring the parts of an area beyond the grid onto it.
    fn laps(&self, area: Rect64) -> impl Iterator<Item = (i64, i64)> + use<R> {
        let ((width, height), grid) = (self.topology.size(), self.grid);
        let ways = |is_before: bool, is_after: bool, side: i64| {
            [Some(0), is_before.then_some(side), is_after.then_some(-side)].into_iter().flatten()
        };
        let across = ways(area.left < grid.left, area.right > grid.right, width);
        let down = ways(area.top < grid.top, area.bottom > grid.bottom, height);
        down.flat_map(move |dy| across.clone().map(move |dx| (dx, dy))).skip(1)
    }

    /// Fills the patch with what is seen in an area.
    fn gather(&mut self, area: Rect64, stride: usize) {
        self.patch.clear();
        self.patch.resize(stride * area.rows() + SLACK, 0);
        self.copy_to_patch(area, stride);
        if !self.reaches_a_seam(area) {
            return;
        }
        if self.topology.is_plain_torus() {
            return self.laps(area).for_each(|(dx, dy)| self.copy_to_patch(area.moved(dx, dy), stride));
        }
        for (x, y) in area.cells_just_outside(self.grid) {
            let state = self.topology.source(x, y).and_then(|(x, y)| {
                let tile = &self.tiles[*self.index.get(&(x >> self.level, y >> self.level))?];
                Some(tile.states[usize::from(self.odd)][tile.start_of(Rect64::square(x, y, 1))])
            });
            self.patch[(y - area.top) as usize * stride + (x - area.left) as usize] = state.unwrap_or(0);
        }
    }

    /// Copies the part of an area that is on the grid.
    fn copy_to_patch(&mut self, area: Rect64, stride: usize) {
        let inside = area.intersection(&self.grid);
        for &tile in inside.tiles(self.level).filter_map(|position| self.index.get(&position)) {
            let tile = &self.tiles[tile];
            let (part, states) = (inside.intersection(&tile.area), &tile.states[usize::from(self.odd)]);
            let first = (part.top - area.top) as usize * stride + (part.left - area.left) as usize;
            let from = (&states[tile.start_of(part)..], tile.area.columns());
            copy_rows((&mut self.patch[first..], stride), from, (part.columns(), part.rows()));
        }
    }

    /// Notes the cells that differ from two generations before, and returns the work done.
    fn step_part(&mut self, tile: usize, part: Rect64) -> u64 {
        let (width, height) = (part.columns(), part.rows());
        let seen = part.with_margin(self.rule.reach());
        let (stride, is_odd_cell) = (stride_for(seen.columns()), (part.left + part.top) & 1 == 1);
        self.gather(seen, stride);
        self.next.resize(self.next.len().max(width * height + SLACK), 0);
        let patch = Patch { states: &self.patch, stride, width, height, is_odd_cell, is_odd_generation: self.odd };
        let work = PATCH_WORK + self.rule.step(patch, &mut self.next);

        let (tile, parity, earlier) = (&mut self.tiles[tile], usize::from(!self.odd), self.changes.areas.len());
        let (start, side) = (tile.start_of(part), tile.area.columns());
        self.changes.overwrite(part, &mut tile.states[parity][start..], side, &self.next);
        tile.unsaved[parity] =
            self.changes.areas[earlier..].iter().fold(tile.unsaved[parity], |all, area| all.hull(area));
        self.changes.areas.extend(self.is_first_step.then_some(part));
        work
    }

    /// The layers of 32×32 cells of a tile.
    fn save_square(&self, store: &mut Store, tile: &Tile, (x, y): (i64, i64)) -> Result<[u32; MAX_LAYERS], Full> {
        let mut quarters = [[0; MAX_LAYERS]; 4];
        for (quarter, stack) in (0..).zip(&mut quarters) {
            let (leaf, mut states) =
                (Rect64::square(32 * x + quarter % 2 * 16, 32 * y + quarter / 2 * 16, 16), [0; 256]);
            for (start, row) in tile.row_starts(leaf).zip(states.chunks_mut(16)) {
                row.copy_from_slice(&tile.states[usize::from(self.odd)][start..start + 16]);
            }
            *stack = store.add_leaf_states(&states, self.layers)?;
        }
        store.join_stacks(quarters)
    }
}

impl<R: PatchRule> WorkingCopy for ByteTiles<R> {
    fn step(&mut self) -> Result<u64, Full> {
        let mut work = 20;
        while let Some(tile) = self.awake.pop() {
            while let Some(part) = self.tiles[tile].awake.pop() {
                work += self.step_part(tile, part);
            }
        }
        (self.odd, self.is_first_step) = (!self.odd, false);
        while let Some(changed) = self.changes.areas.pop() {
            self.wake_around(changed)?;
        }
        Ok(work)
    }

    fn save(&mut self, store: &mut Store) -> Result<(Cells, u64), Full> {
        let (parity, mut work) = (usize::from(self.odd), 0);
        self.saved[parity] = store.with_room(|store| {
            let mut placed = vec![Vec::new(); self.layers];
            for tile in &self.tiles {
                for (x, y) in tile.unsaved[parity].tiles(5) {
                    let stack = self.save_square(store, tile, (x, y))?;
                    work += COPY_WORK * self.layers as u64;
                    placed.iter_mut().zip(stack).for_each(|(layer, id)| layer.push(PlacedTile { x, y, id }));
                }
            }
            store.with_layer_tiles(&self.saved[parity], &mut placed)
        })?;
        self.tiles.iter_mut().for_each(|tile| tile.unsaved[parity] = Rect64::default());
        Ok((self.saved[parity].clone(), work))
    }

    fn bytes(&self) -> usize {
        self.tiles.len() << (2 * self.level + 1)
    }

    fn is_spent(&self) -> bool {
        self.tiles.len() > self.crowded
    }

    fn sleeping_period(&self) -> Option<usize> {
        (self.awake.is_empty()).then_some(2)
    }
}
