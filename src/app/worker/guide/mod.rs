//! Life's guide: the library, the showpieces and the lesson. It is a worker of its own, loaded when first wanted.

mod board;
mod catalogue;
mod entries;
mod film;
mod lesson;
mod machines;
pub mod other_rules;
mod session;
mod showpieces;
mod steps;

pub use session::GuideSession;
