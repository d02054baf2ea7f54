//! The 2048 screen.

pub mod advice;
mod alarm;
mod archive;
mod attempt;
mod cards;
mod challenge;
mod coach;
pub mod command;
pub mod context;
mod current;
mod daily;
mod editor;
mod games;
mod history_panel;
pub mod ids;
pub mod kept_review;
mod keys;
mod links;
mod markup;
mod notebook;
mod pacing;
pub mod position;
pub mod record;
mod reviews;
mod screen;
mod shelving;
mod splits;
mod swipe;
mod table;
mod tabletop;
mod timing;
mod view;
mod weights;
pub mod words;

pub use screen::GameScreen;
