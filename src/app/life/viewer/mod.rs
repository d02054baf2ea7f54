//! The viewer that other pages embed: one pattern to watch, with no editing, settings or storage.

pub mod controls;
pub mod options;
pub mod state;
