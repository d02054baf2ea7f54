//! The field on the screen: the owners that show it, run it and edit it.

mod actions;
mod upkeep;

use super::command::Tool;
use super::connection::Connection;
use super::context::Context;
use super::cursor::Cursor;
use super::editor::Editor;
use super::filling::Filling;
use super::frames::{Frames, Scene};
use super::gestures::Gestures;
use super::kept::KeptView;
use super::paint::{Picture, Style};
use super::playback::Playback;
use super::protocol::Aim;
use super::script::Scripting;
use super::viewpoint::Viewpoint;
use crate::life::Rect;

#[derive(Default)]
pub struct Workbench {
    connection: Connection,
    viewpoint: Viewpoint,
    frames: Frames,
    playback: Playback,
    editor: Editor,
    filling: Filling,
    scripting: Scripting,
    /// That of the last scripted pattern to be replaced, which Undo may bring back.
    earlier_scripting: Scripting,
    gestures: Gestures,
    cursor: Cursor,
    has_new_edit: bool,
    /// Whether launching gliders is all that has been done to the opening scene.
    has_only_launched: bool,
}

impl Workbench {
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }

    pub fn frames(&self) -> &Frames {
        &self.frames
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    pub fn filling(&self) -> &Filling {
        &self.filling
    }

    pub fn scripting(&self) -> &Scripting {
        &self.scripting
    }

    pub fn gestures(&self) -> &Gestures {
        &self.gestures
    }

    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    /// For requests that neither move nor change the field.
    pub fn worker(&mut self) -> &mut Connection {
        &mut self.connection
    }

    /// Whether an edit has been sent since this was last asked.
    pub fn take_new_edit(&mut self) -> bool {
        std::mem::take(&mut self.has_new_edit)
    }

    pub fn view(&self) -> KeptView {
        KeptView {
            camera: self.viewpoint.camera(),
            is_framed: self.viewpoint.is_framed(),
            is_following: self.viewpoint.is_following(),
            is_playing: self.playback.is_playing(),
            speed: self.playback.speed() as u8,
        }
    }

    /// What belongs on the canvas.
    pub fn picture(&self, context: &Context) -> Option<Picture<'_>> {
        let settings = context.settings();
        let (colouring, has_grid, is_intro) = (settings.colouring(), settings.grid(), self.playback.is_in_intro());
        let style = self.scripting.style(Style { colouring, has_grid, is_intro, colours: None });
        Some(Picture { id: self.frames.shown_id()?, frame: self.frames.shown()?, style })
    }

    pub fn wants_tick(&self, context: &Context) -> bool {
        let can_ask = !self.frames.is_awaiting() && (self.lacks_frame(context) || self.viewpoint.is_zooming());
        self.connection.is_running() && (self.playback.is_moving() || self.frames.has_arrival() || can_ask)
    }

    /// Whether copying a large field now would hold up a long jump, the user's Cancel, or the frame that shows where it
    /// stopped; or would come before the view is known.
    pub fn is_unsettled(&self, context: &Context) -> bool {
        let is_shown = context.is_shown();
        let awaits_frame = is_shown && (self.frames.is_awaiting() || self.lacks_frame(context));
        let is_held_up = self.connection.status().progress.is_some() || awaits_frame;
        (is_held_up && !(is_shown && self.playback.is_playing())) || (is_shown && self.viewpoint.aim() == Aim::Fit)
    }

    fn lacks_frame(&self, context: &Context) -> bool {
        self.frames.lacks(self.wanted_scene(context))
    }

    fn wanted_scene(&self, context: &Context) -> Option<Scene> {
        let tool = self.editor.tool();
        let is_free = tool != Tool::Select && self.editor.piece().is_none() && self.editor.selection().is_none();
        let is_curious = tool == Tool::Ask || (is_free && context.settings().reasons());
        let shows_squares = self.frames.shown().is_some_and(|frame| frame.layout.shows_squares());
        let asked = self.cursor.cell().filter(|_| is_curious && shows_squares && !self.playback.is_playing());
        Scene::wanted(&self.connection, &self.viewpoint, &self.editor, asked, context)
    }

    /// Whether the field is paused, and the canvas has caught up with it.
    pub fn is_at_rest(&self, context: &Context) -> bool {
        let is_shown = !self.frames.is_awaiting() && !self.frames.has_arrival() && !self.lacks_frame(context);
        is_shown && self.connection.is_idle() && !self.playback.is_playing()
    }

    fn grid(&self) -> Rect {
        self.connection.status().topology.grid()
    }
}
