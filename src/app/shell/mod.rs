//! What every screen is built on: its context, notices, its one timer, and requests to workers.

mod context;
mod environment;
mod frame;
mod instance;
mod message;
mod notice;
pub mod route;
mod screen;
mod trash;
pub mod workers;

pub use context::{Context, Effect};
pub use environment::{Clock, Environment, Locale};
pub use frame::{FrameCommand, Id as FrameId, NOTICE_MARKUP, Tab, screen_markup};
pub use instance::{Event, Instance};
pub use message::SiteMessage;
pub use notice::NoticeKind;
pub(crate) use notice::clipboard_refusal;
pub use route::Route;
pub use screen::Screen;
pub use trash::Trash;
pub use workers::{Numbered, Outbox, RequestId, Session, WorkerEffect, WorkerId};
