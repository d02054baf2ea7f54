//! Patterns on their way in: from links, files, pastes and the library.

use crate::app::life::canvas::camera::Camera;
use crate::app::life::canvas::presentation::Presentation;
use crate::app::life::context::Context;
use crate::app::life::field::commands::FieldCommand;
use crate::app::life::field::connection::Connection;
use crate::app::life::guide::protocol::Caption;
use crate::app::life::problems::errors;
use crate::app::life::script::active::ActiveScript;
use crate::app::life::storage::format::{SharedField, StoredField};
use crate::app::life::worker::protocol::{LifeRequest, OpenTarget, PatternSource};
use crate::app::shell::route::Route;
use crate::app::shell::workers::RequestId;
use crate::app::ui::text::{Text, text};
use crate::life::Note;

const MAX_QUOTED_NAME: usize = 60;

/// All that comes with an exhibit's cells.
#[derive(Clone)]
pub struct ExhibitInfo {
    pub presentation: Presentation,
    pub caption: Caption,
    pub may_play: bool,
}

impl ExhibitInfo {
    pub fn is_showpiece(&self) -> bool {
        self.caption.next.is_some()
    }
}

/// A pattern to open.
#[derive(Clone)]
pub struct PendingPattern {
    pub source: PatternSource,
    pub target: OpenTarget,
    /// Its own view, if it has one.
    pub camera: Option<Camera>,
    /// If it is an exhibit.
    pub show: Option<ExhibitInfo>,
}

impl PendingPattern {
    pub fn new(source: PatternSource, target: OpenTarget) -> Self {
        Self { source, target, camera: None, show: None }
    }

    /// A field as it was kept.
    pub fn kept(StoredField { name, view, cells, .. }: StoredField) -> Self {
        let camera = if view.is_framed && cells.traits.is_fitted { None } else { Some(view.camera) };
        Self { camera, ..Self::new(PatternSource::Kept(Box::new(cells), name), OpenTarget::Field) }
    }

    /// The pattern that a link holds, if it holds one that can be read.
    pub fn linked(route: &Route, context: &mut Context) -> Option<Self> {
        let Some(share) = route.option("share") else {
            return Some(Self::new(
                PatternSource::Bytes(route.pattern_option("rle")?.into_bytes().into()),
                OpenTarget::Field,
            ));
        };
        match SharedField::decode(&share) {
            Ok(SharedField { camera, pattern }) => {
                Some(Self { camera: Some(camera), ..Self::new(PatternSource::Bytes(pattern), OpenTarget::Field) })
            }
            Err(why) => {
                context.warn(why.explain(text!("The link", "このリンク")));
                None
            }
        }
    }
}

#[derive(Default)]
pub struct PatternOpener {
    /// The latest pattern that has not been sent, as when the worker is not ready.
    waiting: Option<PendingPattern>,
    /// The latest that has been, until it has opened.
    sent: Option<(RequestId, PendingPattern)>,
    has_been_used: bool,
}

impl PatternOpener {
    pub fn queue(&mut self, arrival: PendingPattern) {
        self.waiting = Some(arrival);
        self.has_been_used = true;
    }

    /// Whether any pattern has been asked for since the page loaded.
    pub fn has_been_used(&self) -> bool {
        self.has_been_used
    }

    /// Opens the last pattern although it has no cells.
    pub fn insist(&mut self) {
        self.waiting = self.sent.take().map(|(_, arrival)| PendingPattern { target: OpenTarget::Field, ..arrival });
    }

    /// Returns whether a pattern was waiting.
    pub fn send_waiting(&mut self, connection: &mut Connection, context: &mut Context) -> bool {
        let Some(arrival) = self.waiting.take() else { return false };
        let id = connection.send(LifeRequest::Open(arrival.source.clone(), arrival.target), context);
        self.sent = id.zip(Some(arrival));
        true
    }

    /// The pattern of a request has opened. Returns what came with it.
    pub fn finish(&mut self, request: RequestId) -> Option<PendingPattern> {
        Some(self.sent.take_if(|(id, _)| *id == request)?.1)
    }
}

/// Says that a pattern is now the field, unless there is something more important to say.
pub fn report_opened(name: &str, notes: &[Note], active_script: &ActiveScript, context: &mut Context) {
    if report_losses(notes, active_script, context) || context.has_notice() {
        return;
    }
    let name: String = name.chars().take(MAX_QUOTED_NAME).collect();
    let opened = if name.is_empty() {
        text!("Pattern opened.", "パターンを開きました。")
    } else {
        text!("Opened “{name}”.", "「{name}」を開きました。")
    };
    let opened = opened.then(&active_script.note().unwrap_or_default());
    context.tell(opened).offering(text!("Undo", "元に戻す"), FieldCommand::Undo);
}

/// Warns of cells that the pattern should have and lacks. Returns whether there are any.
pub fn report_losses(notes: &[Note], active_script: &ActiveScript, context: &mut Context) -> bool {
    let Some(losses) = errors::losses(notes, active_script.warning()) else { return false };
    context.warn(losses);
    true
}

pub fn paste_refusal() -> Text {
    text!(
        "The browser refused the clipboard. Paste with the keyboard, or into the box under More, File.",
        "クリップボードを読めませんでした。キーボードで貼り付けるか、「その他」の「入出力」にある欄に貼り付けてください。"
    )
}
