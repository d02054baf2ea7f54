//! The population along a stretch of time that was jumped over.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{Error, Life, Pace};

const MAX_SAMPLES: u32 = 400;
/// A step that the user asks for may have to wait for this much.
const MAX_WORK: u64 = 300_000_000;

impl Life {
    /// Runs towards a generation, and gives generation and population at even steps for as far as its work allows.
    pub async fn trace(&mut self, until: &BigUint, pace: &Pace) -> Result<Vec<[f64; 2]>, Error> {
        let stride = BigUint::from(1u8) << ((until - self.generation()) / MAX_SAMPLES).bits();
        let mut samples = Vec::new();
        while self.generation() < until {
            let population = self.population();
            samples.push([self.generation(), &population].map(|count| count.to_f64().unwrap_or(f64::INFINITY)));
            if !self.step_within(stride.clone(), MAX_WORK, pace).await? {
                break;
            }
        }
        Ok(samples)
    }
}
