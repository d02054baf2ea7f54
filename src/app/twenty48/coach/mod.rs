//! Hints, warnings and autoplay, and the advisor's worker that supplies them.

pub mod commands;
pub mod hint;
pub mod ids;
pub mod protocol;
pub mod reasons;
pub mod state;
pub mod view;
pub mod weights;
pub mod worker;
