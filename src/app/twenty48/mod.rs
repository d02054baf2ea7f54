//! The 2048 screen.

pub mod advice;
mod archive;
mod coach;
pub mod command;
pub mod context;
mod current;
mod history_panel;
pub mod ids;
mod keys;
mod links;
mod markup;
mod pacing;
pub mod record;
mod review;
mod screen;
mod shelving;
mod swipe;
mod tabletop;
mod view;
mod weights;
mod words;

pub use screen::GameScreen;
