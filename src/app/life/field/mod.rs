//! Running the field and watching it: the player, the connection to its worker, and their controls.

pub mod commands;
pub mod connection;
pub mod fate_words;
pub mod ids;
pub mod legend;
pub mod playback;
pub mod player;
pub mod responses;
pub mod running;
pub mod view;
pub mod watchdog;
pub mod why;
