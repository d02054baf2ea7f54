//! The daily game, its streak and its calendar.

pub mod calendar;
pub mod commands;
pub mod ids;
