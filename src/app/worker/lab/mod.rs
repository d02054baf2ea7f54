//! Life's laboratory: the analyses, the soup search and pictures.

mod analyses;
mod card;
mod film;
mod haul;
mod picture;
mod search;
mod session;
mod words;

pub use session::LabSession;
