//! Decides between tiles and HashLife from the work that each is seen to do. It counts work and never reads a
//! clock, so a run repeats exactly.
//!
//! HashLife starts slow and may end up faster by any factor, so it cannot be judged on its first generations. It gets
//! trials, whose length follows what there is to gain; each stint of either kind is longer than the one before.

/// A way of stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepMethod {
    /// Bit-sliced tiles that skip still and period-2 areas.
    #[default]
    Tiles,
    /// Bill Gosper's HashLife, which leaps over many generations at once.
    HashLife,
}

/// A trial may cost this share of what tiles would need for the rest of the run...
const TRIAL_SHARE_OF_REST: f64 = 1.0 / 64.0;
/// ...and this multiple of the tile stint before it.
const TRIAL_TO_STINT: f64 = 4.0;
/// A shorter trial, for each tile, could not finish its first leap.
const MIN_TRIAL_PER_TILE: f64 = 8000.0;
const FIRST_STINT: f64 = 100_000.0;
const REVIEW_GROWTH: f64 = 1.5;

#[derive(Debug, Default)]
pub struct MethodChooser {
    pub method: StepMethod,
    /// Work since the last change of way.
    pub stint: f64,
    next_review: f64,
    /// The length of the next tile stint.
    next_tile_stint: f64,
    recent_work: f64,
    recent_generations: f64,
    /// Generations since the last edit. A run of many short steps is expected to go on about as long again.
    lived: f64,
}

impl MethodChooser {
    /// Starts with tiles.
    pub fn new() -> Self {
        Self { next_review: FIRST_STINT, next_tile_stint: FIRST_STINT, ..Self::default() }
    }

    pub fn record(&mut self, work: u64, generations: f64) {
        self.stint += work as f64;
        self.recent_work += work as f64;
        self.recent_generations += generations;
        self.lived += generations;
    }

    /// The work that may be done before the next review.
    pub fn until_review(&self) -> u64 {
        (self.next_review - self.stint).max(0.0) as u64
    }

    /// Work for each generation since the last review, as if `unfinished` generations were about to be done.
    pub fn recent_rate(&self, unfinished: f64) -> f64 {
        self.recent_work / (self.recent_generations + unfinished).max(1.0)
    }

    /// While on tiles: gives HashLife a trial if there is enough to gain.
    pub fn review_tiles(&mut self, tiles: usize, remaining: f64) {
        let rest = self.recent_rate(0.0) * remaining.max(self.lived);
        let trial = (rest * TRIAL_SHARE_OF_REST).min(self.stint * TRIAL_TO_STINT);
        if trial >= tiles as f64 * MIN_TRIAL_PER_TILE {
            self.next_tile_stint = 2.0 * self.stint;
            self.try_hashlife(trial);
        } else {
            self.carry_on();
        }
    }

    /// Changes to HashLife for at least `trial` work.
    pub fn try_hashlife(&mut self, trial: f64) {
        self.start(StepMethod::HashLife, trial.max(FIRST_STINT));
    }

    pub fn return_to_tiles(&mut self) {
        self.start(StepMethod::Tiles, self.next_tile_stint.max(self.stint / TRIAL_TO_STINT));
    }

    /// Ends a review with no change.
    pub fn carry_on(&mut self) {
        self.next_review = self.stint * REVIEW_GROWTH + FIRST_STINT;
        (self.recent_work, self.recent_generations) = (0.0, 0.0);
    }

    fn start(&mut self, method: StepMethod, first_review: f64) {
        *self = Self {
            method,
            next_review: first_review,
            next_tile_stint: self.next_tile_stint,
            lived: self.lived,
            ..Self::new()
        };
    }
}
