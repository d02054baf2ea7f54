//! What every screen is built on: its context, notices, its one timer, and requests to workers.

pub mod context;
pub mod environment;
pub mod frame;
pub mod instance;
pub mod message;
pub mod notice;
pub mod route;
pub mod screen;
pub mod trash;
pub mod workers;
