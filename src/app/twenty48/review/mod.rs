//! Reviews of whole games, and the puzzles that are made of their mistakes.

mod commands;
pub mod format;
pub mod ids;
mod puzzle;
mod report;
mod state;
mod stored;
mod view;
mod worker;

pub(crate) use commands::ReviewCommand;
pub(crate) use puzzle::PuzzleId;
pub(crate) use state::ReviewState;
pub(crate) use stored::StoredReviews;
pub(crate) use worker::ReviewSession;
