//! What is around both screens on Gridplay's own page: the header, the address, the settings, and the user's data.

pub mod backup;
pub mod command;
pub mod effect;
pub mod import;
pub mod screens;
pub mod state;
pub mod transfers;
