//! Pictures of a pattern, as PNG and GIF.

mod animated;
mod commands;
mod protocol;
mod still;
pub mod worker;

pub use commands::{PictureCommand, PictureMaker};
