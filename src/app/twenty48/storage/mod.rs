//! The stored games, and the one that is being played.

mod archive;
mod archiver;
mod current;
pub mod format;
mod games;
mod results;
pub(super) mod values;

pub(crate) use archive::{Archive, chosen_kind};
pub(crate) use current::{CurrentGame, GameChange};
pub(crate) use games::GameStore;
