//! The soup search.

pub mod batches;
pub mod commands;
pub mod format;
pub mod ids;
pub mod protocol;
pub mod rule;
pub mod runner;
pub mod stored;
pub mod tally;
pub mod view;
pub mod worker;
