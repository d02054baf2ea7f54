//! What went wrong, in words.

pub mod errors;
pub mod report;
