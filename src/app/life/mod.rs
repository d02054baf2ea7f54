//! The Life screen. The field itself lives in the worker; this side holds the view, the tools and the panels.

mod autosave;
pub mod camera;
pub mod command;
mod connection;
pub mod context;
mod cursor;
pub mod editor;
mod exports;
pub mod field_key;
pub mod frame;
mod frames;
mod gestures;
pub mod ids;
pub mod kept;
mod keys;
mod library;
mod markup;
mod opening;
pub mod paint;
mod playback;
pub mod protocol;
mod recent;
mod schedule;
mod screen;
mod search;
pub mod shape;
mod study;
mod tab;
mod view;
mod viewpoint;
mod words;
mod workbench;

pub use screen::LifeScreen;
