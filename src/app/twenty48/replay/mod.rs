//! Watching a game again.

pub mod commands;
pub mod ids;
pub mod pacing;
pub mod view;
