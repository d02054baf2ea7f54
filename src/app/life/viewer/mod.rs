//! The viewer that other pages embed: one pattern to watch, with no editing, settings or storage.

mod controls;
mod options;
mod state;

pub use controls::{Command, Id, MARKUP};
pub use options::Options;
pub use state::{Effect, Event, Surroundings, Viewer};
