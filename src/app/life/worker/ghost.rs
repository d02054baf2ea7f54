//! Shows over a frame where things will stand some generations on.

use crate::app::life::canvas::frame::Ghost;
use crate::life::{Life, Run, SLICE, Window, shade};

/// A ghost is worked out for every frame, so it must be quick.
const MAX_WORK: u64 = 50 * SLICE;

/// Leaves the field at some later generation.
pub fn draw(life: &mut Life, generations: u32, window: Window, shades: &mut [u8]) -> Ghost {
    let has_arrived = |mut run: Run| life.advance(&mut run, MAX_WORK).is_ok() && run.is_done();
    if !Run::new(generations.into()).is_ok_and(has_arrived) {
        return Ghost { generations, population: None };
    }
    let has_markings = life.rule().has_markings();
    let later = if has_markings { life.sample_states(window) } else { life.sample(window) };
    for (now, later) in shades.iter_mut().zip(later) {
        if shade::is_live(later) && (!has_markings || later % 2 == shade::of_state(1) % 2) {
            *now = if *now == shade::DEAD { shade::GHOST } else { shade::GHOST_ON_LIVE };
        }
    }
    Ghost { generations, population: Some(life.population().to_string()) }
}
