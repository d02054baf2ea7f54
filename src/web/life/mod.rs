//! The browser's side of the Life screen.

pub mod canvas;
pub mod canvas_size;
pub mod driver;
pub mod gallery;
pub mod labels;
pub mod palette;
pub mod pattern_input;
pub mod pointing;
pub mod viewer;
pub mod viewer_input;
