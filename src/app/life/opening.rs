//! Patterns on their way in: from links, files, pastes and the library.

use super::camera::Camera;
use super::command::{Command, FieldCommand};
use super::connection::Connection;
use super::context::Context;
use super::guide_protocol::{Caption, Staging};
use super::kept::{Kept, Shared};
use super::protocol::{Landing, Request, Source};
use super::script::Scripting;
use super::words;
use crate::app::requests::RequestId;
use crate::app::route::Route;
use crate::app::ui::text::text;
use crate::life::Omission;

const MAX_QUOTED_NAME: usize = 60;

/// All that comes with an exhibit's cells.
#[derive(Clone)]
pub struct Show {
    pub staging: Staging,
    pub caption: Caption,
    pub may_play: bool,
}

impl Show {
    pub fn is_showpiece(&self) -> bool {
        self.caption.next.is_some()
    }
}

/// A pattern to open.
#[derive(Clone)]
pub struct Arrival {
    pub source: Source,
    pub landing: Landing,
    /// Its own view, if it has one.
    pub camera: Option<Camera>,
    /// If it is an exhibit.
    pub show: Option<Show>,
}

impl Arrival {
    pub fn new(source: Source, landing: Landing) -> Self {
        Self { source, landing, camera: None, show: None }
    }

    /// A field as it was kept.
    pub fn kept(Kept { name, view, cells, .. }: Kept) -> Self {
        let camera = if view.is_framed && cells.nature.is_fitted { None } else { Some(view.camera) };
        Self { camera, ..Self::new(Source::Kept(Box::new(cells), name), Landing::Field) }
    }

    /// The pattern that a link holds, if it holds one that can be read.
    pub fn linked(route: &Route, context: &mut Context) -> Option<Self> {
        let Some(share) = route.option("share") else {
            return Some(Self::new(Source::Bytes(route.pattern_option("rle")?.into_bytes().into()), Landing::Field));
        };
        match Shared::decode(&share) {
            Ok(Shared { camera, pattern }) => {
                Some(Self { camera: Some(camera), ..Self::new(Source::Bytes(pattern), Landing::Field) })
            }
            Err(why) => {
                context.warn(why.explain(text!("The link", "このリンク")));
                None
            }
        }
    }
}

#[derive(Default)]
pub struct Opening {
    /// The latest pattern that has not been sent, as when the worker is not ready.
    waiting: Option<Arrival>,
    /// The latest that has been, until it has opened.
    sent: Option<(RequestId, Arrival)>,
    has_been_used: bool,
}

impl Opening {
    pub fn queue(&mut self, arrival: Arrival) {
        self.waiting = Some(arrival);
        self.has_been_used = true;
    }

    /// Whether any pattern has been asked for since the page loaded.
    pub fn has_been_used(&self) -> bool {
        self.has_been_used
    }

    /// Opens the last pattern although it has no cells.
    pub fn insist(&mut self) {
        self.waiting = self.sent.take().map(|(_, arrival)| Arrival { landing: Landing::Field, ..arrival });
    }

    /// Returns whether a pattern was waiting.
    pub fn send_waiting(&mut self, connection: &mut Connection, context: &mut Context) -> bool {
        let Some(arrival) = self.waiting.take() else { return false };
        let id = connection.send(Request::Open(arrival.source.clone(), arrival.landing), context);
        self.sent = id.zip(Some(arrival));
        true
    }

    /// The pattern of a request has opened. Returns what came with it.
    pub fn finish(&mut self, request: RequestId) -> Option<Arrival> {
        Some(self.sent.take_if(|(id, _)| *id == request)?.1)
    }
}

/// Says that a pattern is now the field, unless there is something more important to say.
pub fn report_opened(name: &str, notes: &[Omission], scripting: &Scripting, context: &mut Context) {
    if report_losses(notes, scripting, context) || context.has_notice() {
        return;
    }
    let name: String = name.chars().take(MAX_QUOTED_NAME).collect();
    let opened = if name.is_empty() {
        text!("Pattern opened.", "パターンを開きました。")
    } else {
        text!("Opened “{name}”.", "「{name}」を開きました。")
    };
    let opened = opened.then(&scripting.note().unwrap_or_default());
    context.offer(opened, text!("Undo", "元に戻す"), Command::Field(FieldCommand::Undo));
}

/// Warns of cells that the pattern should have and lacks. Returns whether there are any.
pub fn report_losses(notes: &[Omission], scripting: &Scripting, context: &mut Context) -> bool {
    let Some(losses) = words::losses(notes, scripting.warning()) else { return false };
    context.warn(losses);
    true
}
