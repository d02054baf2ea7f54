//! Pictures of a pattern, as PNG and GIF.

pub mod animated;
pub mod commands;
pub mod job;
pub mod protocol;
pub mod still;
pub mod worker;
