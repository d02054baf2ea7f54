//! Routes the passing of time, the worker's replies and a change of field to the workbench's owners.

use super::Workbench;
use crate::app::life::camera::Camera;
use crate::app::life::command::Tool;
use crate::app::life::connection;
use crate::app::life::context::Context;
use crate::app::life::cursor::Cursor;
use crate::app::life::editor::{Editor, Origin};
use crate::app::life::frame::Frame;
use crate::app::life::guide_protocol::Staging;
use crate::app::life::ids::Id;
use crate::app::life::kept::KeptView;
use crate::app::life::protocol::{Landing, Outline, Request, RuleCard, Shot, Source, Status};
use crate::app::life::script::{Script, Scripting};
use crate::app::life::words;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::text;
use crate::life::{Info, Lattice, Rect};

impl Workbench {
    /// Gives a new worker its first field, with the view that it was kept with. `None` is for the opening scene.
    pub fn start(&mut self, kept: Option<(Source, Option<Camera>, KeptView)>, context: &mut Context) {
        self.connection.start();
        self.send_budget(context);
        let may_play = !context.environment().reduced_motion && !self.connection.has_just_died();
        let Some((source, camera, view)) = kept else {
            self.playback.pause();
            if may_play {
                self.playback.play_intro();
            }
            self.viewpoint.fit();
            self.send_fit(context);
            self.connection.send(Request::Open(Source::OpeningScene, Landing::First), context);
            return;
        };
        self.resume(view, camera, may_play, context);
        self.send_fit(context);
        self.connection.send(Request::Open(source, Landing::First), context);
    }

    /// Watches the field as it was watched before.
    pub fn resume(&mut self, view: KeptView, camera: Option<Camera>, may_play: bool, context: &mut Context) {
        self.viewpoint.begin(camera);
        if view.is_following {
            self.viewpoint.toggle_follow();
        }
        self.playback.set_speed(view.speed.into(), context.now());
        if view.is_playing && may_play {
            self.playback.play(context.now());
        }
    }

    /// An exhibit has become the field.
    pub fn stage(&mut self, staging: Staging, tool: Tool, may_play: bool, context: &mut Context) {
        self.begin_field(None);
        self.editor.set_tool(tool);
        self.viewpoint.stage(staging);
        self.playback.stage(Some(staging));
        self.playback.set_speed(staging.speed.into(), context.now());
        if may_play {
            self.playback.play_after_a_look(context.now());
        }
    }

    /// The field is an exhibit no longer. If it is another field, the view that was staged is of no use.
    pub fn unstage(&mut self, is_replaced: bool) {
        self.playback.stage(None);
        if self.viewpoint.unstage() && is_replaced {
            self.viewpoint.fit();
        }
    }

    /// What an exhibit had changed.
    pub fn give_back(&mut self, tool: Tool, speed: Option<u8>, context: &mut Context) {
        if self.editor.tool() == Tool::Pan {
            self.editor.set_tool(tool);
        }
        if let Some(speed) = speed {
            self.playback.set_speed(speed.into(), context.now());
        }
    }

    /// A field that is out of sight waits.
    pub fn suspend(&mut self, is_suspended: bool) {
        self.playback.suspend(is_suspended);
    }

    pub fn send_budget(&mut self, context: &mut Context) {
        self.connection.send(Request::Budget(connection::budget(context)), context);
    }

    pub(super) fn send_fit(&mut self, context: &mut Context) {
        let (columns, rows) = self.viewpoint.viewport().torus();
        self.connection.send(Request::Fit(columns, rows, self.playback.is_playing()), context);
    }

    /// Shows the frame that has arrived, and asks for the next frame and the next step.
    pub fn tick(&mut self, context: &mut Context, mut note_frame: impl FnMut(&Frame)) {
        let now = context.now();
        // Before the arrival, so that the intro's time starts once its first frame has been painted.
        self.playback.tick(self.frames.shown().is_some(), now);
        if let Some((frame, has_moved)) = self.frames.show_arrival() {
            self.connection.note_frame();
            note_frame(frame);
            if has_moved && self.playback.watch(frame.brightness, now) {
                context.tell(words::calming());
            }
        }
        if !self.frames.is_awaiting() {
            self.viewpoint.ease_zoom(self.frames.shown(), context.environment().reduced_motion);
        }
        self.ask_for_frame_and_step(context);
    }

    fn ask_for_frame_and_step(&mut self, context: &mut Context) {
        if let Some(scene) = self.wanted_scene(context).filter(|_| !self.frames.is_awaiting()) {
            self.frames.ask(scene, |shot| {
                self.connection.ask_for_frame(Shot { preview: self.editor.preview(), ..shot }, context)
            });
        }
        // A step waits until the last one's frame has been asked for, so that none is skipped.
        let is_shown = self.frames.has_asked_for(self.connection.status().revision);
        if self.connection.is_idle()
            && is_shown
            && !self.editor.is_stroking()
            && let Some(step) = self.playback.next_step(self.connection.status(), context.now())
        {
            self.connection.send(step, context);
        }
    }

    /// After every event.
    pub fn keep_up(&mut self, context: &mut Context) {
        let lattice = self.connection.status().lattice;
        self.viewpoint.set_lattice(if context.settings().squares() { Lattice::Square } else { lattice });
        if self.playback.is_playing() && !self.gestures.is_pressed() && self.editor.piece().is_none() {
            self.viewpoint.let_go();
        }
        // After a slow step the worker should not stand idle until the next tick.
        let is_ready = context.is_shown() && self.connection.is_idle() && !self.frames.has_arrival();
        if is_ready && self.playback.is_late(context.now()) {
            self.ask_for_frame_and_step(context);
        }
        self.connection.watch_silence(self.frames.is_awaiting(), context);
    }

    pub fn note_status(&mut self, handled: RequestId, status: Status) {
        if status.topology.grid() != self.grid() {
            self.viewpoint.fit_if_framed();
        }
        if status.origin != Some(0) {
            self.playback.end_loop();
        }
        if let Some(generation) = status.generation {
            self.viewpoint.note_generation(generation);
        }
        if let Some(by) = self.connection.note_status(handled, status) {
            self.viewpoint.shift(by);
            self.editor.shift(by);
            self.cursor.shift(by);
        }
    }

    pub fn note_rule(&mut self, rule: RuleCard) {
        if usize::from(self.editor.pen()) > rule.swatches.len() {
            self.editor.set_pen(1);
        }
        if !rule.swatches.is_empty() && self.editor.tool() == Tool::Ask {
            self.editor.set_tool(Tool::Draw);
        }
        self.connection.note_rule(rule);
    }

    pub fn note_frame(&mut self, frame: Numbered<Box<Frame>>) {
        self.frames.receive(frame, &mut self.viewpoint);
    }

    pub fn note_selection(&mut self, area: Option<Rect>) {
        self.editor.select(area);
    }

    pub fn note_outline(&mut self, request: RequestId, outline: Outline) {
        self.editor.note_outline(request, outline);
    }

    /// Brings an area into view, at a zoom that shows all of it.
    pub fn look_at(&mut self, area: Rect) {
        self.viewpoint.hold();
        self.viewpoint.move_to(Camera::fitted(area, self.viewpoint.viewport(), 0.8));
    }

    /// The field has gone to where it settles.
    pub fn note_settled(&mut self) {
        self.viewpoint.fit_if_framed();
    }

    /// The worker has had to stop the run.
    pub fn note_stopped(&mut self) {
        self.playback.pause();
    }

    pub fn note_death(&mut self, context: &mut Context) {
        self.connection.note_death(context);
        self.playback.pause();
        self.editor.drop_piece();
        self.editor.forget_piece();
        self.frames.forget_request();
    }

    /// A pattern is on its way to the worker.
    pub fn expect_pattern(&mut self) {
        self.playback.end_intro();
    }

    /// A pattern has become the field, with its own view if it has one.
    pub fn begin_field(&mut self, camera: Option<Camera>) {
        self.has_only_launched = false;
        self.playback.pause_after_jump();
        self.editor.reset();
        self.cursor = Cursor::default();
        self.viewpoint.begin(camera);
    }

    /// Reads the script of the pattern that has just become the field, which had these bounds at first.
    pub fn take_script(&mut self, bounds: Option<Rect>) {
        self.set_scripting(Scripting::new(Script::read(&self.connection.info().comments), bounds));
    }

    /// What the script asks for only once.
    pub fn begin_script(&mut self, has_own_view: bool, context: &mut Context) {
        if !has_own_view {
            self.scripting.aim(&mut self.viewpoint);
        }
        if self.scripting.starts_at_once() && !context.environment().reduced_motion {
            self.playback.play_after_a_look(context.now());
        }
    }

    /// The field is another pattern.
    pub fn note_info(&mut self, info: Info) {
        let is_back = self.earlier_scripting.is_of(&info.comments);
        let next = if is_back { std::mem::take(&mut self.earlier_scripting) } else { Scripting::default() };
        if self.scripting.has_script() {
            self.earlier_scripting = std::mem::take(&mut self.scripting);
        }
        self.set_scripting(next);
        self.connection.note_info(info);
    }

    pub(super) fn set_scripting(&mut self, scripting: Scripting) {
        scripting.time(&mut self.playback);
        scripting.track(&mut self.viewpoint);
        self.scripting = scripting;
    }

    /// Floats a piece that the worker now holds, at the cursor or in the middle of the view.
    pub fn float_held(&mut self, landing: Landing, (width, height): (i128, i128), context: &mut Context) {
        self.commit(Editor::take_stroke, context);
        self.viewpoint.hold();
        let (x, y) = self.cursor.keyboard().unwrap_or(self.viewpoint.middle_cell());
        let area = Rect::new(x - width / 2, y - height / 2, width, height);
        self.viewpoint.make_room_for(area);
        self.editor.float(area, if landing == Landing::Paste { Origin::Clipboard } else { Origin::Library });
        if context.environment().is_phone {
            context.tell(text!(
                "Drag it to where you want it, then press Place.",
                "好きな場所へドラッグして「置く」を押します。"
            ));
        }
        context.announce(text!(
            "Move it with the arrow keys, and press Enter to place it.",
            "矢印キーで動かし、Enterで置きます。"
        ));
        context.focus(Id::Field);
    }
}
