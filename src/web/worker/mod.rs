//! The workers' ends of the bridge.

mod advisor;
mod life;
mod scope;

pub use advisor::start_advisor_worker;
pub use life::start_life_worker;
