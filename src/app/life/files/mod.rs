//! Opening patterns, and exporting them as files, links and snippets.

pub mod arrival;
pub mod commands;
pub mod exports;
pub mod ids;
pub mod opening;
pub mod snippets;
pub mod view;
