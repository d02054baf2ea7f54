//! The browser's side: it turns DOM events into [`Event`](crate::app::Event)s, carries out effects, and paints.
//! There is one file for each browser concern, and no decision about either game in any of them.

mod board;
mod bridge;
mod canvas;
mod controls;
mod database;
mod dom;
mod files;
mod host;
mod input;
mod local_storage;
mod surface;
mod worker;

pub use host::start_page;
pub use worker::start_worker;

/// A worker's first message. A page talks only to a worker of its own build.
const BUILD: &str = env!("GRIDPLAY_BUILD");
