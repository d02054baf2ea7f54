//! 2048 and Conway's Life, as a library and as one static web page.
//!
//! [`twenty48`] and [`life`] are plain Rust, with no browser, clock or source of randomness in them.

#[cfg(all(target_arch = "wasm32", feature = "api"))]
mod api;
#[doc(hidden)]
pub mod app;
mod checksum;
pub mod life;
#[cfg(target_arch = "wasm32")]
pub mod linker;
pub mod twenty48;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
#[doc(hidden)]
pub mod web;
