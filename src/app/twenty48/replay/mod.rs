//! Watching a game again.

mod commands;
pub mod ids;
mod playback;
mod view;

pub(crate) use commands::ReplayCommand;
pub(crate) use playback::PlaybackTimer;
