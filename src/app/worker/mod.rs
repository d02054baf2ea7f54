//! What runs inside the workers: a Life field with its history and jobs, Life's guide, the 2048 advisor, or an import. A
//! worker has one session for each screen that it serves.

mod coaching;
mod edits;
mod field;
pub mod guide;
mod history;
mod jobs;
mod keeping;
mod landmarks;
mod life_session;
mod merge;
mod pictures;
mod scene;

pub use coaching::AdvisorSession;
pub use life_session::LifeSession;
pub use merge::merge;
