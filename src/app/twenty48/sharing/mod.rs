//! Links and challenges.

pub mod challenge;
pub mod commands;
pub mod ids;
pub mod links;
