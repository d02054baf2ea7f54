//! What outlives the page: key-value storage, the database, the settings, and the envelope of every other stored format.

pub mod database;
pub mod keys;
pub mod setting_values;
pub mod settings;
pub mod storage;
pub mod versioned;
