//! The Life screen. The field itself lives in the worker; this side holds the view, the tools and the panels.

mod actions;
mod autosave;
pub mod camera;
mod files;
mod frames;
pub mod kept;
mod keys;
mod library;
pub mod paint;
mod panels;
mod playback;
mod pointing;
pub mod protocol;
mod screen;
mod selection;
mod shelf;
mod view;
mod words;

pub use screen::LifeScreen;
