//! What happens on the screen when a pattern is opened.

use super::opening;
use super::opening::{ExhibitInfo, PendingPattern};
use crate::app::life::canvas::camera::Camera;
use crate::app::life::context::Context;
use crate::app::life::editing::cursor::Cursor;
use crate::app::life::lesson::state::LessonButton;
use crate::app::life::screen::LifeScreen;
use crate::app::life::worker::protocol::{OpenTarget, PatternSource};
use crate::app::shell::frame::Tab;
use crate::app::shell::route;
use crate::app::shell::workers::RequestId;
use crate::app::stored::setting_values::ScreenName;
use crate::life::Note;

/// A field that is less high than this, in CSS pixels, is squeezed by a bottom sheet.
const SQUEEZED_HEIGHT: f64 = 400.0;

impl LifeScreen {
    pub(crate) fn open_source(&mut self, source: PatternSource, target: OpenTarget, context: &mut Context) {
        self.open(PendingPattern::new(source, target), context);
    }

    pub(crate) fn send_pending_pattern(&mut self, context: &mut Context) {
        if self.opening.send_waiting(&mut self.player.connection, context) {
            self.player.playback.end_intro();
        }
    }

    pub(crate) fn open(&mut self, arrival: PendingPattern, context: &mut Context) {
        self.finish_edits(context);
        self.exhibits.forget_request();
        if self.lesson.is_open() {
            self.lesson.use_button(LessonButton::Leave, context);
        }
        if self.player.connection.is_running() {
            context.clear_notice();
        }
        // A piece needs room to be aimed, and the gallery leaves a phone little of the field.
        let is_squeezed = 2.0 * self.player.viewpoint.viewport().middle().y < SQUEEZED_HEIGHT;
        let needs_room = arrival.target == OpenTarget::Piece || context.panel() == Some(Tab::Library);
        if (is_squeezed && needs_room) || arrival.show.as_ref().is_some_and(ExhibitInfo::is_showpiece) {
            context.set_panel(None);
        }
        self.opening.queue(arrival);
    }

    pub(crate) fn on_opened(&mut self, request: RequestId, notes: &[Note], context: &mut Context) {
        self.study.on_opened(context);
        // The field is kept from here on, so a reload should bring that back and not the link's pattern.
        context.set_fragment(route::fragment(ScreenName::Life, &[]));
        let before = self.player.view();
        match self.opening.finish(request) {
            // Its caption names it, and has the way back.
            Some(PendingPattern { show: Some(show), .. }) => {
                self.begin_field(None);
                self.exhibits.begin(show, before, &mut self.player, &mut self.editor, context);
            }
            arrival => {
                opening::report_opened(&self.player.connection.info().name, notes, &self.player.script, context);
                let camera = arrival.and_then(|arrival| arrival.camera);
                self.begin_field(camera);
                self.begin_script(camera.is_some(), context);
            }
        }
    }

    /// A pattern has become the field, with its own view if it has one.
    fn begin_field(&mut self, camera: Option<Camera>) {
        self.has_only_launched = false;
        self.player.playback.pause_after_jump();
        self.editor.reset();
        self.cursor = Cursor::default();
        self.player.viewpoint.begin(camera);
    }

    /// What the script asks for only once.
    fn begin_script(&mut self, has_own_view: bool, context: &mut Context) {
        if !has_own_view {
            self.player.script.aim(&mut self.player.viewpoint);
        }
        if self.player.script.starts_at_once() && !context.environment().reduced_motion {
            self.player.playback.play_after_a_look(context.now());
        }
    }
}
