//! The stored games, and the one that is being played.

pub mod archive;
pub mod archiver;
pub mod current;
pub mod format;
pub mod games;
