//! The browser's two stores: `localStorage` and IndexedDB.

pub mod database;
pub mod indexed_db;
pub mod local_storage;
