//! Patterns on their way in: from links, files, pastes and the library.

use super::camera::Camera;
use super::command::Command;
use super::connection::Connection;
use super::context::Context;
use super::kept::Shared;
use super::protocol::{Landing, Request, Source};
use super::words;
use crate::app::requests::RequestId;
use crate::app::route::Route;
use crate::app::ui::text::{Text, text};
use crate::life::Note;

const MAX_QUOTED_NAME: usize = 60;

/// A pattern to open.
pub struct Arrival {
    pub source: Source,
    pub landing: Landing,
    /// Its own view, if it has one.
    pub camera: Option<Camera>,
}

impl Arrival {
    pub fn new(source: Source, landing: Landing) -> Self {
        Self { source, landing, camera: None }
    }

    /// The pattern that a link holds, if it holds one that can be read.
    pub fn linked(route: &Route, context: &mut Context) -> Option<Self> {
        let Some(share) = route.option("share") else {
            return Some(Self::new(Source::Bytes(route.pattern_option("rle")?.into_bytes().into()), Landing::Field));
        };
        match Shared::decode(&share) {
            Ok(Shared { camera, pattern }) => {
                Some(Self { source: Source::Bytes(pattern), landing: Landing::Field, camera: Some(camera) })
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
    /// The view of a pattern that is being read.
    camera: Option<(RequestId, Camera)>,
}

impl Opening {
    pub fn queue(&mut self, arrival: Arrival) {
        self.waiting = Some(arrival);
    }

    /// Returns whether a pattern was waiting.
    pub fn send_waiting(&mut self, connection: &mut Connection, context: &mut Context) -> bool {
        let Some(Arrival { source, landing, camera }) = self.waiting.take() else { return false };
        let id = connection.send(Request::Open(source, landing), context);
        self.camera = id.zip(camera);
        true
    }

    /// The view that came with the pattern of a request.
    pub fn camera_for(&self, request: RequestId) -> Option<Camera> {
        self.camera.filter(|&(id, _)| id == request).map(|(_, camera)| camera)
    }
}

/// Says that a pattern is now the field, unless there is something more important to say.
pub fn report_opened(name: &str, notes: &[Note], context: &mut Context) {
    if !notes.is_empty() || context.has_notice() {
        return report_notes(notes, context);
    }
    let name: String = name.chars().take(MAX_QUOTED_NAME).collect();
    let opened = if name.is_empty() {
        text!("Pattern opened.", "パターンを開きました。")
    } else {
        text!("Opened “{name}”.", "「{name}」を開きました。")
    };
    context.offer(opened, text!("Undo", "元に戻す"), Command::Undo);
}

pub fn report_notes(notes: &[Note], context: &mut Context) {
    if !notes.is_empty() {
        let all = notes.iter().fold(Text::default(), |all, note| all.and(&words::note(note)));
        context.warn(text!("Opened, but:", "開きましたが、").then(&all));
    }
}
