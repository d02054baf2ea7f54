//! What runs inside the workers: the Life field with its history and jobs, and the 2048 advisor.

mod adviser;
mod edits;
mod frames;
mod history;
mod jobs;
mod session;

pub use adviser::Adviser;
pub use session::Session;
