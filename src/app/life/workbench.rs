//! The field on the screen: the routing between the owners that show it, run it and edit it.

use super::camera::{Camera, Cell, Viewport};
use super::command::{Command, FieldCommand, GhostReach, Nudge, Tool, ZoomStep};
use super::connection::{self, Connection};
use super::context::{Context, Errand};
use super::cursor::{self, Cursor};
use super::editor::{Editor, Ground, Origin, Pressed};
use super::filling::Filling;
use super::frame::Frame;
use super::frames::{Frames, Scene};
use super::gestures::{Gesture, Gestures};
use super::guide_protocol::Staging;
use super::ids::Id;
use super::kept::KeptView;
use super::paint::{Picture, Style};
use super::playback::Playback;
use super::protocol::{
    self, Aim, Edit, Jump, Landing, Manner, Outline, Request, RuleCard, Shot, Source, Status, Stock, Stroke,
};
use super::script::{Script, Scripting};
use super::shape::WantedGrid;
use super::viewpoint::Viewpoint;
use super::words;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::input::{Phase, Point, Pointer};
use crate::app::ui::text::text;
use crate::life::{Info, Lattice, Rect, Symmetry};

/// Counted from its middle.
const GLIDER: [Cell; 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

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

/// What the rest of the screen may see.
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

/// What the user does.
impl Workbench {
    pub fn run(&mut self, command: FieldCommand, context: &mut Context) {
        match command {
            FieldCommand::TogglePlay if !self.playback.is_playing() => {
                self.mark(context);
                self.playback.play(context.now());
                self.cursor.forget_pointer();
            }
            FieldCommand::TogglePlay | FieldCommand::Stop => self.stop(context),
            FieldCommand::Step => {
                self.playback.pause();
                self.viewpoint.let_go();
                self.mark(context);
                self.connection.send(Request::Step(0), context);
            }
            FieldCommand::Undo => {
                if !self.editor.drop_piece() {
                    self.jump(Jump::Undo, context);
                }
            }
            FieldCommand::Redo => self.jump(Jump::Redo, context),
            FieldCommand::Back => self.jump(Jump::Back, context),
            FieldCommand::Reset => self.jump(Jump::Reset, context),
            FieldCommand::Seek(stop) => self.jump(Jump::Seek(stop as u32), context),
            FieldCommand::GoTo(generation) => self.jump(Jump::Generation(generation), context),
            FieldCommand::SetSpeed(speed) => self.playback.set_speed(speed, context.now()),
            FieldCommand::Slower => self.playback.set_speed(self.playback.speed().saturating_sub(1), context.now()),
            FieldCommand::Faster => self.playback.set_speed(self.playback.speed() + 1, context.now()),
            FieldCommand::DropScript => self.set_scripting(Scripting::default()),
            FieldCommand::RestartWorker => self.connection.restart(context),

            FieldCommand::SetTool(Tool::Ask) if self.editor.tool() == Tool::Ask => self.editor.set_tool(Tool::Draw),
            FieldCommand::SetTool(Tool::Ask) => {
                self.keep_still(context);
                self.cursor.forget_pointer();
                self.editor.set_tool(Tool::Ask);
            }
            FieldCommand::SetTool(tool) => self.editor.set_tool(tool),
            FieldCommand::Clear => {
                self.playback.pause();
                self.editor.reset();
                self.edit(Edit::Clear, context);
            }
            FieldCommand::Fill => {
                let status = self.connection.status();
                let in_view = if status.is_fitted { status.topology.grid() } else { self.viewpoint.visible() };
                self.edit(self.filling.edit(self.editor.selection().unwrap_or(in_view), context), context);
            }
            FieldCommand::SetDensity(percent) => self.filling.set_density(percent),
            FieldCommand::SetFillSymmetry(symmetry) => self.filling.set_symmetry(symmetry),
            FieldCommand::SetFillSeed(seed) => self.filling.set_seed(&seed),
            FieldCommand::SelectAll => {
                self.editor.set_tool(Tool::Select);
                self.connection.send(Request::Select(Rect::ALL), context);
            }
            FieldCommand::Lift => {
                if let Some(area) = self.editor.lift() {
                    self.lift(area, context);
                }
            }
            FieldCommand::Delete => {
                if self.editor.lifted_from().is_some() {
                    self.editor.drop_piece();
                }
                self.commit(|editor| editor.selection().map(Edit::Erase), context);
            }
            FieldCommand::Turn(symmetry) => self.turn(symmetry, context),
            FieldCommand::Place => self.place(context),
            FieldCommand::Cancel => {
                if !self.editor.drop_piece() {
                    self.editor.reset();
                    self.cursor.put_away();
                }
            }
            FieldCommand::Nudge(nudge) => self.nudge(nudge, context),
            FieldCommand::ToggleCell => self.toggle_cell(context),

            FieldCommand::ToggleBuilding => {
                self.editor.toggle_building();
                context.focus(Id::Field);
            }
            FieldCommand::Rephase(phase) => self.rephase(phase, context),
            FieldCommand::SetPasteMode(mode) => {
                self.lift_in_place(context);
                self.editor.set_paste_mode(mode);
            }
            FieldCommand::SetGhost(GhostReach(generations)) => self.set_ghost(generations, context),
            FieldCommand::Aim => context.focus(Id::Field),
            FieldCommand::PlaceAgain => self.place_again(context),
            FieldCommand::Shrink => {
                if let Some(area) = self.editor.selection() {
                    self.connection.send(Request::Select(area), context);
                }
            }
            FieldCommand::ClearOutside => self.commit(|editor| editor.selection().map(Edit::EraseOutside), context),

            FieldCommand::Zoom(ZoomStep::In) => self.viewpoint.zoom_near(self.cursor.keyboard(), 1.0),
            FieldCommand::Zoom(ZoomStep::Out) => self.viewpoint.zoom_near(self.cursor.keyboard(), -1.0),
            FieldCommand::Fit => self.viewpoint.fit(),
            FieldCommand::ToggleFollow => self.viewpoint.toggle_follow(),
            FieldCommand::ToggleFullScreen => context.errand(Errand::ToggleFullScreen),

            FieldCommand::SetRule(rule) if rule.trim().is_empty() => {}
            FieldCommand::SetRule(rule) => self.edit(Edit::Rule(rule), context),
            FieldCommand::SetGrid(WantedGrid::Fitted) => self.edit(Edit::FittedGrid, context),
            FieldCommand::SetGrid(WantedGrid::Fixed(topology)) => self.edit(Edit::Grid(topology), context),
            FieldCommand::SetGrid(WantedGrid::Invalid) => context.warn(text!(
                "That size is not valid. Width and height are whole numbers from 1 to 2,000,000,000; a shift is a whole number too.",
                "この大きさは無効です。幅と高さは1から2,000,000,000までの整数、ずらしも整数で入力してください。"
            )),
            FieldCommand::EditAnyway(edit) => self.send_edit(edit, Manner::Confirmed, context),
        }
    }

    pub fn point(&mut self, pointer: Pointer, context: &mut Context) {
        if self.frames.shown().is_none() {
            return;
        }
        let cell = self.viewpoint.cell_at(pointer.at);
        if matches!(pointer.phase, Phase::Down | Phase::Move) {
            self.cursor.point_at(cell);
        }
        if pointer.phase == Phase::Down {
            self.cursor.put_away();
        }
        let Some(gesture) = self.gestures.read(pointer, context.now()) else { return };
        match gesture {
            Gesture::Hover => self.editor.hover(cell),
            Gesture::Press => self.begin_gesture(cell, pointer.is_touch, context),
            Gesture::Drag => self.editor.drag(cell),
            Gesture::Release { is_tap: true } if self.is_touching_the_scene() => self.launch_glider(cell, context),
            Gesture::Release { is_tap } => {
                let grid = self.grid();
                self.commit(|editor| editor.release(is_tap, grid), context);
            }
            Gesture::Interrupt => self.commit(Editor::interrupt, context),
            Gesture::Abandon => self.editor.abandon(),
            Gesture::Pan { from } => self.viewpoint.pan(from, pointer.at),
            Gesture::Pinch { from, other } => self.viewpoint.pinch(from, pointer.at, other, self.frames.shown()),
        }
    }

    pub fn take_pen(&mut self, state: usize) {
        self.editor.set_tool(Tool::Draw);
        self.editor.set_pen(state.min(self.connection.rule().swatches.len()) as u8);
    }

    pub fn turn_wheel(&mut self, at: Point, doublings: f64) {
        self.viewpoint.zoom_about(at, doublings);
    }

    pub fn forget_pointer(&mut self) {
        self.cursor.forget_pointer();
    }

    pub fn resize(&mut self, viewport: Viewport, has_caption: bool, context: &mut Context) {
        // The side panel, a caption and a long notice should not change the world, only the view of it.
        let is_notice = context.has_notice() && viewport.width == self.viewpoint.viewport().width;
        if self.viewpoint.resize(viewport) && context.panel().is_none() && !is_notice && !has_caption {
            self.send_fit(context);
        }
    }

    /// Nothing that is pressed will be heard to be released.
    pub fn release_pointers(&mut self, context: &mut Context) {
        self.commit(Editor::interrupt, context);
        self.gestures = Gestures::default();
    }

    /// Makes an edit of the stroke so far.
    pub fn commit_stroke(&mut self, context: &mut Context) {
        self.commit(Editor::take_stroke, context);
    }

    /// Cells that are being moved or turned go down where they are shown.
    pub fn place_lifted(&mut self, context: &mut Context) {
        if self.editor.lifted_from().is_some() {
            self.place(context);
        }
    }

    /// Erases cells that the clipboard has taken, if the field is still at this revision.
    pub fn cut(&mut self, area: Rect, revision: u32, context: &mut Context) {
        if self.editor.lifted_from() == Some(area) {
            self.editor.reset();
        }
        self.connection.send(Request::Cut(area, revision), context);
    }

    pub fn stop(&mut self, context: &mut Context) {
        self.playback.pause();
        self.connection.send(Request::Stop, context);
    }

    /// Stops a field that is playing, and leaves any other work alone.
    pub fn keep_still(&mut self, context: &mut Context) {
        if self.playback.is_playing() {
            self.stop(context);
        }
    }

    fn mark(&mut self, context: &mut Context) {
        // After the run, these would go somewhere other than the notice says.
        if matches!(context.offered(), Some(Command::Field(FieldCommand::Reset | FieldCommand::Undo))) {
            context.dismiss();
        }
        self.connection.send(Request::Mark, context);
    }

    pub fn jump(&mut self, jump: Jump, context: &mut Context) {
        self.has_only_launched = false;
        self.playback.pause_after_jump();
        self.editor.drop_piece();
        self.viewpoint.let_go();
        context.retire_notice();
        self.connection.send(Request::Jump(jump), context);
    }

    fn edit(&mut self, edit: Edit, context: &mut Context) {
        if matches!(edit, Edit::Place(..)) {
            context.announce(text!("Placed.", "置きました。"));
        }
        self.send_edit(edit, if self.playback.is_playing() { Manner::InPassing } else { Manner::Plain }, context);
    }

    fn send_edit(&mut self, edit: Edit, manner: Manner, context: &mut Context) {
        self.playback.end_intro();
        context.retire_notice();
        self.connection.send(Request::Edit(edit, manner), context);
        self.has_new_edit = true;
        self.has_only_launched = false;
    }

    /// Asks the editor for an edit, and makes it if there is one.
    fn commit(&mut self, make: impl FnOnce(&mut Editor) -> Option<Edit>, context: &mut Context) {
        if let Some(edit) = make(&mut self.editor) {
            self.edit(edit, context);
        }
    }

    /// A selection floats while it is turned, so that it neither tears at an edge nor sweeps up its neighbours.
    fn turn(&mut self, symmetry: Symmetry, context: &mut Context) {
        self.lift_in_place(context);
        let wraps = self.connection.status().topology.is_plain_torus();
        if self.editor.turn(symmetry, if wraps { Rect::ALL } else { self.grid() }) {
            self.editor.await_outline(self.connection.send(Request::TurnPiece(symmetry), context));
        }
    }

    fn rephase(&mut self, phase: protocol::Phase, context: &mut Context) {
        self.lift_in_place(context);
        if let Some(placement) = self.editor.placement() {
            context.retire_notice();
            self.editor.await_outline(self.connection.send(Request::StepPiece(phase, placement.corner), context));
        }
    }

    /// The focus stays in the box that is being typed in.
    fn set_ghost(&mut self, generations: Option<u32>, context: &mut Context) {
        let invalid = text!(
            "The ghost looks ahead by a whole number of generations, up to 1,000,000.",
            "先読みする世代は1,000,000までの整数です。"
        );
        match generations {
            Some(_) => context.withdraw(&invalid),
            None => context.warn(invalid),
        }
        self.editor.set_ghost(generations.unwrap_or(0));
        if let Some(area) = self.editor.lift_to_turn() {
            self.hold(area, context);
        }
    }

    fn place_again(&mut self, context: &mut Context) {
        if self.editor.is_building() {
            self.lift_in_place(context);
        }
        self.place(context);
        if let Some(area) = self.editor.float_again() {
            self.viewpoint.hold();
            self.viewpoint.bring_into_view((area.left, area.top));
            context.focus(Id::Field);
        }
    }

    fn lift_in_place(&mut self, context: &mut Context) {
        if let Some(area) = self.editor.lift_to_turn() {
            self.lift(area, context);
        }
    }

    fn place(&mut self, context: &mut Context) {
        let grid = self.grid();
        self.commit(|editor| editor.place(grid), context);
    }

    fn lift(&mut self, area: Rect, context: &mut Context) {
        self.hold(area, context);
        context.focus(Id::Field);
    }

    fn hold(&mut self, area: Rect, context: &mut Context) {
        self.stop(context);
        self.viewpoint.hold();
        self.connection.send(Request::Lift(area), context);
    }

    fn begin_gesture(&mut self, cell: Cell, is_touch: bool, context: &mut Context) {
        // The last release may never have been heard.
        self.commit(Editor::interrupt, context);
        self.viewpoint.hold();
        let ground = match self.frames.shown() {
            _ if self.viewpoint.camera().zoom() < 1.0 => Ground::Blurred,
            Some(frame) if frame.has_state(cell, self.editor.pen()) => Ground::Drawn,
            _ => Ground::Other,
        };
        match self.editor.press(cell, ground, is_touch) {
            Pressed::Stroke => self.playback.end_intro(),
            Pressed::Grab(area) => self.lift(area, context),
            Pressed::Drag => {}
            Pressed::Ask => self.keep_still(context),
            Pressed::Pan => self.gestures.pan_instead(),
            Pressed::TooFarOut => {
                context.tell(text!("Zoom in to draw single cells.", "セルを描くには拡大してください。"));
                self.gestures.pan_instead();
            }
        }
    }

    fn is_touching_the_scene(&self) -> bool {
        let is_drawing = self.editor.tool() == Tool::Draw && self.editor.is_stroking();
        let is_scene = self.has_only_launched || self.connection.status().stock == Stock::Scene;
        is_drawing && is_scene && self.playback.is_playing()
    }

    /// A newcomer's single cell would die before it was seen.
    fn launch_glider(&mut self, (x, y): Cell, context: &mut Context) {
        let grid = self.grid();
        let (x, y) = (x.max(grid.left + 1).min(grid.right - 2), y.max(grid.top + 1).min(grid.bottom - 2));
        self.editor.abandon();
        self.edit(Edit::Stroke(Stroke { cells: GLIDER.map(|(dx, dy)| (x + dx, y + dy)).into(), state: 1 }), context);
        self.has_only_launched = true;
        context.tell(text!(
            "You launched a glider. Pause to draw single cells.",
            "グライダーを飛ばしました。停止すると1セルずつ描けます。"
        ));
    }

    fn nudge(&mut self, nudge: Nudge, context: &mut Context) {
        let Some(frame) = self.frames.shown() else { return };
        let grid = self.grid();
        self.viewpoint.hold();
        let cell = self.cursor.nudge(nudge, &mut self.editor, &self.viewpoint, (frame, grid), context);
        self.viewpoint.bring_into_view(cell);
        context.focus(Id::Field);
    }

    fn toggle_cell(&mut self, context: &mut Context) {
        let (Some(cell), Some(frame)) = (self.cursor.keyboard(), self.frames.shown()) else { return };
        let state = if frame.has_state(cell, self.editor.pen()) { 0 } else { self.editor.pen() };
        self.edit(Edit::Stroke(Stroke { cells: vec![cell], state }), context);
        context.announce(cursor::describe(cell, Some(state > 0)));
    }
}

/// What time and the worker do.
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

    fn send_fit(&mut self, context: &mut Context) {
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

    fn set_scripting(&mut self, scripting: Scripting) {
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
