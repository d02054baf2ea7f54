//! Measures what each method's work really costs. A unit of work is meant to be a nanosecond, but that can be out by a
//! factor of five with the pattern and the machine.

use web_time::Instant;

use super::chooser::StepMethod;
use crate::engine::kernel::kernel_searches;

/// A browser's clock is coarse, so this many nanoseconds are assumed to have gone as the model says.
const ASSUMED: f64 = 500_000.0;
/// Earlier measurements count for no more than this many nanoseconds.
const REMEMBERED: f64 = 10_000_000.0;

/// The start of a stint: the time, and the kernel searches that there had been.
pub struct Stopwatch {
    time: Instant,
    searches: usize,
}

#[derive(Clone, Copy)]
pub struct Timing {
    /// Without the clock, a run repeats exactly.
    pub reads_clock: bool,
    /// The nanoseconds and the work of each method.
    totals: [(f64, f64); 2],
}

impl Timing {
    pub fn new(reads_clock: bool) -> Self {
        Self { reads_clock, totals: [(ASSUMED, ASSUMED); 2] }
    }

    pub fn start(&self) -> Option<Stopwatch> {
        self.reads_clock.then(|| Stopwatch { time: Instant::now(), searches: kernel_searches() })
    }

    /// Notes the work that has been done since `start`.
    pub fn stop(&mut self, method: StepMethod, start: Option<Stopwatch>, work: u64) {
        let (Some(start), (time, all_work)) = (start, self.totals[method as usize]) else { return };
        // A search for a better kernel takes far longer than a short stint, and says nothing of the method.
        if start.searches != kernel_searches() {
            return;
        }
        let weight = (REMEMBERED / time).min(1.0);
        self.totals[method as usize] =
            (time * weight + start.time.elapsed().as_secs_f64() * 1e9, all_work * weight + work as f64);
    }

    /// The nanoseconds that one unit of a method's work takes.
    pub fn price(&self, method: StepMethod) -> f64 {
        let (time, work) = self.totals[method as usize];
        // A process that was suspended, or a clock that stands still, must not settle the choice for good.
        (time / work).clamp(0.25, 6.0)
    }

    /// Estimates the price of tiles once their kernel is optimised. A browser runs a new kernel several times slower
    /// until it has had more use than probes give it, so the measured price is capped at that of the leaps.
    pub fn warm_tile_price(&self) -> f64 {
        self.price(StepMethod::Tiles).min(self.price(StepMethod::HashLife))
    }
}
