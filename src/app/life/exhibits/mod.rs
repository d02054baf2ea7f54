//! A library entry or a showpiece while it is on the field, with its caption.

mod commands;
pub mod ids;
mod state;

pub use commands::ExhibitCommand;
pub use state::{ExhibitRequest, Exhibits};
