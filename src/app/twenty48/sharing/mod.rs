//! Links and challenges.

mod challenge;
mod commands;
pub mod ids;
mod links;

pub(crate) use commands::ShareCommand;
pub(crate) use links::{LinkState, PositionFormat, seed_fragment};
