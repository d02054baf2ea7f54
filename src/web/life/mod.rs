//! The browser's side of the Life screen.

mod canvas;
mod canvas_size;
mod driver;
mod gallery;
mod intake;
mod lab;
mod labels;
mod palette;
mod pointing;
mod viewer;
mod viewer_input;

pub use driver::LifeDriver;
pub use viewer::{EmbeddedViewer, embed};
