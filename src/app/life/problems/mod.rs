//! What went wrong, in words.

pub(super) mod errors;
pub(super) mod report;

pub use errors::typed_number;
