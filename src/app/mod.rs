//! What the page holds and how events change it. Nothing here touches a browser: time and randomness come in as
//! arguments, and whatever must happen outside goes out as an [`Effect`].

pub mod backup;
mod context;
mod event;
pub mod life;
mod page;
mod route;
pub mod settings;
pub mod storage;
mod surface;
mod text;
pub mod twenty48;
pub mod worker;

pub use context::{Clock, Environment};
pub use event::{Effect, Event, Key, Phase, Point, Pointer, Viewport, Worker};
pub use page::Page;
pub use surface::{Button, Property, Row, Surface, Thumbnail};
pub use text::{Language, Text};
