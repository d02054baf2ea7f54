//! Storing the field over a reload, and the fields that it has replaced.

pub mod autosave;
pub mod browser_tab;
pub mod field_key;
pub mod format;
pub mod handlers;
pub mod recent;
pub mod schedule;
