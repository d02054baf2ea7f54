//! 2048 and Conway's Life, as a library and as one static web page.
//!
//! [`twenty48`] and [`life`] are plain Rust, with no browser, clock or source of randomness in them.

#[cfg(all(target_arch = "wasm32", feature = "api"))]
mod api;
#[doc(hidden)]
pub mod app;

#[cfg(target_arch = "wasm32")]
pub mod linker;

#[cfg(all(target_arch = "wasm32", feature = "web"))]
#[doc(hidden)]
pub mod web;

pub use gridplay_life as life;
pub use gridplay_twenty48 as twenty48;
