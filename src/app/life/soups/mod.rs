//! The soup search.

mod batches;
mod commands;
pub mod format;
pub mod ids;
mod protocol;
mod runner;
mod stored;
mod summary;
mod view;
pub mod worker;

pub use commands::SoupCommand;
pub use format::SEARCH_KEY_START;
pub use runner::SoupRunner;
