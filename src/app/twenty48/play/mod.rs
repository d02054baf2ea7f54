//! Playing a game: moves, the scores, the timer, and the cards for a win and for the end.

pub mod cards;
pub mod commands;
pub mod ids;
pub mod messages;
pub mod queries;
pub mod shown_board;
pub mod splits;
pub mod swipe;
pub mod switching;
pub mod timing;
pub mod view;
