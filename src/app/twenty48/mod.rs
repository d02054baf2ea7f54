//! The 2048 screen.

mod actions;
pub mod advice;
mod archive;
mod coach;
mod input;
mod links;
mod panels;
pub mod record;
mod screen;
mod view;
mod words;

pub use screen::GameScreen;
