//! The Study tab: Identify, Census, Run until settled, and the population graph.

pub mod commands;
pub mod graph;
pub mod ids;
pub mod protocol;
pub mod state;
pub mod view;
pub mod words;
pub mod worker;
