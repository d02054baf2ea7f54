//! Opening patterns, and exporting them as files, links and snippets.

mod commands;
pub(super) mod exports;
pub mod ids;
mod opening;
mod snippets;

pub use commands::FileCommand;
pub use exports::Exports;
pub use opening::{ExhibitInfo, PatternOpener, PendingPattern, paste_refusal, report_losses};
