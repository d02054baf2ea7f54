//! Drawing, selecting, filling, and moving pieces.

pub mod commands;
pub mod cursor;
pub mod editor;
pub mod fill;
pub mod floating;
pub mod ids;
pub mod piece;
pub mod pointer;
pub mod view;
