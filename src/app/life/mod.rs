//! The Life screen. The field itself lives in the worker; this side holds the view, the tools and the panels.

mod actions;
pub mod camera;
mod files;
pub mod kept;
mod keys;
pub mod paint;
mod panels;
mod playback;
mod pointing;
pub mod protocol;
mod screen;
mod shelf;
mod view;
mod words;

pub use screen::LifeScreen;
