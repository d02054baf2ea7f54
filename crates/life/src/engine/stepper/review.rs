//! Tells the chooser what tiles would cost, and has it think again when that is due.

use num_traits::ToPrimitive;

use super::chooser::{MethodChooser, StepMethod};
use super::{FIRST_EXPONENT, Stepper, power_of_two, spare_generations};
use crate::engine::kernel::ROUND;
use crate::engine::run::Run;
use crate::engine::tiles::COPY_WORK;
use crate::tree::{Full, Store};
use crate::{Error, Snapshot};

/// About the work of a first leap, for each distinct square that is larger than a tile.
const FIRST_LEAP_WORK: f64 = 2400.0;
/// The work of counting tiles, for each such square.
const COUNT_WORK: f64 = 100.0;
/// No pattern takes less time than this for a generation on tiles, in nanoseconds.
const MIN_TILE_RATE: f64 = 50.0;
/// A probe is long enough for tiles to find a long period.
const PROBE_GENERATIONS: u64 = 128;
/// A longer probe would keep a Pause waiting.
const MAX_PROBE_WORK: u64 = 4_000_000;

/// What was last seen of the tiles. Times are the chooser's.
#[derive(Default)]
pub struct TileEstimate {
    /// The time of a generation, for each occupied tile.
    rate: f64,
    probed_at: f64,
    /// Before this time, counting the tiles again would cost too large a share.
    next_count: f64,
}

impl Stepper {
    pub(super) fn first_choice(&mut self, store: &mut Store, now: &Snapshot, run: &Run) -> MethodChooser {
        let (tiles, distinct_squares) = count_tiles(store, now);
        let loading = tiles * COPY_WORK as f64;
        self.estimate = TileEstimate { rate: self.engine.tile_work(), probed_at: loading, next_count: 0.0 };
        let mut chooser = MethodChooser::new(MIN_TILE_RATE + tiles * self.estimate.rate, loading);
        if loading > distinct_squares * FIRST_LEAP_WORK {
            // The pattern repeats itself so much that merely copying it out would be the larger job.
            chooser.go_on_with(StepMethod::HashLife);
        } else if tiles < 4.0 * distinct_squares && is_half_full(store, now, tiles) {
            chooser.wait_for_soup();
        } else {
            chooser.try_hashlife_if_worth_it(remaining(run));
        }
        chooser
    }

    pub(super) fn review_tiles(
        &mut self,
        chooser: &mut MethodChooser,
        store: &mut Store,
        now: &mut Snapshot,
        run: &Run,
    ) -> Result<(), Error> {
        if chooser.until_review() > 0.0 || spare_generations(&run.segment) > 0 {
            return Ok(());
        }
        chooser.tile_rate = chooser.recent_rate(0.0);
        chooser.try_hashlife_if_worth_it(remaining(run));
        if chooser.method == StepMethod::HashLife {
            self.commit(store, now)?;
            self.estimate.rate = chooser.tile_rate / count_tiles(store, now).0;
            self.estimate.probed_at = chooser.spent;
        }
        Ok(())
    }

    /// `generations` are those that have just been done.
    pub(super) fn review_leaps(
        &mut self,
        chooser: &mut MethodChooser,
        store: &mut Store,
        now: &Snapshot,
        run: &Run,
        generations: f64,
    ) {
        let (is_due, remaining) = (chooser.until_review() == 0.0, remaining(run));
        let unfinished = if generations > 0.0 { 0.0 } else { power_of_two(self.next_exponent(now, &run.segment)) };
        let seems_lost = chooser.is_trial_lost(remaining, unfinished);
        if is_due || seems_lost {
            let may_count =
                chooser.spent >= self.estimate.next_count && chooser.recent_rate(unfinished) > MIN_TILE_RATE;
            if may_count || seems_lost {
                self.estimate_tiles(chooser, store, now, seems_lost);
            }
            chooser.leap_on_unless_lost(remaining, unfinished);
        }
        let has_lengthened = 2.0 * generations == power_of_two(self.max_exponent);
        if chooser.method == StepMethod::Tiles || (has_lengthened && chooser.is_risky(2.0 * generations, remaining)) {
            self.max_exponent -= u32::from(self.max_exponent > FIRST_EXPONENT);
        }
    }

    /// Brings the chooser's rate for tiles up to date, in a small share of the time, or more if `is_urgent`.
    fn estimate_tiles(&mut self, chooser: &mut MethodChooser, store: &mut Store, now: &Snapshot, is_urgent: bool) {
        let (tiles, distinct_squares) = count_tiles(store, now);
        self.estimate.next_count = chooser.spent + 32.0 * COUNT_WORK * distinct_squares;
        let least = (tiles + 16.0) * (COPY_WORK as f64 + f64::from(ROUND) * self.engine.tile_work());
        let allowed = (chooser.spent - self.estimate.probed_at) / if is_urgent { 4.0 } else { 32.0 };
        if least < allowed {
            // Tiles that do not fit in memory are as good as endlessly slow.
            self.estimate.rate =
                self.probe_tiles(store, now, tiles, (allowed - least) as u64 / 2).map_or(1e9, |rate| rate / tiles);
            self.estimate.probed_at = chooser.spent;
        }
        chooser.tile_rate = MIN_TILE_RATE + tiles * self.estimate.rate;
    }

    /// Steps a throwaway copy for about `fuel` work, and returns the time that a generation then takes.
    fn probe_tiles(&mut self, store: &mut Store, now: &Snapshot, count: f64, fuel: u64) -> Result<f64, Full> {
        let mut tiles = self.load_tiles(store, now, count)?;
        // The first round computes every tile, and says nothing of how many sleep.
        let first_round = (0..ROUND).map(|_| tiles.step()).sum::<Result<u64, _>>()?;
        let start = self.timing.start();
        let stint = tiles.run(PROBE_GENERATIONS, fuel.min(MAX_PROBE_WORK));
        self.timing.stop(StepMethod::Tiles, start, stint.work);
        let last = (!stint.is_spent).then(|| tiles.step()).transpose()?;
        self.work[StepMethod::Tiles as usize] += first_round + stint.work + last.unwrap_or(0);
        let price =
            if self.engine.has_kernel() { self.timing.warm_tile_price() } else { self.timing.price(StepMethod::Tiles) };
        Ok(last.unwrap_or(stint.work / stint.generations) as f64 * price)
    }
}

/// Far larger numbers are all alike to the chooser, whose sums must stay finite.
const COUNTLESS: f64 = 1e100;

fn count_tiles(store: &Store, now: &Snapshot) -> (f64, f64) {
    let (tiles, distinct_squares) = store.count_tiles(now.cells.tree());
    (tiles.clamp(1.0, COUNTLESS), distinct_squares as f64)
}

/// Whether live cells, and no other states, fill about half of the occupied tiles.
fn is_half_full(store: &mut Store, now: &Snapshot, tiles: f64) -> bool {
    let mut population = || store.population(now.cells.tree()).to_f64().unwrap_or(COUNTLESS);
    !now.cells.has_planes() && (0.25..0.75).contains(&(population() / (1024.0 * tiles)))
}

fn remaining(run: &Run) -> f64 {
    run.left().to_f64().unwrap_or(COUNTLESS).min(COUNTLESS)
}
