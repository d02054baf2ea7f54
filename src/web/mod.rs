//! The browser's side: it turns DOM events into [`Event`](crate::app::Event)s, carries out effects, and paints.
//! There is one file for each browser concern, and no decision about either game in any of them.

mod advisor_worker;
mod board;
mod bridge;
mod canvas;
mod controls;
mod database;
mod dom;
mod files;
mod host;
mod input;
mod life_worker;
mod local_storage;
mod surface;
mod worker_scope;

pub use advisor_worker::start_advisor_worker;
pub use host::start_page;
pub use life_worker::start_life_worker;

/// A worker's first message. A page talks only to a worker of its own build.
const BUILD: &str = env!("GRIDPLAY_BUILD");
