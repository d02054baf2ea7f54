//! The lesson, which teaches the rules on a small board.

pub mod board;
pub mod commands;
pub mod ids;
pub mod protocol;
pub mod state;
pub mod steps;
pub mod worker;
