//! Steps 32×32 tiles one generation at a time, skipping those that are still or have period 2.
//!
//! Even and odd generations have a buffer each, so a step overwrites the generation before last. Where nothing
//! near a tile differs from two generations ago, the old contents are already right and the tile sleeps. Looking
//! for differences costs half as much as stepping, so it is done once a round of four generations, in which a
//! change can spread four cells at most.
//!
//! The same holds with twelve buffers and period 12, to which two-state tiles change once that would pay.

mod cells;
mod copying;
mod edges;
mod period;
mod planes;

use rustc_hash::FxHashMap;

use super::kernel::{
    Block, Directions, GeneralKernel, Kernel, Lanes, NOWHERE, ROUND, SELF, TileBatch, TileLinks, each_vector,
    with_kernel,
};
use super::working_copy::WorkingCopy;
use crate::geometry::Rectangle;
use crate::tree::{Cells, Full, Store};
pub use cells::StateSquare;
use edges::GridEdges;
use period::{LONG_PERIOD, PeriodDetector, ROUNDS_IN_LONG_PERIOD};
pub use planes::{NoPlanes, Planes};

/// Positions are 64-bit, with room to grow; larger trees are left to HashLife.
pub const MAX_LEVEL: u32 = 62;
/// What a tile costs: two blocks, its links, its place in the index, and slack for growing vectors.
pub const TILE_BYTES: usize = 512;
/// With the long period, a tile costs this many times as much.
const LONG_PERIOD_BULK: usize = 4;
/// The work of copying one tile in from the tree, or back out.
pub const COPY_WORK: u64 = 300;

pub struct Tiles<P> {
    /// The rule's kernel, or `None` for B3/S23.
    pub kernel: Option<Box<GeneralKernel>>,
    /// What a tile costs, with its planes.
    pub tile_bytes: usize,
    /// The live cells, by phase and then by tile.
    cells: Vec<Vec<Block>>,
    logic: P,
    /// The planes, by phase, tile and plane. Tiles with planes only ever have two phases.
    planes: [Vec<Block>; 2],
    links: Vec<TileLinks>,
    positions: Vec<(i64, i64)>,
    index: FxHashMap<(i64, i64), u32>,
    /// The bounds of all the positions.
    extent: Rectangle<i64>,
    /// 1 for each tile that this round computes.
    awake: Vec<u8>,
    /// Each tile has one bit for each phase whose cells differ from `saved`.
    unsaved: Vec<u16>,
    saved: Vec<Cells>,
    edges: GridEdges,
    /// The present generation's buffer. It is odd when the generation is.
    phase: usize,
    period_detector: PeriodDetector,
    /// Rounds for which no tile may sleep, since the buffers do not yet hold a whole period.
    sleepless_rounds: u32,
    /// Generations done in this round.
    round_step: u32,
    /// Whether `to_step` lists the awake tiles.
    is_listed: bool,
    max_tiles: usize,
    /// The number of tiles at which to start afresh, shedding the empty ones that spaceships leave behind.
    crowded: usize,
    /// The awake tiles. The first `plain` of them need only the kernel.
    to_step: Vec<u32>,
    plain: usize,
    /// At the end of a round, this says where the changes of each tile in `to_step` reach.
    reached: Vec<Directions>,
    to_extend: Vec<(u32, Directions)>,
}

impl<P: Planes> Tiles<P> {
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Each tile's position, and its present cells. On a bounded grid, those include the images outside it.
    pub fn blocks(&self) -> (&[(i64, i64)], &[Block]) {
        (&self.positions, &self.cells[self.phase])
    }

    /// The tiles that the last step computed. Each of the others is as it was a period ago.
    pub fn stepped(&self) -> &[u32] {
        &self.to_step
    }

    /// The generations after which a sleeping tile repeats.
    pub fn period(&self) -> usize {
        self.cells.len()
    }

    fn step_with<K: Kernel>(&mut self, kernel: &mut K) -> Result<u64, Full> {
        let mut work = 20;
        if !std::mem::replace(&mut self.is_listed, true) {
            self.list_awake();
            work += self.len() as u64 / 16 + self.to_step.len() as u64 * 8;
        }
        self.round_step = (self.round_step + 1) % ROUND;
        if self.round_step == 0 {
            self.reached.resize(self.to_step.len(), Directions::default());
            self.step_listed::<K, true>(kernel);
            self.wake_reached();
            self.is_listed = self.to_step.is_empty();
        } else {
            self.step_listed::<K, false>(kernel);
        }
        self.phase = self.next_phase();
        let computed = self.to_step.len() as u64;
        kernel.note_work(computed * kernel.cost());
        work += computed * (kernel.cost() + 10 * self.logic.count() as u64) + self.finish_step()? * 40;
        let may_lengthen = P::ARE_NONE && self.round_step == 0 && self.cells.len() < LONG_PERIOD;
        if may_lengthen && self.period_detector.wants_long_period(&self.to_step, &self.reached, &self.cells[self.phase])
        {
            self.lengthen_period();
        }
        Ok(work)
    }

    #[inline(always)]
    fn next_phase(&self) -> usize {
        if self.phase + 1 == self.cells.len() { 0 } else { self.phase + 1 }
    }

    /// Changes to the long period if memory is ample. The new buffers are empty, so every live cell counts as a change.
    fn lengthen_period(&mut self) -> Option<()> {
        if 2 * LONG_PERIOD_BULK * self.len() > self.max_tiles {
            return None;
        }
        let mut more = vec![Vec::new(); LONG_PERIOD - 2];
        for buffer in &mut more {
            buffer.try_reserve_exact(self.len() + self.len() / 8).ok()?;
            buffer.resize(self.len(), Block::empty());
        }
        self.cells.append(&mut more);
        self.saved.resize(LONG_PERIOD, self.saved[self.phase].clone());
        self.max_tiles /= LONG_PERIOD_BULK;
        self.wake_all();
        Some(())
    }

    /// Keeps every tile awake until the long period's buffers have all been written.
    fn wake_all(&mut self) {
        self.awake[NOWHERE as usize + 1..].fill(1);
        (self.sleepless_rounds, self.is_listed) = (ROUNDS_IN_LONG_PERIOD, false);
    }

    fn list_awake(&mut self) {
        self.to_step.clear();
        list_flags(&self.awake, &mut self.to_step);
        self.mark_listed_unsaved();
        self.plain = if P::ARE_NONE { self.to_step.len() } else { 0 };
        if P::ARE_NONE && self.edges.has_tiles() {
            let is_on_edge = |tile: &mut u32| self.links[*tile as usize].edges.is_some();
            let on_edge: Vec<u32> = self.to_step.extract_if(.., is_on_edge).collect();
            self.plain = self.to_step.len();
            self.to_step.extend(on_edge);
        }
    }

    fn mark_listed_unsaved(&mut self) {
        let unsaved = &mut self.unsaved[..];
        for &tile in &self.to_step {
            unsaved[tile as usize] = u16::MAX;
        }
    }

    /// The last step of a round also looks for changes.
    #[inline(never)]
    fn step_listed<K: Kernel, const ENDS_ROUND: bool>(&mut self, kernel: &mut K) {
        let phases = [self.phase, self.next_phase()];
        let Ok([now, next]) = self.cells.get_disjoint_mut(phases) else { return };
        let (links, reached, odd) = (&self.links[..], &mut self.reached[..], self.phase % 2 == 1);
        if P::ARE_NONE {
            // SAFETY: `TileLinks::set` points only at existing tiles, and every tile has a block in every buffer.
            let plain = unsafe { TileBatch::new(&self.to_step[..self.plain], links, now, next) };
            kernel.step_batch(plain, odd, ENDS_ROUND.then(|| &mut reached[..self.plain]));
        }
        // SAFETY: `TileLinks::set` points only at existing tiles, and every tile has a block in every buffer.
        let mut all = unsafe { TileBatch::new(&self.to_step, links, now, next) };
        for (place, &tile) in self.to_step.iter().enumerate().skip(self.plain) {
            let (links, (around, cells)) = (&links[tile as usize], all.get(place));
            let (mut upper, mut lower) = (Lanes::splat(0), Lanes::splat(0));
            if !P::ARE_NONE {
                let (mut live, mut computed) = (*around.block(SELF), kernel.next(&around, odd));
                if let Some(masks) = links.edges {
                    live = each_vector!(|at| live.0[at] & self.edges.inside(masks).0[at]);
                    computed = each_vector!(|at| computed.0[at] & self.edges.inside(masks).0[at]);
                }
                let [even_planes, odd_planes] = &mut self.planes;
                let (planes, next_planes) = if odd { (odd_planes, even_planes) } else { (even_planes, odd_planes) };
                let own = tile as usize * self.logic.count()..(tile as usize + 1) * self.logic.count();
                let other_changes = self.logic.step(&live, &mut computed, &planes[own.clone()], &mut next_planes[own]);
                let changes = match links.edges {
                    Some(masks) => self.edges.take_inside(masks, &computed, cells),
                    None => each_vector!(|at| computed.0[at] ^ std::mem::replace(&mut cells.0[at], computed.0[at])),
                };
                [upper, lower] = each_vector!(|at| changes.0[at] | other_changes.0[at]).halves();
            } else if let Some(masks) = links.edges {
                [upper, lower] = self.edges.step_tile(masks, kernel, around, odd, cells);
            }
            if ENDS_ROUND {
                reached[place] = Directions::reached_from([upper, lower]);
            }
        }
    }

    /// Wakes the tiles that changes have reached. The stepping loop would have to wait for these stores, so they are
    /// apart.
    #[inline(never)]
    fn wake_reached(&mut self) {
        let awake = &mut self.awake[..];
        self.sleepless_rounds = self.sleepless_rounds.saturating_sub(1);
        awake.fill(u8::from(self.sleepless_rounds > 0));
        for (&tile, &directions) in self.to_step.iter().zip(&self.reached) {
            let links = &self.links[tile as usize];
            for direction in 0..9 {
                // SAFETY: `TileLinks::set` points only at existing tiles, and every tile has a flag.
                *unsafe { awake.get_unchecked_mut(links.get(direction)) } |= u8::from(directions.has(direction));
            }
            if directions.meets(links.missing) {
                self.to_extend.push((tile, directions));
            }
        }
    }

    /// Makes the tiles that changes have reached, and repeats edge changes on the far side of their seams.
    /// Returns the number of tiles so changed.
    fn finish_step(&mut self) -> Result<u64, Full> {
        while let Some((tile, directions)) = self.to_extend.pop() {
            self.wake_around(tile, directions)?;
        }
        let mut repeated = 0;
        while let Some((position, images)) = self.edges.take_changed_images() {
            let tile = self.tile_at(position)?;
            let cells = &mut self.cells[self.phase][tile as usize];
            *cells = each_vector!(|at| cells.0[at] ^ images.0[at]);
            self.wake_around(tile, Directions::reached_from(images.halves()))?;
            repeated += 1;
        }
        self.awake[NOWHERE as usize] = 0;
        Ok(repeated)
    }

    fn wake_around(&mut self, tile: u32, directions: Directions) -> Result<(), Full> {
        for direction in (0..9).filter(|&direction| directions.has(direction)) {
            if self.links[tile as usize].missing.has(direction) {
                self.tile_at(towards(self.positions[tile as usize], direction))?;
            }
            let awake = &mut self.awake[self.links[tile as usize].get(direction)];
            self.is_listed &= std::mem::replace(awake, 1) == 1;
        }
        Ok(())
    }

    /// The tile at a position, made empty and awake if it is new.
    fn tile_at(&mut self, position: (i64, i64)) -> Result<u32, Full> {
        if let Some(&tile) = self.index.get(&position) {
            return Ok(tile);
        }
        if self.len() >= self.max_tiles.min(u32::MAX as usize / size_of::<Block>()) {
            return Err(Full);
        }
        self.reserve(1)?;
        let tile = self.len() as u32;
        let mut links = TileLinks { edges: self.edges.masks_for(position), ..TileLinks::NONE };
        for direction in 0..9 {
            if direction == SELF {
                links.set(direction, tile);
            } else if let Some(&neighbour) = self.index.get(&towards(position, direction)) {
                links.set(direction, neighbour);
                self.links[neighbour as usize].set(8 - direction, tile);
            } else {
                links.set_missing(direction);
            }
        }
        self.cells.iter_mut().for_each(|buffer| buffer.push(Block::empty()));
        self.planes.iter_mut().for_each(|buffer| buffer.extend((0..self.logic.count()).map(|_| Block::empty())));
        self.links.push(links);
        self.positions.push(position);
        self.index.insert(position, tile);
        let (left, top) = position;
        self.extent = self.extent.hull(&Rectangle { left, top, right: left + 1, bottom: top + 1 });
        self.awake.push(1);
        self.unsaved.push(0);
        self.is_listed = false;
        Ok(tile)
    }

    fn reserve(&mut self, more: usize) -> Result<(), Full> {
        let blocks = self.cells.iter_mut().try_for_each(|buffer| buffer.try_reserve(more));
        blocks
            .and(self.planes.iter_mut().try_for_each(|buffer| buffer.try_reserve(more * self.logic.count())))
            .and(self.links.try_reserve(more))
            .and(self.positions.try_reserve(more))
            .and(self.index.try_reserve(more))
            .or(Err(Full))
    }
}

impl<P: Planes> WorkingCopy for Tiles<P> {
    fn step(&mut self) -> Result<u64, Full> {
        let mut general = self.kernel.take();
        let work = with_kernel!(general.as_deref_mut(), |kernel| self.step_with(kernel));
        self.kernel = general;
        work
    }

    fn save(&mut self, store: &mut Store) -> Result<(Cells, u64), Full> {
        self.save_changes(store)
    }

    fn bytes(&self) -> usize {
        self.len() * self.tile_bytes * if self.cells.len() == LONG_PERIOD { LONG_PERIOD_BULK } else { 1 }
    }

    fn is_spent(&self) -> bool {
        self.len() > self.crowded
    }

    fn sleeping_period(&self) -> Option<usize> {
        (self.is_listed && self.to_step.is_empty()).then_some(self.period())
    }
}

/// Passes `max_tiles` on, unless the pattern already needs more.
pub fn tile_limit(needed: f64, max_tiles: usize) -> Result<usize, Full> {
    if needed > max_tiles as f64 { Err(Full) } else { Ok(max_tiles) }
}

fn towards((x, y): (i64, i64), direction: usize) -> (i64, i64) {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}

/// Lists the flags that are 1. Many are 0, so it reads 64 at a time.
fn list_flags(flags: &[u8], found: &mut Vec<u32>) {
    let (groups, rest) = flags.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let ones = Lanes::splat(0x0101_0101);
    for (first, group) in (0..).step_by(64).zip(groups.iter().chain([&last])) {
        let mut set = 0;
        for (at, sixteen) in group.as_chunks::<16>().0.iter().enumerate() {
            set |= u64::from(bytemuck::cast::<_, Lanes>(*sixteen).equal_bytes(ones).top_bits()) << (16 * at);
        }
        while set != 0 {
            found.push(first + set.trailing_zeros());
            set &= set - 1;
        }
    }
}
