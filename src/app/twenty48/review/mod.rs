//! Reviews of whole games, and the puzzles that are made of their mistakes.

pub mod commands;
pub mod format;
pub mod ids;
pub mod puzzle;
pub mod report;
pub mod state;
pub mod stored;
pub mod view;
pub mod worker;
