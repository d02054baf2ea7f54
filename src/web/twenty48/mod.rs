//! The browser's side of the 2048 screen.

pub mod board;
pub mod driver;
