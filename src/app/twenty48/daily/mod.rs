//! The daily game, its streak and its calendar.

pub(super) mod calendar;
mod commands;
pub mod ids;

pub(crate) use calendar::DailyCalendar;
pub(crate) use commands::DailyCommand;
