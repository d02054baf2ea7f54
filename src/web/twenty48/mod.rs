//! The browser's side of the 2048 screen.

mod board;
mod driver;

pub use driver::GameDriver;
