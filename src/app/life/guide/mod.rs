//! The guide: the worker that supplies the library's cards, the showpieces and the lesson.

pub mod animation;
pub mod catalogue;
pub mod client;
pub mod commands;
pub mod entries;
pub mod machines;
pub mod other_rules;
pub mod protocol;
pub mod showpieces;
pub mod worker;
