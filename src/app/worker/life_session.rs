//! One screen's part of a Life worker. Requests are quick; long work goes on in slices between them.

use std::collections::VecDeque;
use std::rc::Rc;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::field::{Field, PackedField};
use super::jobs::{Job, Outcome};
use super::keeping::Incoming;
use super::rule_shelf::RuleShelf;
use super::waiting::{Unread, Waiting, Wish};
use super::{flaw_words, rule_card, scene};
use crate::app::life::camera::Camera;
use crate::app::life::kept::{KeptView, Nature, Worth};
use crate::app::life::protocol::{Edit, Landing, Problem, Purpose, Reply, Request, Source, Status};
use crate::app::requests::{Numbered, RequestId};
use crate::life::{
    Content, Error, HAS_FAMILIES, Info, Omission, OpenOptions, ReadOptions, Refusal, Rule, RuleFiles, Topology, library,
};

/// A session with no work in hand, on its way to the worker with the rule families.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    field: PackedField,
    shelf: RuleShelf,
    waiting: Waiting,
    attachment: Rc<Unread>,
    camera: Camera,
    handled: RequestId,
}

/// A field, and the jobs that have been asked for.
pub struct LifeSession {
    field: Field,
    jobs: VecDeque<Numbered<Job>>,
    /// Saves and specimens go on beside other work, show no progress, and are never cancelled.
    saves: VecDeque<Numbered<Job>>,
    shelf: RuleShelf,
    waiting: Waiting,
    attachment: Rc<Unread>,
    decode_legacy: fn(&[u8]) -> Option<String>,
    /// Of the latest frame, for a field that is replaced before the page can say how to keep it.
    camera: Camera,
    /// The latest request, frames apart.
    handled: RequestId,
    told_info: Info,
    told_rule: Rule,
    told_revision: u32,
    replies: Vec<Numbered<Reply>>,
}

impl LifeSession {
    /// An empty field. `decode_legacy` is as in [`ReadOptions`].
    pub fn new(decode_legacy: fn(&[u8]) -> Option<String>) -> Self {
        Self {
            field: Field::default(),
            jobs: VecDeque::new(),
            saves: VecDeque::new(),
            shelf: RuleShelf::default(),
            waiting: Waiting::default(),
            attachment: Rc::new(Unread::Text(Default::default(), Nature::OPENED)),
            decode_legacy,
            camera: Camera::default(),
            handled: RequestId::default(),
            told_info: Info::default(),
            told_rule: Rule::default(),
            told_revision: 0,
            replies: Vec::new(),
        }
    }

    /// Takes the bytes that [`Source::Attachment`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = Rc::new(Unread::Text(bytes.into(), Nature::OPENED));
    }

    /// Whether something that was asked for waits for the worker with the rule families.
    pub fn wants_families(&self) -> bool {
        self.waiting.wants_families()
    }

    /// That worker could not be loaded.
    pub fn go_without_families(&mut self) {
        for Numbered { id, message } in self.waiting.take_for_families() {
            self.reply(id, Reply::Problem(flaw_words::problem(Refusal::NeedsFamilies, message.landing())));
        }
        self.report();
    }

    /// It must have no [work](Self::has_work), and no state above 1 in its history.
    pub fn hand_over(self) -> Handover {
        let Self { field, shelf, waiting, attachment, camera, handled, .. } = self;
        Handover { field: field.pack(), shelf, waiting, attachment, camera, handled }
    }

    /// Goes on from another worker's session, and starts on what that could not do.
    pub fn take_over(handover: Handover, decode_legacy: fn(&[u8]) -> Option<String>) -> Result<Self, Error> {
        let Handover { field, shelf, waiting, attachment, camera, handled } = handover;
        let field = Field::unpack(field)?;
        let told_info = field.life().info().clone();
        let mut session =
            Self { field, shelf, waiting, attachment, camera, handled, told_info, ..Self::new(decode_legacy) };
        session.waiting.take_for_families().into_iter().for_each(|wish| session.grant(wish));
        session.queue_retired();
        session.report();
        Ok(session)
    }

    /// The replies so far.
    pub fn take_replies(&mut self) -> Vec<Numbered<Reply>> {
        std::mem::take(&mut self.replies)
    }

    /// Whether [`work`](Self::work) has anything to do.
    pub fn has_work(&self) -> bool {
        self.field.is_running() || !self.jobs.is_empty() || !self.saves.is_empty()
    }

    /// Carries out a request, or starts the long work that it asks for.
    pub fn handle(&mut self, Numbered { id, message }: Numbered<Request>) {
        match message {
            Request::Draw(shot) => {
                let frame = self.field.frame(&shot);
                self.camera = frame.camera;
                self.reply(id, Reply::Frame(Box::new(frame)));
                // Drawing may have ended the run.
                if self.field.revision() != self.told_revision {
                    self.report();
                }
                return;
            }
            Request::Budget(mebibytes) => self.field.set_budget(mebibytes),
            Request::Fit(columns, rows, is_playing) => self.field.set_fit((columns, rows), is_playing),
            Request::RuleFiles(records) => self.shelf = RuleShelf::new(records),
            Request::Open(source, landing) => self.open(id, source, landing),
            Request::Edit(edit, manner) => self.grant(Numbered { id, message: Wish::Edit(edit, manner) }),
            Request::Cut(area, revision) if revision == self.field.revision() => self.field.erase(area),
            Request::Cut(..) => {}
            Request::Lift(area) => self.field.lift(area),
            Request::TurnPiece(symmetry) => {
                self.field.turn_piece(symmetry);
                self.tell_outline(id);
            }
            Request::StepPiece(phase, corner) => {
                self.field.step_piece(phase, corner);
                self.tell_outline(id);
            }
            Request::Select(area) => {
                let shrunk = self.field.shrunk(area);
                self.reply(id, Reply::Selected(shrunk));
            }
            Request::Mark => self.field.mark(),
            Request::Step(exponent) => self.field.step(BigUint::from(1u8) << exponent),
            Request::Advance(generations) => self.field.step(generations.into()),
            Request::Jump(jump) => self.field.jump(&jump),
            Request::Stop => {
                self.field.stop_run();
                self.waiting.cancel();
                self.jobs.retain(|job| !job.message.is_cancellable());
            }
            Request::Export(scope, purpose) => {
                let is_quiet = matches!(purpose, Purpose::Save(..) | Purpose::Specimen);
                let queue = if is_quiet { &mut self.saves } else { &mut self.jobs };
                let copy = self.field.fork(scope);
                queue.push_back(Numbered { id, message: Job::write(copy, purpose, self.field.revision()) });
            }
            Request::Keep(view) => self.saves.push_back(Numbered { id, message: Job::keep(self.field.keep(), view) }),
            Request::SkipTo(later, revision) => {
                let read = ReadOptions { budget: self.field.life().budget(), decode_legacy: self.decode_legacy };
                let options = OpenOptions { read, rule_files: Default::default(), keep_history: true };
                self.jobs.push_back(Numbered { id, message: Job::skip(later, options, revision) });
            }
            Request::Trace => {
                let start = self.field.fork_landmark();
                let job = Job::trace(start, self.field.life().generation().clone(), self.field.revision());
                self.jobs.push_back(Numbered { id, message: job });
            }
        }
        self.handled = id;
        self.queue_retired();
        // Most steps are done in their first slice, and then the page hears of them only once.
        if !self.work() {
            self.report();
        }
    }

    /// Does one slice of work. Returns whether that finished something, and so reported.
    pub fn work(&mut self) -> bool {
        self.drop_stale_jobs();
        let has_run_ended = self.jobs.is_empty() && self.field.advance();
        let finished = [poll_first(&mut self.saves), poll_first(&mut self.jobs)];
        let has_news = has_run_ended || finished.iter().any(Option::is_some);
        for outcome in finished.into_iter().flatten() {
            self.finish(outcome);
        }
        if has_news {
            self.report();
        }
        has_news
    }

    /// Reports on long work. With `shows_field`, the page then asks for a frame of how far a run has come.
    pub fn report_progress(&mut self, shows_field: bool) {
        if shows_field && self.jobs.is_empty() {
            self.field.show_progress();
        }
        self.report();
    }

    /// Tells the page how things stand.
    fn report(&mut self) {
        self.drop_stale_jobs();
        self.tell_changes();
        let status = self.field.status();
        let progress = self.jobs.front().map(|job| job.message.progress()).or(status.progress);
        let progress = progress.or(self.wants_families().then_some(0.0));
        self.told_revision = status.revision;
        self.reply(self.handled, Reply::Status(Status { progress, ..status }));
        for remark in self.field.take_remarks() {
            self.reply(self.handled, remark);
        }
    }

    /// In their turn among the saves, so that the page hears of an old field before it does of the next.
    fn queue_retired(&mut self) {
        for field in self.field.take_retired() {
            self.saves
                .push_back(Numbered { id: self.handled, message: Job::retire(field, KeptView::still(self.camera)) });
        }
    }

    fn tell_changes(&mut self) {
        for problem in self.field.take_problems() {
            self.reply(self.handled, Reply::Problem(problem));
        }
        if *self.field.life().info() != self.told_info {
            self.told_info = self.field.life().info().clone();
            self.reply(self.handled, Reply::Info(self.told_info.clone()));
        }
        if HAS_FAMILIES && *self.field.life().rule() != self.told_rule {
            self.told_rule = self.field.life().rule().clone();
            self.reply(self.handled, Reply::Rule(rule_card::card(&self.told_rule)));
        }
    }

    fn tell_outline(&mut self, id: RequestId) {
        if let Some(outline) = self.field.outline() {
            self.reply(id, Reply::Outlined(outline));
        }
    }

    fn reply(&mut self, id: RequestId, message: Reply) {
        self.replies.push(Numbered { id, message });
    }

    fn drop_stale_jobs(&mut self) {
        self.jobs.retain(|job| job.message.holds_at(self.field.revision()));
    }

    fn open(&mut self, id: RequestId, source: Source, landing: Landing) {
        let mut make = |life, nature| self.jobs.push_back(Numbered { id, message: Job::made(life, nature, landing) });
        let unread = match source {
            Source::Snake(extra) => return make(library::snake(extra), Nature::OPENED),
            Source::OpeningScene => return make(scene::lay(self.field.fitted_torus()), scene::NATURE),
            Source::Attachment => Rc::clone(&self.attachment),
            Source::Bytes(bytes) => Rc::new(Unread::Text(bytes, Nature::OPENED)),
            Source::Exhibit(bytes) => Rc::new(Unread::Text(bytes, Nature { worth: Worth::Spare, is_fitted: false })),
            Source::Kept(cells, name) => Rc::new(Unread::Kept(*cells, name)),
        };
        self.grant(Numbered { id, message: Wish::Open(unread, landing) });
    }

    /// Makes an edit, or starts to read a pattern.
    fn grant(&mut self, wish: Numbered<Wish>) {
        match &wish.message {
            // The last to be asked for must be the last to open.
            Wish::Open(..) if self.wants_families() => self.waiting.await_families(wish),
            Wish::Open(unread, landing) => {
                let life = self.field.life();
                // A record carries its own rule file.
                let rule_files = if let Unread::Text(..) = **unread { self.shelf.files() } else { Default::default() };
                let read = ReadOptions { budget: life.budget(), decode_legacy: self.decode_legacy };
                let is_pasted = matches!(landing, Landing::Paste | Landing::PastedField);
                let rule = if is_pasted { life.rule().with_topology(Topology::default()) } else { Rule::default() };
                let job =
                    Job::read(Rc::clone(unread), rule, OpenOptions { read, rule_files, keep_history: true }, *landing);
                self.jobs.push_back(Numbered { id: wish.id, message: job });
            }
            Wish::Edit(edit, manner) => {
                if let Edit::Rule(_) = edit {
                    self.waiting.forget_rule();
                }
                if let Err(refusal) = self.field.edit(edit, *manner, &self.shelf) {
                    self.refuse(wish, refusal);
                }
            }
        }
    }

    /// Says why not, or waits for what is lacking.
    fn refuse(&mut self, wish: Numbered<Wish>, refusal: Refusal) {
        if refusal == Refusal::NeedsFamilies {
            // The handover waits until there is no work in hand.
            self.field.stop_run();
            return self.waiting.await_families(wish);
        }
        self.reply(wish.id, Reply::Problem(flaw_words::problem(refusal.clone(), wish.message.landing())));
        if let Some(rule) = refusal.missing_rule() {
            self.waiting.await_file(rule, wish);
        }
    }

    fn finish(&mut self, Numbered { id, message }: Numbered<Outcome>) {
        let replies = match message {
            Outcome::Read(Some(unread), landing, Err(refusal)) => {
                return self.refuse(Numbered { id, message: Wish::Open(unread, landing) }, refusal);
            }
            Outcome::Read(None, landing, Err(refusal)) => {
                vec![Reply::Problem(flaw_words::problem(refusal, Some(landing)))]
            }
            Outcome::Read(.., Ok(Content::Rules(rules))) if HAS_FAMILIES => self.shelve(&rules),
            Outcome::Read(.., Ok(Content::Rules(_))) => Vec::new(),
            Outcome::Read(_, landing, Ok(Content::Pattern(pattern, omissions))) => {
                let file =
                    if pattern.is_from_record() { None } else { self.shelf.take_if_new(pattern.present().rule()) };
                let landed = self.land(&pattern, landing, omissions);
                [landed.unwrap_or_else(|error| Reply::Problem(Problem::NotOpened(landing, error)))]
                    .into_iter()
                    .chain(file)
                    .collect()
            }
            Outcome::Later(Ok(later)) => match self.field.skip_to(&later) {
                Ok(()) => vec![Reply::Skipped(self.field.revision())],
                Err(error) => vec![Reply::Problem(Problem::Refused(error))],
            },
            Outcome::Later(Err(refusal)) => vec![Reply::Problem(flaw_words::problem(refusal, None))],
            Outcome::Written(reply, warning) => [*reply].into_iter().chain(warning.map(Reply::Problem)).collect(),
        };
        self.queue_retired();
        // The page words its notice with the new field's name.
        self.tell_changes();
        replies.into_iter().for_each(|reply| self.reply(id, reply));
    }

    /// Takes rule files that came on their own, and goes on with whatever waited for them.
    fn shelve(&mut self, files: &RuleFiles) -> Vec<Reply> {
        let replies = files.texts().map(|(name, text)| self.shelf.take(name, text, true)).collect();
        // A pattern that is next in line was to be read with the files as they were.
        for Numbered { id, message: job } in std::mem::take(&mut self.jobs) {
            match job.reading() {
                Some((unread, landing)) => self.grant(Numbered { id, message: Wish::Open(unread, landing) }),
                None => self.jobs.push_back(Numbered { id, message: job }),
            }
        }
        if let Some(wish) = files.names().find_map(|name| self.waiting.take_for_file(name)) {
            self.grant(wish);
        }
        replies
    }

    /// Makes a pattern the field or the held piece.
    fn land(&mut self, pattern: &Incoming, landing: Landing, notes: Vec<Omission>) -> Result<Reply, Error> {
        let present = pattern.present();
        if present.is_empty() && !matches!(landing, Landing::Field | Landing::First) {
            return Ok(Reply::Problem(Problem::NoCells(landing)));
        }
        if landing == Landing::Piece || (landing == Landing::Paste && self.field.has_room_for(present)) {
            return Ok(Reply::Holding(
                landing,
                self.field.hold_pattern(present)?,
                present.info().comments.clone(),
                notes,
            ));
        }
        self.field.replace(pattern, landing)?;
        self.waiting.forget_file();
        let grid = present.rule().topology().grid();
        Ok(Reply::Opened(
            landing,
            pattern.nature().is_fitted.then_some((grid.left, grid.top)),
            pattern.first_bounds(),
            notes,
        ))
    }
}

/// Does one slice of the first job, and takes it off the queue if that finishes it.
fn poll_first(queue: &mut VecDeque<Numbered<Job>>) -> Option<Numbered<Outcome>> {
    let message = queue.front_mut()?.message.poll()?;
    Some(Numbered { id: queue.pop_front()?.id, message })
}
