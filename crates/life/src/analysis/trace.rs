//! The population along a stretch of time that was jumped over.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{Error, Life, Pace};

const MAX_SAMPLES: u32 = 400;
/// A trace starts at this many samples to the run, so a small pattern's short run has every generation.
const MAX_FINE_SAMPLES: u32 = 6000;
/// After this much work, a trace goes on at [`MAX_SAMPLES`] to the run.
const FINE_WORK: u64 = 40_000_000;
/// A step that the user asks for may have to wait for this much.
const MAX_WORK: u64 = 300_000_000;

impl Life {
    /// Runs towards a generation, and samples the generation and population for as far as its work allows.
    pub async fn trace(&mut self, until: &BigUint, pace: &Pace) -> Result<Vec<[f64; 2]>, Error> {
        let [fine, coarse] = [MAX_FINE_SAMPLES, MAX_SAMPLES]
            .map(|most| BigUint::from(1u8) << ((until - self.generation()) / most).bits());
        let mut samples = Vec::new();
        while self.generation() < until {
            let population = self.population();
            samples.push([self.generation(), &population].map(|count| count.to_f64().unwrap_or(f64::INFINITY)));
            let stride = if self.total_work() < FINE_WORK { &fine } else { &coarse };
            if !self.step_within(stride.clone(), MAX_WORK, pace).await? {
                break;
            }
        }
        Ok(samples)
    }
}
