//! What runs inside the workers: a Life field with its history and jobs, Life's guide or laboratory, the 2048
//! advisor, or an import. A worker has one session for each screen that it serves.

mod coaching;
mod edits;
mod field;
mod flaw_words;
mod ghost;
pub mod guide;
mod handover;
mod held;
mod history;
mod jobs;
mod keeping;
pub mod lab;
mod landmarks;
mod life_session;
mod merge;
mod pictures;
mod rule_card;
mod rule_shelf;
mod scene;
mod waiting;

pub use coaching::AdvisorSession;
pub use life_session::{Handover, LifeSession};
pub use merge::merge;
