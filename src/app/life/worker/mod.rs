//! What runs in Life's worker: a field for each screen, with its history and its long jobs.

pub mod checkpoints;
pub mod drawing;
pub mod edits;
pub mod field;
pub mod ghost;
pub mod held_piece;
pub mod history;
pub mod jobs;
pub mod opening_scene;
pub mod protocol;
pub mod reading;
pub mod records;
pub mod rule_card;
pub mod session;
pub mod stored_rules;
