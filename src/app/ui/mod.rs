//! The terms in which state and browser talk: controls and input one way, text and descriptions the other.

pub mod choice;
pub mod control;
pub mod dates;
pub mod input;
pub mod surface;
pub mod text;
