//! The browser's side of the Life screen.

mod canvas;
mod canvas_size;
mod driver;
mod gallery;
mod intake;
mod lab;
mod palette;

pub use driver::LifeDriver;
