//! What went wrong, in words.

pub(super) mod errors;
pub(super) mod report;
