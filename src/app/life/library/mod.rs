//! The Library tab: built-in patterns, and the user's own.

pub mod commands;
pub mod filter;
pub mod ids;
pub mod state;
