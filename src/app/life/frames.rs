//! The frame on the canvas, and the one on its way. Only one is asked for at a time.

use super::camera::Cell;
use super::connection::Connection;
use super::context::Context;
use super::editor::{Editor, PreviewMark};
use super::frame::Frame;
use super::protocol::{Detail, Shot};
use super::viewpoint::{Outlook, Viewpoint};
use crate::app::requests::{Numbered, RequestId};
use crate::app::stored::settings::Colouring;
use crate::life::Rect;

/// All that a frame depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Scene {
    outlook: Outlook,
    detail: Detail,
    preview: PreviewMark,
    asked: Option<Cell>,
    selection: Option<Rect>,
    revision: u32,
}

impl Scene {
    /// Only the live cells.
    pub fn plain(outlook: Outlook, revision: u32) -> Self {
        Self { outlook, detail: Detail::Plain, preview: PreviewMark::None, asked: None, selection: None, revision }
    }

    /// What should be on the canvas now, if anything can be.
    pub fn wanted(
        connection: &Connection,
        viewpoint: &Viewpoint,
        editor: &Editor,
        asked: Option<Cell>,
        context: &Context,
    ) -> Option<Self> {
        if !connection.is_running() || !viewpoint.has_canvas() {
            return None;
        }
        let detail = match context.settings().colouring() {
            Colouring::Plain => Detail::Plain,
            Colouring::Age => Detail::Age,
            Colouring::Original | Colouring::ColourBlindSafe => Detail::Next,
        };
        let revision = connection.status().revision;
        let (preview, selection) = (editor.preview_mark(), editor.selection());
        Some(Self { outlook: viewpoint.outlook(), detail, preview, asked, selection, revision })
    }
}

#[derive(Default)]
pub struct Frames {
    /// What the latest frame was asked to show.
    asked: Option<Scene>,
    awaited: Option<RequestId>,
    /// It waits for the next tick, so that the counters change with the cells.
    arrived: Option<Numbered<Box<Frame>>>,
    shown: Option<Numbered<Box<Frame>>>,
}

impl Frames {
    pub fn shown(&self) -> Option<&Frame> {
        self.shown.as_ref().map(|shown| &*shown.message)
    }

    /// Tells the frame shown from every other.
    pub fn shown_id(&self) -> Option<RequestId> {
        self.shown.as_ref().map(|shown| shown.id)
    }

    pub fn is_awaiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn has_arrival(&self) -> bool {
        self.arrived.is_some()
    }

    /// Whether a scene is wanted that has not been asked for.
    pub fn lacks(&self, wanted: Option<Scene>) -> bool {
        wanted.is_some() && wanted != self.asked
    }

    pub fn has_asked_for(&self, revision: u32) -> bool {
        self.asked.is_some_and(|asked| asked.revision == revision)
    }

    /// A new worker knows nothing of what the old one was asked.
    pub fn forget_request(&mut self) {
        self.asked = None;
        self.awaited = None;
    }

    /// `send` takes the shot, if the scene is new, and adds any preview.
    pub fn ask(&mut self, scene: Scene, send: impl FnOnce(Shot) -> RequestId) {
        if self.asked != Some(scene) {
            let Outlook { camera, viewport, aim, .. } = scene.outlook;
            let Scene { detail, asked, selection, .. } = scene;
            let shot = Shot { camera, viewport, aim, detail, preview: None, asked, selection };
            self.awaited = Some(send(shot));
            self.asked = Some(scene);
        }
    }

    pub fn receive(&mut self, frame: Numbered<Box<Frame>>, viewpoint: &mut Viewpoint) {
        if self.awaited != Some(frame.id) {
            return;
        }
        self.awaited = None;
        if let Some(asked) = &mut self.asked {
            asked.outlook = viewpoint.accept_aim(asked.outlook, frame.message.camera);
        }
        self.arrived = Some(frame);
    }

    /// Shows the frame that has arrived. Says whether it is of another generation than the last.
    pub fn show_arrival(&mut self) -> Option<(&Frame, bool)> {
        let frame = self.arrived.take()?;
        let has_moved = self.shown().is_none_or(|before| before.generation != frame.message.generation);
        Some((&self.shown.insert(frame).message, has_moved))
    }
}
