//! What passes between the Life screen and the browser, besides what every screen has.

use super::command::Command;
use crate::app::life::canvas::camera::Viewport;
use crate::app::life::guide::protocol::AnimatedThumbnail;
use crate::app::ui::input::{FileError, Point};

pub type Context = crate::app::shell::context::Context<Command, ScreenEffect>;

/// For the browser to do.
#[derive(Debug, PartialEq)]
pub enum ScreenEffect {
    /// Give the library's card of this name its moving thumbnail.
    ShowAnimation(String, AnimatedThumbnail),

    /// Attach the clipboard's text, as if the user had pasted it.
    Paste,
    /// Offer the canvas as a PNG.
    DownloadPicture,
    ToggleFullScreen,
}

/// From the browser.
#[derive(Clone, Debug)]
pub enum ScreenEvent {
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
    FileRefused(FileError),
    /// The browser would not hand over the clipboard.
    PasteRefused,
}
