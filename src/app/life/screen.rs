//! The Life screen: its owners, and the routing of commands and replies between them.

use std::cmp::Ordering;

use super::autosave::{Autosave, FieldState};
use super::camera::{Cell, Viewport};
use super::command::{Command, LibraryItem, Nudge, RowCommand, SnakeLength, Tool, ZoomStep};
use super::connection::{Connection, Stage};
use super::context::{Context, Errand, News};
use super::cursor::{self, Cursor};
use super::editor::{Editor, Ground, Origin, Pressed};
use super::exports::{self, Cut, Exports};
use super::field_key::FIELD_KEY_START;
use super::frames::{Frames, Scene};
use super::gestures::{Gesture, Gestures};
use super::ids::Id;
use super::kept::{KeptView, PATTERN_KEY_START};
use super::library::Library;
use super::opening::{self, Arrival, Opening};
use super::paint::{Picture, Style};
use super::playback::Playback;
use super::protocol::{
    Aim, Analysis, Edit, Finding, Jump, Landing, Problem, Purpose, Reply, Request, Scope, Source, Status, Stroke,
};
use super::shape::WantedGrid;
use super::study::Study;
use super::view::LifeView;
use super::viewpoint::Viewpoint;
use super::{keys, markup, words};
use crate::app::context::Effect;
use crate::app::requests::{Numbered, RequestId};
use crate::app::route::{self, Route};
use crate::app::screen::Screen;
use crate::app::stored::database::Reading;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::settings::{Home, ScreenName};
use crate::app::surround::{Markup, Tab};
use crate::app::ui::input::{Key, Phase, Pointer};
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::life::{Format, Note, Rect, Settled, Symmetry};

/// A field that is less high than this, in CSS pixels, is squeezed by a bottom sheet.
const SQUEEZED_HEIGHT: f64 = 400.0;

/// The Life screen.
#[derive(Default)]
pub struct LifeScreen {
    connection: Connection,
    viewpoint: Viewpoint,
    frames: Frames,
    playback: Playback,
    editor: Editor,
    gestures: Gestures,
    cursor: Cursor,
    autosave: Autosave,
    opening: Opening,
    exports: Exports,
    library: Library,
    study: Study,
}

impl Screen for LifeScreen {
    type Command = Command;
    type Errand = Errand;
    type News = News;
    type Id = Id;

    const NAME: ScreenName = ScreenName::Life;
    const HOME: Home = Home::Life;
    const MARKUP: Markup = markup::MARKUP;
    const RECORDS: &'static [&'static str] = &[FIELD_KEY_START, PATTERN_KEY_START, SET_ASIDE];
    const TABS: &'static [(Tab, Id)] = markup::TABS;

    fn new(context: &mut Context) -> Self {
        Self { autosave: Autosave::new(context), ..Self::default() }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        // A command that reads or changes the field should find there what the user sees on it.
        if !command.is_about_the_view() {
            if command != Command::TogglePlay {
                self.commit(Editor::take_stroke, context);
            }
            if !command.takes_lifted_cells() {
                self.place_lifted(context);
            }
        }
        let selection = self.editor.selection();
        match command {
            Command::TogglePlay if !self.playback.is_playing() => {
                self.connection.send(Request::Mark, context);
                self.playback.play(context.now());
            }
            Command::TogglePlay | Command::Stop => self.stop(context),
            Command::Step => {
                self.playback.pause();
                self.viewpoint.let_go();
                self.connection.send(Request::Mark, context);
                self.connection.send(Request::Step(0), context);
            }
            Command::Undo => {
                if !self.editor.drop_piece() {
                    self.jump(Jump::Undo, context);
                }
            }
            Command::Redo => self.jump(Jump::Redo, context),
            Command::Back => self.jump(Jump::Back, context),
            Command::Reset => self.jump(Jump::Reset, context),
            Command::Seek(stop) => self.jump(Jump::Seek(stop as u32), context),
            Command::GoTo(generation) => self.jump(Jump::Generation(generation), context),
            Command::SetSpeed(speed) => self.playback.set_speed(speed, context.now()),
            Command::Slower => self.playback.set_speed(self.playback.speed().saturating_sub(1), context.now()),
            Command::Faster => self.playback.set_speed(self.playback.speed() + 1, context.now()),
            Command::RestartWorker => self.connection.restart(context),

            Command::SetTool(tool) => self.editor.set_tool(tool),
            Command::Clear => {
                self.playback.pause();
                self.editor.reset();
                self.edit(Edit::Clear, context);
            }
            Command::Fill => {
                let status = self.connection.status();
                let in_view = if status.is_fitted { status.topology.grid() } else { self.viewpoint.visible() };
                self.edit(
                    Edit::Fill(selection.unwrap_or(in_view), self.editor.density(), context.entropy().number()),
                    context,
                );
            }
            Command::SetDensity(percent) => self.editor.set_density(percent),
            Command::SelectAll => {
                self.editor.set_tool(Tool::Select);
                self.connection.send(Request::SelectAll, context);
            }
            Command::Lift => {
                if let Some(area) = self.editor.lift() {
                    self.lift(area, context);
                }
            }
            Command::CopySelection => {
                if let Some(scope) = self.editor.subject() {
                    self.export(scope, Purpose::Copy(Format::Rle), context);
                }
            }
            Command::Cut => self.cut(context),
            Command::Delete => {
                if self.editor.lifted_from().is_some() {
                    self.editor.drop_piece();
                }
                self.commit(|editor| editor.selection().map(Edit::Erase), context);
            }
            Command::Paste => context.errand(Errand::Paste),
            Command::Turn(symmetry) => self.turn(symmetry, context),
            Command::Place => self.place(context),
            Command::Cancel => {
                if !self.editor.drop_piece() {
                    self.editor.reset();
                    self.cursor.put_away();
                }
            }
            Command::Nudge(nudge) => self.nudge(nudge, context),
            Command::ToggleCell => self.toggle_cell(context),

            Command::Zoom(ZoomStep::In) => self.viewpoint.zoom_near(self.cursor.keyboard(), 1.0),
            Command::Zoom(ZoomStep::Out) => self.viewpoint.zoom_near(self.cursor.keyboard(), -1.0),
            Command::Fit => self.viewpoint.fit(),
            Command::ToggleFollow => self.viewpoint.toggle_follow(),
            Command::ToggleFullScreen => context.errand(Errand::ToggleFullScreen),

            Command::SetRule(rule) if rule.trim().is_empty() => {}
            Command::SetRule(rule) => self.edit(Edit::Rule(rule), context),
            Command::SetGrid(WantedGrid::Fitted) => self.edit(Edit::FittedGrid, context),
            Command::SetGrid(WantedGrid::Fixed(topology)) => self.edit(Edit::Grid(topology), context),
            Command::SetGrid(WantedGrid::Invalid(why)) => words::report(Problem::Refused(why.into()), context),
            Command::EditAnyway(edit) => self.send_edit(Request::EditAnyway(edit), context),
            Command::Identify => self.analyse(Analysis::Identify, context),
            Command::Census => self.analyse(Analysis::Census, context),
            Command::Settle => self.analyse(Analysis::Settle, context),

            Command::Search(words) => self.library.search(&words, context.environment().locale),
            Command::SetShelf(shelf) => self.library.set_shelf(shelf),
            Command::Row(RowCommand::Stamp(item)) => self.open_item(&item, Landing::Piece, context),
            Command::Row(RowCommand::Open(item)) => self.open_item(&item, Landing::Field, context),
            Command::Row(RowCommand::Reopen(key)) => {
                if let Some(kept) = self.autosave.reopen(&key, context) {
                    self.open(Arrival::kept(kept), context);
                }
            }
            Command::Row(RowCommand::BeginRename(key)) => self.library.begin_rename(key, context),
            Command::Row(RowCommand::Delete(key)) => self.library.delete(key, context),
            Command::Rename(name) => self.library.rename(&name, context),
            Command::Undelete => self.library.undelete(context),
            Command::Save(name) => {
                if let Some(purpose) = self.library.begin_save(&name, self.viewpoint.camera(), context) {
                    self.export(selection.map_or(Scope::Field, Scope::Area), purpose, context);
                }
            }
            Command::MakeSnake(SnakeLength(Some(extra))) => {
                self.open(Arrival::new(Source::Snake(extra), Landing::Piece), context)
            }
            Command::MakeSnake(SnakeLength(None)) => context.warn(text!(
                "The snake's extra length is a whole number from 0 to 100,000.",
                "ヘビの追加の長さは0から100,000までの整数です。"
            )),

            Command::OpeningScene => self.open(Arrival::new(Source::OpeningScene, Landing::Field), context),
            Command::OpenPaste => self.open(Arrival::new(Source::Attachment, Landing::PastedField), context),
            Command::OpenAnyway => self.opening.insist(),
            Command::OpenText(text) => {
                self.open(Arrival::new(Source::Bytes(text.into_bytes().into()), Landing::FieldUnlessEmpty), context)
            }
            Command::ChooseFile => context.request(Effect::ChooseFile(Id::PatternFile.into())),
            Command::SetFormat(format) => self.exports.set_format(format),
            Command::Copy => self.export(Scope::Field, Purpose::Copy(self.exports.format()), context),
            Command::CopyAgain => self.exports.copy_again(context),
            Command::Download => self.export(Scope::Field, Purpose::Download(self.exports.format()), context),
            Command::DownloadAs(format) => self.export(Scope::Field, Purpose::Download(format), context),
            Command::DownloadPicture => context.errand(Errand::DownloadPicture),
            Command::Share => {
                // The link's box is shown only while the field is the one in the link.
                self.keep_still(context);
                self.export(Scope::Field, Purpose::Link(self.viewpoint.camera()), context);
            }
        }
    }

    fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        let Some(command) = keys::command(key, &self.editor, &self.cursor) else { return false };
        self.run(command, context);
        true
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) {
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

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Reply(reply) => self.receive(reply, context),
            News::WorkerDied => {
                self.connection.note_death(context);
                self.playback.pause();
                self.editor.drop_piece();
                self.frames.forget_request();
                self.autosave.forget_request();
                self.library.forget_request();
                self.exports.forget_revisions();
                self.study = Study::default();
            }
            News::Wheel(at, doublings) => self.viewpoint.zoom_about(at, doublings),
            News::Resize(viewport) => {
                // The side panel and a long notice should not change the world, only the view of it.
                let is_notice = context.has_notice() && viewport.width == self.viewpoint.viewport().width;
                if self.viewpoint.resize(viewport) && context.panel().is_none() && !is_notice {
                    self.send_fit(viewport, context);
                }
            }
            News::PageMayClose => self.autosave.hurry(),
            News::PageClosed => self.autosave.note_closing(self.connection.is_running().then(|| self.view()), context),
            News::PageReopened => self.autosave.note_reopening(context),
            News::FileAttached => self.open(Arrival::new(Source::Attachment, Landing::FieldUnlessEmpty), context),
            News::PasteAttached => self.open(Arrival::new(Source::Attachment, Landing::Paste), context),
            News::FileRefused(fault) => context.warn(fault.explain()),
            News::PasteRefused => context.warn(text!(
                "The browser refused the clipboard. Paste with the keyboard, or into the box under More, File.",
                "クリップボードを読めませんでした。キーボードで貼り付けるか、「その他」の「入出力」にある欄に貼り付けてください。"
            )),
        }
    }

    fn read_records(&mut self, reading: Reading, context: &mut Context) {
        if reading.start.starts_with(PATTERN_KEY_START) {
            return self.library.read(reading, context);
        }
        if reading.start.starts_with(SET_ASIDE) {
            return self.library.recover(reading, context);
        }
        let has_started = !matches!(self.connection.stage(), Stage::ReadingRecords | Stage::ReadyToStart);
        // The database has come back, after this tab had to start without it.
        if self.autosave.read(reading) && has_started {
            self.autosave.disown();
            let is_untouched = !self.opening.has_been_used() && !self.connection.status().can_undo;
            if let Some(kept) = self.autosave.field(context).filter(|_| is_untouched) {
                context.dismiss();
                self.open(Arrival::kept(kept), context);
            }
        }
        self.connection.note_records();
    }

    fn note_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        self.autosave.note_written(write, is_stored);
        self.library.note_written(write, is_stored, context);
    }

    fn note_copied(&mut self, is_copied: bool, context: &mut Context) {
        let Some(Cut { area, revision }) = self.exports.note_copied(is_copied, context) else { return };
        if self.editor.lifted_from() == Some(area) {
            self.editor.reset();
        }
        self.connection.send(Request::Cut(area, revision), context);
    }

    fn follow(&mut self, route: &Route, context: &mut Context) {
        if let Some(arrival) = Arrival::linked(route, context) {
            self.open(arrival, context);
        }
    }

    fn follow_settings(&mut self, context: &mut Context) {
        let automatic = if context.environment().is_phone { 256 } else { 1024 };
        self.connection.send(Request::Budget(context.settings().budget().mebibytes().unwrap_or(automatic)), context);
    }

    fn follow_storage(&mut self, _context: &mut Context) {}

    fn hide(&mut self, context: &mut Context) {
        self.commit(Editor::interrupt, context);
        self.gestures = Gestures::default();
        self.autosave.hurry();
    }

    /// Shows the frame that has arrived, and asks for the next frame and the next step.
    fn tick(&mut self, context: &mut Context) {
        let now = context.now();
        // Before the arrival, so that the intro's time starts once its first frame has been painted.
        self.playback.tick(self.frames.shown().is_some(), now);
        if let Some((frame, generation)) = self.frames.show_arrival() {
            self.connection.note_frame();
            self.study.note_population(&frame.population, generation);
            if generation != Ordering::Equal && self.playback.watch(frame.brightness, now) {
                context.tell(text!(
                    "Slowed down, because the field is flashing.",
                    "画面が点滅しているため、速度を落としました。"
                ));
            }
        }
        if !self.frames.is_awaiting() {
            self.viewpoint.ease_zoom(self.frames.shown(), context.environment().reduced_motion);
            self.frames.ask(&mut self.connection, &self.viewpoint, &self.editor, context);
        }
        // A step waits until the last one's frame has been asked for, so that none is skipped.
        let is_shown = self.frames.has_asked_for(self.connection.status().revision);
        if self.connection.is_idle()
            && is_shown
            && !self.editor.is_stroking()
            && let Some(exponent) = self.playback.next_step(now)
        {
            self.connection.send(Request::Step(exponent), context);
        }
    }

    fn keep_up(&mut self, context: &mut Context) {
        match self.connection.stage() {
            Stage::ReadyToStart if context.is_shown() && self.viewpoint.has_canvas() => self.start(context),
            Stage::Running => {
                if self.opening.send_waiting(&mut self.connection, context) {
                    self.playback.end_intro();
                }
                if context.panel() == Some(Tab::Library) {
                    self.library.want_thumbnails(&mut self.connection, context);
                }
                self.keep_field(context);
            }
            _ => {}
        }
        if self.playback.is_playing() && !self.gestures.is_pressed() && self.editor.piece().is_none() {
            self.viewpoint.let_go();
        }
        self.connection.watch_silence(self.frames.is_awaiting(), context);
    }

    fn wants_tick(&self, context: &Context) -> bool {
        let can_ask = !self.frames.is_awaiting() && (self.lacks_frame(context) || self.viewpoint.is_zooming());
        self.connection.is_running() && (self.playback.is_playing() || self.frames.has_arrival() || can_ask)
    }

    fn more_button(&self) -> Id {
        Id::LifeMore
    }

    fn show(&self, view: &mut View, context: &Context) {
        LifeView {
            connection: &self.connection,
            viewpoint: &self.viewpoint,
            frames: &self.frames,
            playback: &self.playback,
            editor: &self.editor,
            gestures: &self.gestures,
            cursor: &self.cursor,
            autosave: &self.autosave,
            library: &self.library,
            study: &self.study,
            exports: &self.exports,
        }
        .show(view, context);
    }
}

impl LifeScreen {
    /// What belongs on the canvas.
    pub fn picture(&self, context: &Context) -> Option<Picture<'_>> {
        let settings = context.settings();
        let style =
            Style { colouring: settings.colouring(), has_grid: settings.grid(), is_intro: self.playback.is_in_intro() };
        Some(Picture { id: self.frames.shown_id()?, frame: self.frames.shown()?, style })
    }

    fn lacks_frame(&self, context: &Context) -> bool {
        self.frames.lacks(Scene::wanted(&self.connection, &self.viewpoint, &self.editor, context))
    }

    fn stop(&mut self, context: &mut Context) {
        self.playback.pause();
        self.connection.send(Request::Stop, context);
    }

    /// Stops a field that is playing, and leaves any other work alone.
    fn keep_still(&mut self, context: &mut Context) {
        if self.playback.is_playing() {
            self.stop(context);
        }
    }

    fn grid(&self) -> Rect {
        self.connection.status().topology.grid()
    }

    fn jump(&mut self, jump: Jump, context: &mut Context) {
        self.playback.pause_after_jump();
        self.editor.drop_piece();
        self.viewpoint.let_go();
        if matches!(jump, Jump::Undo | Jump::Redo) {
            self.study.restart_graph();
        }
        context.retire_notice();
        self.connection.send(Request::Jump(jump), context);
    }

    fn edit(&mut self, edit: Edit, context: &mut Context) {
        if matches!(edit, Edit::Place(..)) {
            context.announce(text!("Placed.", "置きました。"));
        }
        self.send_edit(Request::Edit(edit), context);
    }

    fn send_edit(&mut self, request: Request, context: &mut Context) {
        self.playback.end_intro();
        context.retire_notice();
        self.connection.send(request, context);
        self.autosave.hurry();
    }

    fn export(&mut self, scope: Scope, purpose: Purpose, context: &mut Context) {
        self.connection.send(Request::Export(scope, purpose), context);
    }

    /// The cells go only once the clipboard has them.
    fn cut(&mut self, context: &mut Context) {
        let Some((scope, area)) = self.editor.subject().zip(self.editor.selection().or(self.editor.lifted_from()))
        else {
            return;
        };
        self.keep_still(context);
        let request = self.connection.send(Request::Export(scope, Purpose::Copy(Format::Rle)), context);
        self.exports.await_cut(request, area);
    }

    /// A selection floats while it is turned, so that it neither tears at an edge nor sweeps up its neighbours.
    fn turn(&mut self, symmetry: Symmetry, context: &mut Context) {
        if let Some(area) = self.editor.lift_to_turn() {
            self.lift(area, context);
        }
        let wraps = self.connection.status().topology.is_plain_torus();
        if self.editor.turn(symmetry, if wraps { Rect::ALL } else { self.grid() }) {
            self.connection.send(Request::TurnPiece(symmetry), context);
        }
    }

    fn place(&mut self, context: &mut Context) {
        let grid = self.grid();
        self.commit(|editor| editor.place(grid), context);
    }

    /// Cells that are being moved or turned go down where they are shown.
    fn place_lifted(&mut self, context: &mut Context) {
        if self.editor.lifted_from().is_some() {
            self.place(context);
        }
    }

    fn analyse(&mut self, analysis: Analysis, context: &mut Context) {
        self.stop(context);
        context.set_panel(Some(Tab::Study));
        self.study.analyse(analysis, &self.editor, &mut self.connection, context);
    }

    fn lift(&mut self, area: Rect, context: &mut Context) {
        self.stop(context);
        self.viewpoint.hold();
        self.connection.send(Request::Lift(area), context);
        context.focus(Id::Field);
    }

    fn begin_gesture(&mut self, cell: Cell, is_touch: bool, context: &mut Context) {
        // The last release may never have been heard.
        self.commit(Editor::interrupt, context);
        self.viewpoint.hold();
        let ground = match self.frames.shown().and_then(|frame| frame.is_live(cell)) {
            _ if self.viewpoint.camera().zoom() < 1.0 => Ground::Blurred,
            Some(true) => Ground::Live,
            _ => Ground::Dead,
        };
        match self.editor.press(cell, ground, is_touch) {
            Pressed::Stroke => self.playback.end_intro(),
            Pressed::Grab(area) => self.lift(area, context),
            Pressed::Drag => {}
            Pressed::Pan => self.gestures.pan_instead(),
            Pressed::TooFarOut => {
                context.tell(text!("Zoom in to draw single cells.", "セルを描くには拡大してください。"));
                self.gestures.pan_instead();
            }
        }
    }

    /// Asks the editor for an edit, and makes it if there is one.
    fn commit(&mut self, make: impl FnOnce(&mut Editor) -> Option<Edit>, context: &mut Context) {
        if let Some(edit) = make(&mut self.editor) {
            self.edit(edit, context);
        }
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
        let live = frame.is_live(cell) != Some(true);
        self.edit(Edit::Stroke(Stroke { cells: vec![cell], live }), context);
        context.announce(cursor::describe(cell, Some(live)));
    }

    fn open_item(&mut self, item: &LibraryItem, landing: Landing, context: &mut Context) {
        if let Some((source, camera)) = self.library.get(item, context.language()) {
            self.open(Arrival { source, landing, camera }, context);
        }
    }

    fn open(&mut self, arrival: Arrival, context: &mut Context) {
        self.commit(Editor::take_stroke, context);
        self.place_lifted(context);
        if self.connection.is_running() {
            context.retire_notice();
        }
        // A piece needs room to be aimed.
        if arrival.landing == Landing::Piece && 2.0 * self.viewpoint.viewport().middle().y < SQUEEZED_HEIGHT {
            context.set_panel(None);
        }
        self.opening.queue(arrival);
    }

    fn send_fit(&mut self, viewport: Viewport, context: &mut Context) {
        let (columns, rows) = viewport.torus();
        self.connection.send(Request::Fit(columns, rows), context);
    }

    /// Gives a new worker the field that was last kept, or else the opening scene.
    fn start(&mut self, context: &mut Context) {
        self.connection.start();
        self.follow_settings(context);
        self.send_fit(self.viewpoint.viewport(), context);
        let may_play = !context.environment().reduced_motion && !self.connection.has_just_died();
        let Some(kept) = self.autosave.field(context) else {
            if may_play {
                self.playback.play_intro();
            }
            return self.start_with_opening_scene(context);
        };
        let view = kept.view;
        let Arrival { source, camera, .. } = Arrival::kept(kept);
        self.viewpoint.begin(camera);
        if view.is_following {
            self.viewpoint.toggle_follow();
        }
        self.playback.set_speed(view.speed.into(), context.now());
        if view.is_playing && may_play {
            self.playback.play(context.now());
        }
        self.connection.send(Request::Open(source, Landing::First), context);
    }

    fn start_with_opening_scene(&mut self, context: &mut Context) {
        self.viewpoint.fit();
        self.connection.send(Request::Open(Source::OpeningScene, Landing::First), context);
    }

    fn view(&self) -> KeptView {
        KeptView {
            camera: self.viewpoint.camera(),
            is_framed: self.viewpoint.is_framed(),
            is_following: self.viewpoint.is_following(),
            is_playing: self.playback.is_playing(),
            speed: self.playback.speed() as u8,
        }
    }

    fn keep_field(&mut self, context: &mut Context) {
        let is_shown = context.is_shown();
        let is_moving = is_shown && self.playback.is_playing();
        // Copying a large field would hold up a long jump, the user's Cancel, or the frame that shows where it stopped.
        let awaits_frame = is_shown && (self.frames.is_awaiting() || self.lacks_frame(context));
        let would_hold_up = !is_moving && (self.connection.status().progress.is_some() || awaits_frame);
        let awaits_camera = is_shown && self.viewpoint.aim() == Aim::Fit;
        if self.autosave.is_urgent() || (!would_hold_up && !awaits_camera) {
            let state = FieldState { revision: self.connection.status().revision, view: self.view() };
            self.autosave.consider(state, is_moving, &mut self.connection, context);
        }
    }

    fn receive(&mut self, Numbered { id, message }: Numbered<Reply>, context: &mut Context) {
        self.connection.note_word(context);
        match message {
            Reply::Status(status) => self.note_status(id, status),
            Reply::Frame(frame) => self.frames.receive(Numbered { id, message: frame }, &mut self.viewpoint),
            Reply::Info(info) => self.connection.note_info(info),
            Reply::Opened(landing, anchor, notes) => {
                self.connection.note_opened(anchor);
                if landing != Landing::First {
                    self.show_opened(id, &notes, context);
                }
            }
            Reply::Holding(landing, size, notes) => self.show_held(landing, size, &notes, context),
            Reply::Selected(area) => self.editor.select(area),
            Reply::WasReset(place) => words::report_reset(place, context),
            Reply::Exported(Purpose::Link(_), result, revision) => {
                self.exports.copy_link(result.ok().map(serde_bytes::ByteBuf::into_vec), revision, context)
            }
            Reply::Exported(_, Err(error), _) => exports::report_failure(&error, context),
            Reply::Exported(Purpose::Save(..), Ok(record), _) => self.library.add(&record, context),
            Reply::Exported(Purpose::Copy(_), Ok(text), revision) => {
                self.exports.copy_text(id, &text, revision, context)
            }
            Reply::Exported(Purpose::Download(format), Ok(bytes), _) => {
                exports::download(bytes.into_vec(), format, &self.connection.info().name, context)
            }
            Reply::Kept(record) => self.autosave.receive(record.ok(), context),
            Reply::Retired(record) => self.autosave.retire(record, context),
            Reply::Found(finding, thumbnails, revision) => {
                if matches!(finding, Finding::Settled(Settled::After { .. })) {
                    self.viewpoint.fit_if_framed();
                }
                self.study.receive(id, (finding, thumbnails, revision), context);
            }
            Reply::Thumbnails(thumbnails) => self.library.receive_thumbnails(thumbnails),
            Reply::Problem(problem) => {
                match problem {
                    Problem::NotOpened(Landing::First, _) if self.autosave.set_aside(context) => {
                        self.start_with_opening_scene(context)
                    }
                    Problem::NotOpened(Landing::First, _) => self.connection.give_up(),
                    Problem::Stopped(_) => self.playback.pause(),
                    _ => {}
                }
                words::report(problem, context);
            }
        }
    }

    fn note_status(&mut self, handled: RequestId, status: Status) {
        if status.topology.grid() != self.grid() {
            self.viewpoint.fit_if_framed();
        }
        if let Some(by) = self.connection.note_status(handled, status) {
            self.viewpoint.shift(by);
            self.editor.shift(by);
            self.cursor.shift(by);
        }
    }

    fn show_opened(&mut self, request: RequestId, notes: &[Note], context: &mut Context) {
        self.playback.pause_after_jump();
        self.editor.reset();
        self.cursor.put_away();
        self.study = Study::default();
        self.viewpoint.begin(self.opening.finish(request));
        opening::report_opened(&self.connection.info().name, notes, context);
        // The field is kept from here on, so a reload should bring that back and not the link's pattern.
        context.set_fragment(route::fragment(ScreenName::Life, &[]));
    }

    /// Floats a piece that the worker now holds, at the cursor or in the middle of the view.
    fn show_held(&mut self, landing: Landing, (width, height): (i128, i128), notes: &[Note], context: &mut Context) {
        self.commit(Editor::take_stroke, context);
        self.viewpoint.hold();
        let (x, y) = self.cursor.keyboard().unwrap_or(self.viewpoint.middle_cell());
        let area = Rect::new(x - width / 2, y - height / 2, width, height);
        self.viewpoint.make_room_for(area);
        self.editor.float(area, if landing == Landing::Paste { Origin::Clipboard } else { Origin::Library });
        context.announce(text!(
            "Move it with the arrow keys, and press Enter to place it.",
            "矢印キーで動かし、Enterで置きます。"
        ));
        context.focus(Id::Field);
        opening::report_notes(notes, context);
    }
}
