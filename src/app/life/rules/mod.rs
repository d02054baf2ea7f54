//! Choosing the rule and the grid, and the user's rule files.

pub mod commands;
pub mod grid_form;
pub mod ids;
pub mod rule_files;
pub mod view;
