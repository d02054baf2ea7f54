//! Decides between tiles and HashLife from the time that each takes.
//!
//! HashLife starts slow and may end up faster by any factor, so it cannot be judged on its first generations. It may
//! therefore lose some time against what tiles would have taken, and tiles take over once it has. That allowance is a
//! share of what there is to gain, which bounds the cost of a wrong trial.

/// A way of stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepMethod {
    /// One generation at a time, over the parts of the field that are changing.
    #[default]
    Tiles,
    /// Bill Gosper's HashLife, which leaps over many generations at once.
    HashLife,
}

/// HashLife may lose this share of the time that tiles would need for the rest of the run.
const SHARE_OF_REST: f64 = 1.0 / 7.0;
/// A run of fewer generations usually ends before HashLife has learnt enough.
const SHORT_RUN: f64 = 1500.0;
/// In a short run, HashLife may lose only this share.
const SHARE_OF_SHORT_REST: f64 = 1.0 / 32.0;
/// HashLife may lose at most this multiple of the time that has not been lost.
const LOSS_TO_USEFUL: f64 = 8.0;
/// A further trial waits until the allowance is this multiple of what has been lost.
const RETRY: f64 = 1.5;
/// The time for a generation is not expected to change by more than this factor.
const MAX_GROWTH: f64 = 6.0;
/// A soup is young for this many generations.
const SOUP_YOUTH: f64 = 2000.0;
/// The least time between reviews.
const MIN_REVIEW: f64 = 50_000.0;
/// The time between reviews, as a share of all the time so far.
const REVIEW_SHARE: f64 = 1.0 / 8.0;

/// Times are in nanoseconds.
#[derive(Debug, Default)]
pub struct MethodChooser {
    pub method: StepMethod,
    /// The time that a generation takes on tiles.
    pub tile_rate: f64,
    /// The time since the last edit.
    pub spent: f64,
    next_review: f64,
    /// How far HashLife is behind tiles. What it has gained does not count towards later losses.
    lost: f64,
    /// The time since the last review.
    recent_time: f64,
    recent_generations: f64,
    /// All the generations since the last edit.
    generations: f64,
    /// The generations of the runs that have ended. Many short runs are expected to go on as long again.
    earlier_generations: f64,
    /// What tiles took, or would have taken, for all the generations.
    tile_time: f64,
    /// No trial starts before this many generations.
    first_trial: f64,
    /// The share of the rest that the present trial may lose.
    share: f64,
    /// The least that a trial costs, since tiles are saved before it and loaded after it.
    least_loss: f64,
}

impl MethodChooser {
    /// `tile_rate` is an estimate. Tiles could not do without the time of `loading` them, so that counts as well spent.
    pub fn new(tile_rate: f64, loading: f64) -> Self {
        let (spent, least_loss) = (loading + MIN_REVIEW, 2.0 * loading + MIN_REVIEW);
        Self { tile_rate, spent, share: SHARE_OF_REST, least_loss, ..Self::default() }
    }

    /// Keeps to tiles while a soup is young. Nothing repeats in it, and its first generations are by far the dearest.
    pub fn wait_for_soup(&mut self) {
        self.first_trial = SOUP_YOUTH;
    }

    pub fn record(&mut self, time: f64, generations: f64) {
        self.spent += time;
        self.recent_time += time;
        self.recent_generations += generations;
        self.generations += generations;
        self.tile_time += if self.method == StepMethod::Tiles { time } else { self.tile_rate * generations };
    }

    pub fn end_run(&mut self) {
        self.earlier_generations = self.generations;
    }

    /// The time until the next review.
    pub fn until_review(&self) -> f64 {
        (self.next_review - self.spent).max(0.0)
    }

    /// The time for each generation since the last review, as if `unfinished` generations were about to be done.
    pub fn recent_rate(&self, unfinished: f64) -> f64 {
        self.recent_time / (self.recent_generations + unfinished).max(1.0)
    }

    /// Ends a review of the tiles, and changes to HashLife if there is enough to gain.
    pub fn try_hashlife_if_worth_it(&mut self, remaining: f64) {
        let is_short = remaining.max(self.earlier_generations) < SHORT_RUN;
        self.share = if is_short { SHARE_OF_SHORT_REST } else { SHARE_OF_REST };
        let is_worth_it =
            self.generations >= self.first_trial && self.allowance(remaining) > self.least_loss.max(RETRY * self.lost);
        self.go_on_with(if is_worth_it { StepMethod::HashLife } else { StepMethod::Tiles });
    }

    /// Whether HashLife has lost all that it may, even if it is about to finish a leap of `unfinished` generations.
    pub fn is_trial_lost(&self, remaining: f64, unfinished: f64) -> bool {
        let loss = self.recent_time - self.tile_rate * (self.recent_generations + unfinished);
        self.recent_time > self.tile_rate * self.recent_generations && self.lost + loss > self.allowance(remaining)
    }

    /// Ends a review of the leaps, and returns to tiles if the trial is lost.
    pub fn leap_on_unless_lost(&mut self, remaining: f64, unfinished: f64) {
        let is_lost = self.is_trial_lost(remaining, unfinished);
        self.lost = (self.lost + self.recent_time - self.tile_rate * self.recent_generations).max(0.0);
        self.go_on_with(if is_lost { StepMethod::Tiles } else { StepMethod::HashLife });
    }

    /// Whether a leap of this many generations is too long to try. One that is given up half way is wasted.
    pub fn is_risky(&self, generations: f64, remaining: f64) -> bool {
        self.lost > 0.0 && generations * self.tile_rate > self.share * self.rest(remaining)
    }

    /// Ends a review.
    pub fn go_on_with(&mut self, method: StepMethod) {
        self.next_review = self.spent + MIN_REVIEW + REVIEW_SHARE * self.spent;
        (self.method, self.recent_time, self.recent_generations) = (method, 0.0, 0.0);
    }

    /// What tiles would take for the rest of the run, if the pattern goes on growing or settling as it has.
    fn rest(&self, remaining: f64) -> f64 {
        let remaining = remaining.max(self.earlier_generations);
        // If the rate follows the generation to some power, it is that power plus one times its mean so far.
        let power =
            (self.tile_rate * (self.generations + 1.0) / (self.tile_time + self.tile_rate) - 1.0).clamp(-0.5, 1.0);
        let growth = (1.0 + remaining / (2.0 * self.generations + 1.0)).powf(power);
        self.tile_rate * remaining * growth.clamp(1.0 / MAX_GROWTH, MAX_GROWTH)
    }

    fn allowance(&self, remaining: f64) -> f64 {
        let trying = if self.method == StepMethod::HashLife { self.recent_time } else { 0.0 };
        (self.share * self.rest(remaining)).min(LOSS_TO_USEFUL * (self.spent - trying - self.lost))
    }
}
