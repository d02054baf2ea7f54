//! The History tab.

pub mod commands;
pub mod ids;
pub mod state;
