//! The position editor.

pub mod commands;
pub mod ids;
pub mod position;
pub mod state;
