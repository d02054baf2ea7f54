//! The Life screen: the workbench, and the routing between it and the owners that bring patterns in and take them out.

use super::autosave::Autosave;
use super::command::{Command, FieldCommand, LessonButton, LibraryItem, RowCommand, SnakeLength};
use super::connection::Stage;
use super::context::{Context, Errand, News};
use super::exhibits::{Exhibits, Wish};
use super::exports::{self, Cut, Exports};
use super::field_key::FIELD_KEY_START;
use super::graph::Graph;
use super::guide::Guide;
use super::guide_protocol::Answer;
use super::ids::Id;
use super::kept::PATTERN_KEY_START;
use super::kept_search::SEARCH_KEY_START;
use super::lab_protocol::{Analysis, Lane};
use super::lesson::Lesson;
use super::library::Library;
use super::opening::{self, Arrival, Opening, Show};
use super::paint::Picture;
use super::protocol::{Jump, Landing, Problem, Purpose, Reply, Request, Scope, Source, Swatch};
use super::rule_files::{RULE_KEY_START, RuleFiles};
use super::script::{PlacedLabel, Script, Scripting};
use super::searches::Searches;
use super::soups::Soups;
use super::study::Study;
use super::view::LifeView;
use super::workbench::Workbench;
use super::{keys, markup, snippets, why, words};
use crate::app::context::Effect;
use crate::app::requests::{Numbered, RequestId};
use crate::app::route::{self, Route};
use crate::app::screen::Screen;
use crate::app::stored::database::Reading;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::settings::{Home, ScreenName};
use crate::app::surround::{Markup, Tab};
use crate::app::ui::input::{Key, Pointer};
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::life::{Format, Omission};

/// A field that is less high than this, in CSS pixels, is squeezed by a bottom sheet.
const SQUEEZED_HEIGHT: f64 = 400.0;

/// The Life screen.
#[derive(Default)]
pub struct LifeScreen {
    bench: Workbench,
    autosave: Autosave,
    opening: Opening,
    exports: Exports,
    library: Library,
    rule_files: RuleFiles,
    study: Study,
    soups: Soups,
    searches: Searches,
    graph: Graph,
    guide: Guide,
    exhibits: Exhibits,
    lesson: Lesson,
}

impl Screen for LifeScreen {
    type Command = Command;
    type Errand = Errand;
    type News = News;
    type Id = Id;

    const NAME: ScreenName = ScreenName::Life;
    const HOME: Home = Home::Life;
    const MARKUP: Markup = markup::MARKUP;
    const LATER_MARKUP: Option<&'static str> = Some("life-later.html");
    const RECORDS: &'static [&'static str] =
        &[RULE_KEY_START, FIELD_KEY_START, PATTERN_KEY_START, SEARCH_KEY_START, SET_ASIDE];
    const TABS: &'static [(Tab, Id)] = markup::TABS;

    fn new(context: &mut Context) -> Self {
        Self { autosave: Autosave::new(context), ..Self::default() }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        // A command that reads or changes the field should find there what the user sees on it.
        if !command.is_about_the_view() {
            if command != Command::Field(FieldCommand::TogglePlay) {
                self.bench.commit_stroke(context);
            }
            if !command.takes_lifted_cells() {
                self.bench.place_lifted(context);
            }
        }
        let camera = self.bench.viewpoint().camera();
        match command {
            Command::Field(FieldCommand::Stop) => {
                self.study.cancel(context);
                self.exports.cancel_picture(context);
                self.bench.stop(context);
            }
            Command::Field(command) => self.bench.run(command, context),
            Command::CopySelection => {
                if let Some(scope) = self.bench.editor().subject() {
                    self.export(scope, Purpose::Copy(Format::Rle), context);
                }
            }
            Command::Cut => self.cut(context),
            Command::Paste => context.errand(Errand::Paste),
            Command::Identify => self.analyse(Analysis::Identify, context),
            Command::Census => self.analyse(Analysis::Census, context),
            Command::Settle => self.analyse(Analysis::Settle, context),
            Command::Row(RowCommand::ShowObjects(kind)) => self.study.toggle_marks(kind, &mut self.bench),
            Command::Row(RowCommand::OpenFound(text)) => {
                if context.panel() == Some(Tab::Study) {
                    self.study.expect_own_object();
                }
                self.open(Arrival::new(Source::Bytes(text.into_bytes().into()), Landing::Field), context)
            }

            Command::SearchSoups(form) => self.soups.start(form, &self.bench.connection().status().rule, context),
            Command::PauseSearch => self.soups.toggle_pause(context),
            Command::ExportSearch => self.soups.export(context),
            Command::Row(RowCommand::OpenSearch(key)) => {
                if let Some(search) = self.searches.get(&key) {
                    self.soups.open(search.clone(), context);
                    context.request(Effect::Reveal(Id::SearchBox.into()));
                }
            }
            Command::Row(RowCommand::DeleteSearch(key)) => {
                self.soups.close(&key, context);
                self.searches.delete(key, context);
            }
            Command::RestoreSearch => self.searches.restore(context),

            Command::Search(words) => self.library.search(&words, context.environment().locale),
            Command::SetShelf(shelf) => self.library.set_shelf(shelf),
            Command::Row(RowCommand::Stamp(item)) => self.open_item(&item, Landing::Piece, context),
            Command::Row(RowCommand::Open(item)) => self.open_item(&item, Landing::Field, context),
            Command::Row(RowCommand::Reopen(key)) => self.autosave.begin_reopen(key, context),
            Command::Row(RowCommand::BeginRename(key)) => self.library.begin_rename(key, context),
            Command::Row(RowCommand::Delete(key)) => self.library.delete(key, context),
            Command::Row(RowCommand::UseRule(name)) => self.bench.run(FieldCommand::SetRule(name), context),
            Command::Row(RowCommand::DeleteRule(name)) => self.rule_files.delete(&name, context),
            Command::Row(RowCommand::Pen(state)) => self.bench.take_pen(state),
            Command::RestoreRule => self.rule_files.restore(context),
            Command::Rename(name) => self.library.rename(&name, context),
            Command::Undelete => self.library.undelete(context),
            Command::Save(name) => {
                if let Some(purpose) = self.library.begin_save(&name, camera, context) {
                    self.export(self.bench.editor().selection().map_or(Scope::Field, Scope::Area), purpose, context);
                }
            }
            Command::MakeSnake(SnakeLength(Some(extra))) => {
                self.open(Arrival::new(Source::Snake(extra), Landing::Piece), context)
            }
            Command::MakeSnake(SnakeLength(None)) => context.warn(text!(
                "The snake's extra length is a whole number from 0 to 100,000.",
                "ヘビの追加の長さは0から100,000までの整数です。"
            )),

            Command::Learn => {
                context.request(Effect::KeepAddress);
                self.open_lesson(self.lesson.step_to_resume(), context);
            }
            Command::Lesson(button) => self.lesson.use_button(button, &mut self.guide, context),
            Command::Amaze => {
                if self.exhibits.caption().is_none() && !self.lesson.is_open() {
                    context.request(Effect::KeepAddress);
                }
                self.exhibits.ask(self.exhibits.next(), &mut self.guide, context);
            }
            Command::SwitchInput(input) => {
                if let Some(wish) = self.exhibits.switched(input) {
                    self.exhibits.ask(wish, &mut self.guide, context);
                }
            }
            Command::CopyExhibitLink => {
                if let Some(link) = self.exhibits.link(context) {
                    self.exports.copy_address(link, context);
                }
            }
            Command::CloseCaption => {
                self.exhibits.close_caption();
                context.focus(Id::Field);
            }
            Command::LeaveExhibits => {
                self.exhibits.leave();
                self.bench.jump(Jump::BeforeExhibits, context);
                context.focus(Id::Field);
            }
            Command::AskGuideAgain => {
                self.library.forget_failure();
                self.lesson.open_again(&mut self.guide, context);
                self.exhibits.ask_again(&mut self.guide, context);
            }

            Command::OpeningScene => self.open(Arrival::new(Source::OpeningScene, Landing::Field), context),
            Command::OpenPaste => self.open(Arrival::new(Source::Attachment, Landing::PastedField), context),
            Command::OpenAnyway => self.opening.insist(),
            Command::OpenText(text) => {
                self.open(Arrival::new(Source::Bytes(text.into_bytes().into()), Landing::FieldUnlessEmpty), context)
            }
            Command::ChooseFile => context.request(Effect::ChooseFile(Id::PatternFile.into())),
            Command::SetFormat(format) => self.exports.set_format(format),
            Command::Copy => self.export_field(Purpose::Copy(self.exports.format()), context),
            Command::CopyAgain => self.exports.copy_again(context),
            Command::Download => self.export_field(Purpose::Download(self.exports.format()), context),
            Command::DownloadAs(format) => self.export_field(Purpose::Download(format), context),
            Command::DownloadPicture => context.errand(Errand::DownloadPicture),
            Command::MakePicture(form) => {
                self.exports.begin_picture(form, self.bench.editor().selection(), self.bench.worker(), context)
            }
            Command::CopySnippet(snippet) => {
                context.errand(Errand::FindSite);
                self.export_field(Purpose::Snippet(snippet, snippets::attributes(&self.bench)), context)
            }
            Command::Share => {
                // The link's box is shown only while the field is the one in the link.
                self.bench.keep_still(context);
                self.export_field(Purpose::Link(camera), context);
            }
        }
    }

    fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        if self.lesson.is_open() {
            return self.lesson.press(key, &mut self.guide, context);
        }
        let Some(command) = keys::command(key, self.bench.editor(), self.bench.cursor()) else { return false };
        self.run(command, context);
        true
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) {
        self.bench.point(pointer, context);
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Reply(reply) => self.receive(reply, context),
            News::WorkerDied => {
                self.bench.note_death(context);
                self.rule_files.note_death();
                self.autosave.forget_request();
                self.exports.forget_revisions();
                self.exports.cancel_picture(context);
                self.study.forget(context);
            }
            News::Report(Lane::Study, report) => self.study.hear(report, &mut self.bench, context),
            News::Report(Lane::Pictures, report) => self.exports.hear_of_picture(report, context),
            News::Report(Lane::Search(worker), report) => self.soups.hear(worker, report, &mut self.searches, context),
            News::Site(address) => self.exports.note_site(address),
            News::Cores(cores) => self.soups.note_cores(cores),
            News::Answer(answer) => self.hear_guide(answer, context),
            News::GuideDied => {
                self.guide.note_death(context);
                self.library.note_guide_death();
                self.exhibits.note_death();
                self.lesson.note_death();
            }
            News::Browsed(name) => self.library.want_film(name, &mut self.guide, context),
            News::BoardPressed(share) => self.lesson.press_board(share, &mut self.guide, context),
            News::PointerLeft => self.bench.forget_pointer(),
            News::Wheel(at, doublings) => self.bench.turn_wheel(at, doublings),
            News::Resize(viewport) => self.bench.resize(viewport, self.exhibits.caption().is_some(), context),
            News::PageMayClose => self.autosave.hurry(),
            News::PageClosed => {
                let view = self.exhibits.view_behind().unwrap_or(self.bench.view());
                self.autosave.note_closing(self.bench.connection().is_running().then_some(view), context);
            }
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
        if reading.start.starts_with(RULE_KEY_START) {
            return self.rule_files.read(reading);
        }
        if reading.start.starts_with(SEARCH_KEY_START) {
            return self.searches.read(&reading, context);
        }
        if reading.start.starts_with(SET_ASIDE) {
            return self.library.recover(reading, context);
        }
        let connection = self.bench.connection();
        let has_started = !matches!(connection.stage(), Stage::ReadingRecords | Stage::ReadyToStart);
        let is_untouched = !self.opening.has_been_used() && !connection.status().can_undo;
        // If the database comes back only after the start, the user may have gone on without it.
        let missed = self.autosave.read(&reading, has_started, context).filter(|_| is_untouched);
        if let Some(kept) = self.autosave.finish_reopen(&reading, context).or(missed) {
            self.open(Arrival::kept(kept), context);
        }
        self.bench.worker().note_records();
    }

    fn note_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        self.autosave.note_written(write, is_stored, context);
        self.library.note_written(write, is_stored, context);
        self.rule_files.note_written(write, is_stored, context);
    }

    fn note_recovery(&mut self) {
        self.autosave.note_recovery();
    }

    fn note_copied(&mut self, is_copied: bool, context: &mut Context) {
        if let Some(Cut { area, revision }) = self.exports.note_copied(is_copied, context) {
            self.bench.cut(area, revision, context);
        }
    }

    fn follow(&mut self, route: &Route, context: &mut Context) {
        if let Some(step) = route.option("lesson") {
            return self.open_lesson(step, context);
        }
        self.lesson.leave();
        if let Some(arrival) = Arrival::linked(route, context) {
            self.open(arrival, context);
        } else if let Some(address) = route.option("pattern") {
            let wish = Wish { may_play: !context.environment().reduced_motion, ..Wish::to_run(Some(address)) };
            self.exhibits.ask(wish, &mut self.guide, context);
        } else if self.exhibits.view_behind().is_some() {
            self.run(Command::LeaveExhibits, context);
        }
    }

    fn follow_settings(&mut self, context: &mut Context) {
        self.bench.send_budget(context);
    }

    fn follow_storage(&mut self, _context: &mut Context) {}

    fn hide(&mut self, context: &mut Context) {
        self.bench.release_pointers(context);
        self.autosave.hurry();
    }

    fn tick(&mut self, context: &mut Context) {
        self.bench.tick(context, |frame| self.graph.note(frame));
        self.lesson.tick(&mut self.guide, context);
    }

    fn keep_up(&mut self, context: &mut Context) {
        self.bench.suspend(self.lesson.is_open());
        self.exhibits.keep_up(self.bench.playback().is_moving(), context);
        match self.bench.connection().stage() {
            Stage::ReadyToStart if context.is_shown() && self.bench.viewpoint().has_canvas() => self.start(context),
            Stage::Running => {
                self.rule_files.keep_up(self.bench.worker(), context);
                if self.opening.send_waiting(self.bench.worker(), context) {
                    self.bench.expect_pattern();
                }
                if context.panel() == Some(Tab::Study) && self.bench.is_at_rest(context) {
                    self.graph.fill_gaps(self.bench.worker(), context);
                }
                if self.exhibits.view_behind().is_none() {
                    self.autosave.keep_up(&mut self.bench, context);
                }
            }
            _ => {}
        }
        if context.panel() == Some(Tab::Library) {
            self.library.want_cards(&mut self.guide, context);
        } else {
            self.library.forget_failure();
        }
        if context.panel() == Some(Tab::Soups)
            && self.soups.is_unused()
            && let Some(latest) = self.searches.latest()
        {
            self.soups.open(latest.clone(), context);
        }
        self.soups.keep_up(context);
        self.bench.keep_up(context);
    }

    fn wants_tick(&self, context: &Context) -> bool {
        self.bench.wants_tick(context) || self.lesson.wants_tick()
    }

    fn needs_later_markup(&self, context: &Context) -> bool {
        context.panel().is_some_and(|tab| tab != Tab::Library) || self.bench.editor().is_building()
    }

    fn more_button(&self) -> Id {
        Id::LifeMore
    }

    fn show(&self, view: &mut View, context: &Context) {
        LifeView {
            connection: self.bench.connection(),
            viewpoint: self.bench.viewpoint(),
            frames: self.bench.frames(),
            playback: self.bench.playback(),
            editor: self.bench.editor(),
            filling: self.bench.filling(),
            scripting: self.bench.scripting(),
            gestures: self.bench.gestures(),
            cursor: self.bench.cursor(),
            autosave: &self.autosave,
            library: &self.library,
            commissions: [self.study.commission(), self.exports.picture()],
            graph: &self.graph,
            exports: &self.exports,
            rule_files: &self.rule_files,
            is_consulting: self.library.is_awaiting() || self.exhibits.is_awaiting() || self.lesson.is_awaiting(),
        }
        .show(view, context);
        match context.panel() {
            Some(Tab::Study) => self.study.show_finding(&self.bench, view),
            Some(Tab::Soups) => {
                self.soups.show(&self.bench.connection().status().rule, view);
                self.searches.show(self.soups.is_open(), view);
            }
            _ => {}
        }
        self.study.show_marks(&self.bench, view);
        why::show(&self.bench, view);
        self.exhibits.show(&self.bench, view);
        self.lesson.show(view);
    }
}

impl LifeScreen {
    /// What belongs on the canvas.
    pub fn picture(&self, context: &Context) -> Option<Picture<'_>> {
        self.bench.picture(context)
    }

    /// What belongs over it.
    pub fn labels(&self) -> Vec<PlacedLabel<'_>> {
        self.bench.frames().shown().map(|frame| self.bench.scripting().labels(frame)).unwrap_or_default()
    }

    /// The states that can be drawn, from 1, and the one that is.
    pub fn palette(&self) -> (&[Swatch], u8) {
        (&self.bench.connection().rule().swatches, self.bench.editor().pen())
    }

    /// Gives a new worker the field that was last kept, or else the opening scene.
    fn start(&mut self, context: &mut Context) {
        let kept = self.autosave.field().map(|kept| {
            let view = kept.view;
            let Arrival { source, camera, .. } = Arrival::kept(kept);
            (source, camera, view)
        });
        self.bench.start(kept, context);
    }

    fn export(&mut self, scope: Scope, purpose: Purpose, context: &mut Context) -> Option<RequestId> {
        self.bench.worker().send(Request::Export(scope, purpose), context)
    }

    /// The cells go only once the clipboard has them.
    fn cut(&mut self, context: &mut Context) {
        let Some((scope, area)) = self.bench.editor().subject().zip(self.bench.editor().subject_area()) else { return };
        self.bench.keep_still(context);
        let request = self.export(scope, Purpose::Copy(Format::Rle), context);
        self.exports.await_cut(request, area);
    }

    fn export_field(&mut self, purpose: Purpose, context: &mut Context) {
        self.export(Scope::Field, purpose, context);
    }

    fn analyse(&mut self, analysis: Analysis, context: &mut Context) {
        self.bench.stop(context);
        context.set_panel(Some(Tab::Study));
        self.study.analyse(analysis, &mut self.bench, context);
    }

    fn open_item(&mut self, item: &LibraryItem, landing: Landing, context: &mut Context) {
        match item {
            LibraryItem::BuiltIn(address) => {
                self.exhibits.ask(Wish { landing, ..Wish::to_run(Some(address.clone())) }, &mut self.guide, context)
            }
            LibraryItem::Saved(key) => {
                if let Some((source, camera)) = self.library.get(key) {
                    self.open(Arrival { camera: Some(camera), ..Arrival::new(source, landing) }, context);
                }
            }
        }
    }

    fn open_lesson(&mut self, step: String, context: &mut Context) {
        self.bench.release_pointers(context);
        self.exhibits.forget_request();
        self.lesson.open(step, &mut self.guide, context);
    }

    fn hear_guide(&mut self, Numbered { id, message }: Numbered<Answer>, context: &mut Context) {
        self.guide.note_answer(context);
        match message {
            Answer::Cards(cards) => self.library.receive_cards(cards),
            Answer::Film(name, Some(film)) => context.errand(Errand::ShowFilm(name, film)),
            Answer::Film(_, None) => {}
            Answer::Exhibit(answer) => {
                if let Some(arrival) = self.exhibits.receive(id, answer, context) {
                    self.open(arrival, context);
                }
            }
            Answer::Lesson(page) => self.lesson.receive(id, page, context),
        }
    }

    fn open(&mut self, arrival: Arrival, context: &mut Context) {
        self.bench.commit_stroke(context);
        self.bench.place_lifted(context);
        self.exhibits.forget_request();
        if self.lesson.is_open() {
            self.lesson.use_button(LessonButton::Leave, &mut self.guide, context);
        }
        if self.bench.connection().is_running() {
            context.retire_notice();
        }
        // A piece needs room to be aimed, and the gallery leaves a phone little of the field.
        let is_squeezed = 2.0 * self.bench.viewpoint().viewport().middle().y < SQUEEZED_HEIGHT;
        let needs_room = arrival.landing == Landing::Piece || context.panel() == Some(Tab::Library);
        if (is_squeezed && needs_room) || arrival.show.as_ref().is_some_and(Show::is_showpiece) {
            context.set_panel(None);
        }
        self.opening.queue(arrival);
    }

    fn receive(&mut self, Numbered { id, message }: Numbered<Reply>, context: &mut Context) {
        self.bench.worker().note_word(context);
        match message {
            Reply::Status(status) => {
                self.study.note_revision(status.revision, context);
                self.bench.note_status(id, status);
                self.exhibits.note_status(&mut self.bench, context);
            }
            Reply::Frame(frame) => self.bench.note_frame(Numbered { id, message: frame }),
            Reply::Info(info) => {
                self.bench.note_info(info);
                self.exhibits.note_replacement(&mut self.bench);
            }
            Reply::Rule(rule) => self.bench.note_rule(rule),
            Reply::RuleFile { name, record, is_given } => self.rule_files.add(name, record, is_given, context),
            Reply::Opened(landing, anchor, bounds, notes) => {
                self.bench.worker().note_opened(anchor);
                self.bench.take_script(bounds);
                if landing != Landing::First {
                    self.show_opened(id, &notes, context);
                }
            }
            Reply::Holding(landing, size, comments, notes) => {
                self.bench.float_held(landing, size, context);
                opening::report_losses(&notes, &Scripting::new(Script::read(&comments), None), context);
            }
            Reply::Selected(area) => self.bench.note_selection(area),
            Reply::Outlined(outline) => self.bench.note_outline(id, outline),
            Reply::WasReset(place) => words::report_reset(place, context),
            Reply::Exported(Purpose::Link(_), result, revision) => {
                self.exports.copy_link(result.ok().map(serde_bytes::ByteBuf::into_vec), revision, context)
            }
            Reply::Exported(Purpose::Specimen, specimen, revision) => {
                if self.study.commission().awaits_specimen(id) {
                    self.study.take_specimen(specimen, revision, context);
                } else if self.exports.picture().awaits_specimen(id) {
                    self.exports.take_specimen(specimen, context);
                }
            }
            Reply::Exported(_, Err(error), _) => exports::report_failure(&error, context),
            Reply::Exported(Purpose::Snippet(snippet, attributes), Ok(rle), _) => {
                self.exports.copy_snippet(snippet, &attributes, &rle, context)
            }
            Reply::Exported(Purpose::Save(..), Ok(record), _) => self.library.add(&record, context),
            Reply::Exported(Purpose::Copy(_), Ok(text), revision) => {
                self.exports.copy_text(id, &text, revision, context)
            }
            Reply::Exported(Purpose::Download(format), Ok(bytes), _) => {
                exports::download(bytes.into_vec(), format.extension(), &self.bench.connection().info().name, context)
            }
            Reply::Kept(record) => self.autosave.receive(record.ok(), context),
            Reply::Retired(record) => self.autosave.retire(record, context),
            Reply::Skipped(revision) => {
                self.bench.note_settled();
                self.study.note_skipped(id, revision);
            }
            Reply::Traced(samples, revision) if revision == self.bench.connection().status().revision => {
                self.graph.note_trace(&samples)
            }
            Reply::Traced(..) => {}
            Reply::Problem(problem) => {
                match problem {
                    Problem::NotOpened(Landing::First, _) | Problem::Flawed(Some(Landing::First), _) => {
                        if self.autosave.give_up_field() { self.start(context) } else { self.bench.worker().give_up() }
                    }
                    Problem::Stopped(_) => self.bench.note_stopped(),
                    _ => {}
                }
                words::report(problem, context);
            }
        }
    }

    fn show_opened(&mut self, request: RequestId, notes: &[Omission], context: &mut Context) {
        self.study.note_opened(context);
        // The field is kept from here on, so a reload should bring that back and not the link's pattern.
        context.set_fragment(route::fragment(ScreenName::Life, &[]));
        match self.opening.finish(request) {
            // Its caption names it, and has the way back.
            Some(Arrival { show: Some(show), .. }) => self.exhibits.begin(show, &mut self.bench, context),
            arrival => {
                opening::report_opened(&self.bench.connection().info().name, notes, self.bench.scripting(), context);
                let camera = arrival.and_then(|arrival| arrival.camera);
                self.bench.begin_field(camera);
                self.bench.begin_script(camera.is_some(), context);
            }
        }
    }
}
