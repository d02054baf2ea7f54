//! What a pattern is, what it has left behind, and when it settles. Each job works on a copy.

mod census;
mod cycle;
mod gun;
mod identify;
pub(super) mod islands;
mod orientation;
mod profile;
mod settle;
mod trace;

pub(super) use census::WATCH_LENGTHS;
pub use census::{Census, CensusEntry};
pub use cycle::Cycle;
pub(super) use cycle::extent;
pub use gun::Gun;
pub use identify::{Identity, Kind, MAX_PERIOD};
pub use profile::{LaterIdentity, Profile};
pub use settle::{MAX_LIFESPAN, Settled};
