//! The History tab.

mod commands;
pub mod ids;
mod state;

pub(crate) use commands::HistoryCommand;
pub(crate) use state::HistoryPanel;
