//! Routes the user's commands and gestures to the workbench's owners.

use super::Workbench;
use crate::app::life::camera::{Cell, Viewport};
use crate::app::life::command::{Command, FieldCommand, GhostReach, Nudge, Tool, ZoomStep};
use crate::app::life::context::{Context, Errand};
use crate::app::life::cursor;
use crate::app::life::editor::{Editor, Ground, Pressed};
use crate::app::life::gestures::{Gesture, Gestures};
use crate::app::life::ids::Id;
use crate::app::life::protocol::{self, Edit, Jump, Manner, Request, Stock, Stroke};
use crate::app::life::script::Scripting;
use crate::app::life::shape::WantedGrid;
use crate::app::ui::input::{Phase, Point, Pointer};
use crate::app::ui::text::text;
use crate::life::{Rect, Symmetry};

/// Counted from its middle.
const GLIDER: [Cell; 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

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
    pub(super) fn commit(&mut self, make: impl FnOnce(&mut Editor) -> Option<Edit>, context: &mut Context) {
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
