//! The workers' ends of the bridge.

mod advisor;
mod guide;
mod import;
mod lab;
mod life;
mod scope;

pub use advisor::start_advisor_worker;
pub use guide::start_guide_worker;
pub use import::start_import_worker;
pub use lab::start_lab_worker;
pub use life::start_life_worker;
