//! Choosing the rule and the grid, and the user's rule files.

mod commands;
mod grid_form;
pub mod ids;
pub mod rule_files;
mod transition_view;
mod transitions;
mod view;

pub use commands::RuleCommand;
pub use grid_form::grid_in_words;
pub use rule_files::{RULE_KEY_START, StoredRuleFiles};
pub use transitions::{TransitionPanel, find_needs};
