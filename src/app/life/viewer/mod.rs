//! The viewer that other pages embed: one pattern to watch, with no editing, settings or storage.

pub mod controls;
mod options;
mod state;

pub use controls::{Id, VIEWER_MARKUP, ViewerCommand};
pub use options::ViewerOptions;
pub use state::{HostPage, Viewer, ViewerEffect, ViewerEvent};
