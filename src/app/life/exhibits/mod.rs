//! A library entry or a showpiece while it is on the field, with its caption.

pub mod commands;
pub mod ids;
pub mod state;
