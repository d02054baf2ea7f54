//! What passes between the Life screen and the browser, besides what every screen has.

use super::camera::Viewport;
use super::command::Command;
use super::guide_protocol::{Answer, Film, Question};
use super::lab_protocol::{Lane, Report, Task};
use super::protocol::{Reply, Request};
use crate::app::requests::Numbered;
use crate::app::ui::input::{FileFault, Point};

pub type Context = crate::app::context::Context<Command, Errand>;

/// For the browser to do.
#[derive(Debug, PartialEq)]
pub enum Errand {
    /// Send this to the worker.
    Ask(Numbered<Request>),
    /// Send this to the guide.
    Consult(Numbered<Question>),
    /// Send this to a worker of the laboratory, which starts if it must.
    Commission(Lane, Numbered<Task>),
    /// End that worker, with no news of its death.
    EndLane(Lane),
    CountCores,
    /// Say where Gridplay's own files are, which for a mounted screen is not where its links lead.
    FindSite,
    /// Give the library's card of this name its moving thumbnail.
    ShowFilm(String, Film),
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
    Answer(Numbered<Answer>),
    /// The guide could not be loaded, or stopped.
    GuideDied,
    /// From a worker of the laboratory. `None` if it could not be loaded, or stopped.
    Report(Lane, Option<Numbered<Report>>),
    Cores(usize),
    Site(String),
    /// The pointer or the focus has come to a card of the library.
    Browsed(String),
    /// A press on the lesson's board, as shares of its width and height.
    BoardPressed(Point),
    /// A mouse has left the field.
    PointerLeft,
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
