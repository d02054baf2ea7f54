//! The Study tab: Identify, Census, Run until settled, and the population graph.

mod commands;
mod graph;
pub mod ids;
mod protocol;
mod state;
mod view;
pub(super) mod words;
pub mod worker;

pub use commands::StudyCommand;
pub use graph::PopulationGraph;
pub use state::Study;
pub use words::cell_count;
pub use worker::object_name;
