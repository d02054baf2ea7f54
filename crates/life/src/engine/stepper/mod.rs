//! Drives the two ways of stepping within a memory budget, and moves the pattern between them.

mod chooser;
mod review;
mod timing;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::dispatch::Engine;
use super::hashlife::LeapError;
use super::run::Run;
use super::tiles;
use super::working_copy::WorkingCopy;
use crate::tree::{EMPTY, Full, LeapRetention, MAX_LEVEL, Store};
use crate::{Error, Rule, Snapshot};
use chooser::MethodChooser;
pub use chooser::StepMethod;
use review::TileEstimate;
use timing::Timing;

/// A generation past 10^699 is not stepped on from, so that whatever is written has few enough digits to be read.
const MAX_GENERATION_BITS: u64 = 2323;
const FIRST_EXPONENT: u32 = 5;
/// Saving tiles leaves the previous frame behind as garbage. Below this much it is not worth collecting.
const MIN_SAVED_GARBAGE: usize = 16 << 20;

/// The part of a budget that trees may take. The rest is kept for tiles, since the arena never gives memory back.
pub fn store_limit(budget: usize) -> usize {
    budget - budget / 8
}

pub struct Stepper {
    engine: Engine,
    pub budget: usize,
    pub forced: Option<StepMethod>,
    /// The chooser is made at the first step after an edit.
    chooser: Option<MethodChooser>,
    timing: Timing,
    estimate: TileEstimate,
    tiles: Option<Box<dyn WorkingCopy>>,
    /// The generations that the tiles have done beyond the snapshot.
    ahead: u64,
    /// The longest leap to try next.
    max_exponent: u32,
    /// HashLife's failures for want of memory since the last generation done.
    failures: u32,
    /// The leap that last filled the store, while room is being made; and whether leaps have been forgotten for that.
    crowding: Option<(u32, LeapRetention)>,
    saved_garbage: usize,
    /// The work done in all, by tiles and by HashLife.
    pub work: [u64; 2],
}

impl Stepper {
    pub fn new(rule: &Rule, budget: usize) -> Self {
        Self {
            engine: Engine::new(rule),
            budget,
            forced: None,
            chooser: None,
            timing: Timing::new(true),
            estimate: TileEstimate::default(),
            tiles: None,
            ahead: 0,
            max_exponent: FIRST_EXPONENT,
            failures: 0,
            crowding: None,
            saved_garbage: 0,
            work: [0; 2],
        }
    }

    pub fn set_rule(&mut self, rule: &Rule) {
        *self = Self { forced: self.forced, timing: self.timing, work: self.work, ..Self::new(rule, self.budget) };
    }

    /// Forgets the working copy and what was learnt about the pattern, after an edit.
    pub fn reset(&mut self) {
        (self.chooser, self.tiles, self.ahead) = (None, None, 0);
        (self.max_exponent, self.failures, self.crowding) = (FIRST_EXPONENT, 0, None);
    }

    /// Chooses by the clock, or by counted work alone, and forgets what the clock has said. Returns the earlier setting.
    pub fn set_reads_clock(&mut self, reads_clock: bool) -> bool {
        self.chooser = None;
        std::mem::replace(&mut self.timing, Timing::new(reads_clock)).reads_clock
    }

    pub fn tile_bytes(&self) -> usize {
        self.tiles.as_ref().map_or(0, |tiles| tiles.bytes())
    }

    /// Works on a run for about `fuel` work. The snapshot is up to date if the run is done, and else after `commit`.
    pub fn advance(
        &mut self,
        store: &mut Store,
        now: &mut Snapshot,
        run: &mut Run,
        mut fuel: u64,
    ) -> Result<(), Error> {
        if now.generation.bits() > MAX_GENERATION_BITS && !run.is_done() {
            return Err(Error::TooFar);
        }
        let mut chooser = self.chooser.take().unwrap_or_else(|| self.first_choice(store, now, run));
        while !run.is_done() && fuel > 0 {
            if store.is_collecting() {
                let work = store.collect_some(fuel);
                self.work[chooser.method as usize] += work;
                fuel = fuel.saturating_sub(work);
                continue;
            }
            if run.segment.is_zero() {
                self.commit(store, now)?;
                let left = run.left();
                run.plan_segment(store, now);
                now.generation += left - run.left();
                continue;
            }
            let may_leap = run.is_clear_of_edges && self.engine.can_leap();
            let method = if may_leap { self.forced.unwrap_or(chooser.method) } else { StepMethod::Tiles };
            let is_free_to_choose = may_leap && self.forced.is_none();
            let until_review = (chooser.until_review() / self.timing.price(method) + 1.0) as u64;
            let allowed = if is_free_to_choose { fuel.min(until_review) } else { fuel };
            let outcome = match method {
                StepMethod::Tiles => self.step_tiles(store, now, &mut run.segment, allowed, fuel)?,
                StepMethod::HashLife => self.leap(store, now, &mut run.segment, allowed)?,
            };
            let Some((work, generations)) = outcome else {
                // This way does not fit in memory. The other gets one chance.
                match method {
                    StepMethod::Tiles if is_free_to_choose && self.failures == 0 => {
                        chooser.go_on_with(StepMethod::HashLife)
                    }
                    StepMethod::HashLife if is_free_to_choose => chooser.go_on_with(StepMethod::Tiles),
                    _ => return Err(Error::OutOfMemory),
                }
                continue;
            };
            fuel = fuel.saturating_sub(work);
            self.work[method as usize] += work;
            if is_free_to_choose {
                chooser.record(work as f64 * self.timing.price(method), generations);
                match method {
                    StepMethod::Tiles => self.review_tiles(&mut chooser, store, now, run)?,
                    StepMethod::HashLife => self.review_leaps(&mut chooser, store, now, run, generations),
                }
            }
        }
        if run.is_done() {
            chooser.end_run();
        }
        self.chooser = Some(chooser);
        if run.is_done() { self.commit(store, now) } else { Ok(()) }
    }

    /// Brings the snapshot up to date with the tiles. On failure it keeps the last generation that was saved.
    pub fn commit(&mut self, store: &mut Store, now: &mut Snapshot) -> Result<(), Error> {
        let (tile_bytes, ahead) = (self.tile_bytes(), std::mem::take(&mut self.ahead));
        let Some(tiles) = self.tiles.as_mut().filter(|_| ahead > 0) else { return Ok(()) };
        let before = store.used_bytes();
        store.limit = store_limit(self.budget).min(self.budget.saturating_sub(tile_bytes));
        let saved = tiles.save(store);
        store.limit = store_limit(self.budget);
        let (cells, work) = saved.inspect_err(|_| self.tiles = None)?;
        now.cells = cells;
        now.generation += ahead;
        let added = store.used_bytes().saturating_sub(before);
        // A new square takes about a nanosecond for each of its bytes to store.
        self.work[StepMethod::Tiles as usize] += work + added as u64;
        self.saved_garbage += added;
        if self.saved_garbage > MIN_SAVED_GARBAGE.max(store.used_bytes() / 2) {
            self.saved_garbage = 0;
            store.start_collection(LeapRetention::Kept);
        }
        Ok(())
    }

    /// `count` is the number of tiles that the pattern needs.
    fn load_tiles(&mut self, store: &mut Store, now: &Snapshot, count: f64) -> Result<Box<dyn WorkingCopy>, Full> {
        if now.cells.tree().level > tiles::MAX_LEVEL {
            return Err(Full);
        }
        // What the store took under an earlier, larger budget cannot be given back, and does not count.
        let reserved = Some(store.reserved_bytes()).filter(|&reserved| reserved <= self.budget).unwrap_or(0);
        // A third of the budget stays free, for saving the tiles.
        let room = self.budget - reserved.max(self.budget / 3);
        let tiles = self.engine.load(store, now, count, room)?;
        self.work[StepMethod::Tiles as usize] += tiles::COPY_WORK * count as u64;
        Ok(tiles)
    }

    /// Returns the work and the generations done, or `None` if tiles do not fit.
    fn step_tiles(
        &mut self,
        store: &mut Store,
        now: &mut Snapshot,
        segment: &mut BigUint,
        allowed: u64,
        fuel: u64,
    ) -> Result<Option<(u64, f64)>, Error> {
        if self.tiles.is_none() {
            self.tiles = self.load_tiles(store, now, store.count_tiles(now.cells.tree()).0).ok();
        }
        let Some(tiles) = &mut self.tiles else { return Ok(None) };
        let start = self.timing.start();
        let stint = match spare_generations(segment) {
            0 => tiles.run(segment.to_u64().unwrap_or(u64::MAX), allowed),
            spare => tiles.run(spare, fuel),
        };
        self.timing.stop(StepMethod::Tiles, start, stint.work);
        *segment -= stint.generations;
        (self.ahead, self.failures, self.crowding) = (self.ahead + stint.generations, 0, None);
        if stint.is_spent {
            self.commit(store, now)?;
            self.tiles = None;
        } else if let Some(period) = tiles.sleeping_period().filter(|&period| *segment >= period.into()) {
            self.commit(store, now)?;
            let rest = &*segment % period;
            now.generation += std::mem::replace(segment, rest.clone()) - rest;
        }
        Ok(Some((stint.work, stint.generations as f64)))
    }

    /// The next leap takes the lowest bit of what is left, while the pattern is still young and small.
    fn next_exponent(&self, now: &Snapshot, segment: &BigUint) -> u32 {
        let lowest_bit = |count: &BigUint| count.trailing_zeros().map(|zeros| zeros as u32);
        let exponent = match (now.rule.alternates(), now.generation.bit(0)) {
            (false, _) => lowest_bit(segment),
            // Leaps of two or more start on even generations, so a spare generation waits until the end.
            (true, false) => lowest_bit(&(segment >> 1)).map(|zeros| zeros + 1),
            (true, true) => None,
        };
        exponent.unwrap_or(0).min(self.max_exponent)
    }

    /// Works on one leap. Returns the work and the generations done, or `None` if no leap fits in memory.
    fn leap(
        &mut self,
        store: &mut Store,
        now: &mut Snapshot,
        segment: &mut BigUint,
        fuel: u64,
    ) -> Result<Option<(u64, f64)>, Error> {
        self.commit(store, now)?;
        self.tiles = None;
        if let Some((exponent, leaps)) = self.crowding.take() {
            return Ok(self.judge_room(store, exponent, leaps).then_some((0, 0.0)));
        }
        if store.is_collecting() {
            return Ok(Some((0, 0.0)));
        }
        let (tree, exponent) = (now.cells.tree(), self.next_exponent(now, segment));
        if tree.root == EMPTY {
            now.generation += std::mem::take(segment);
            return Ok(Some((1, 0.0)));
        }
        if tree.level + 2 > MAX_LEVEL {
            return Err(Error::TooFar);
        }
        let fuel = fuel.min(i64::MAX as u64) as i64;
        let mut left = fuel;
        // A little is left for edits, which would otherwise have to wait for the collection that follows.
        let limit = store.limit;
        store.limit = limit - limit / 64;
        let start = self.timing.start();
        let result = self.engine.leap(store, now, exponent, &mut left);
        store.limit = limit;
        let work = (fuel - left) as u64 + 20 * u64::from(tree.level);
        self.timing.stop(StepMethod::HashLife, start, work);
        match result {
            Ok(cells) => {
                let mut generations = BigUint::from(1u8) << exponent;
                // A leap that has changed nothing stands for any number of them.
                if cells == now.cells && (exponent > 0 || !now.rule.alternates()) {
                    generations = &*segment >> exponent << exponent;
                }
                *segment -= &generations;
                now.generation += generations;
                now.cells = cells;
                // After running short of memory, one leap of the shorter length must succeed before a longer is tried.
                if std::mem::take(&mut self.failures) == 0 {
                    self.max_exponent = self.max_exponent.max(exponent + 1);
                }
                Ok(Some((work, power_of_two(exponent))))
            }
            Err(LeapError::OutOfFuel) => Ok(Some((work, 0.0))),
            Err(LeapError::Full) => {
                self.failures += 1;
                self.max_exponent = exponent.saturating_sub(self.failures);
                self.make_room(
                    store,
                    exponent,
                    if self.failures == 1 { LeapRetention::Kept } else { LeapRetention::Forgotten },
                );
                Ok(Some((work, 0.0)))
            }
        }
    }

    fn make_room(&mut self, store: &mut Store, exponent: u32, leaps: LeapRetention) {
        store.start_collection(leaps);
        self.crowding = Some((exponent, leaps));
    }

    /// Judges a collection that was to make room, and starts a stricter one if it freed too little. Returns whether to
    /// go on.
    fn judge_room(&mut self, store: &mut Store, exponent: u32, leaps: LeapRetention) -> bool {
        if leaps == LeapRetention::Kept && store.used_bytes() > store.limit / 2 {
            self.make_room(store, exponent, LeapRetention::Forgotten);
            return true;
        }
        (exponent > 0 || self.failures < 3) && store.used_bytes() < store.limit / 8 * 7
    }
}

/// The generations that tiles do before a review, so that a trial does not start with the shortest and dearest leaps.
fn spare_generations(segment: &BigUint) -> u64 {
    segment.iter_u64_digits().next().unwrap_or(0) % (1 << FIRST_EXPONENT)
}

fn power_of_two(exponent: u32) -> f64 {
    2f64.powi(exponent.min(300) as i32)
}
