//! What passes between the Life screen and the browser, besides what every screen has.

use super::camera::Viewport;
use super::command::Command;
use super::protocol::{Reply, Request};
use crate::app::requests::Numbered;
use crate::app::ui::input::{FileFault, Point};

pub type Context = crate::app::context::Context<Command, Errand>;

/// For the browser to do.
#[derive(Debug, PartialEq)]
pub enum Errand {
    /// Send this to the worker.
    Ask(Numbered<Request>),
    /// End a worker that does not answer.
    EndWorker,
    /// Attach the clipboard's text, as if the user had pasted it.
    Paste,
    /// Offer the canvas as a PNG.
    DownloadPicture,
    ToggleFullScreen,
}

/// From the browser.
#[derive(Clone, Debug)]
pub enum News {
    Reply(Numbered<Reply>),
    /// The worker stopped. The next request starts a new one.
    WorkerDied,
    /// The wheel turned over the field, by this many doublings of zoom.
    Wheel(Point, f64),
    Resize(Viewport),
    /// The page has gone out of sight or come back. Out of sight, a phone may end it with no more warning.
    PageMayClose,
    PageClosed,
    /// The browser had kept the closed page, and has gone back to it.
    PageReopened,
    /// The user gave a pattern file, which went to the worker as its attachment.
    FileAttached,
    /// The user pasted text, which went there likewise.
    PasteAttached,
    FileRefused(FileFault),
    /// The browser would not hand over the clipboard.
    PasteRefused,
}
