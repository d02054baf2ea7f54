//! One screen's part of a Life worker. Requests are quick; long work goes on in slices between them.

use std::collections::VecDeque;
use std::rc::Rc;

use num_bigint::BigUint;

use super::field::Field;
use super::jobs::{Job, JobOutcome, UnreadPattern};
use super::protocol::{
    Edit, EditMode, ExportTarget, FieldStatus, LifeRequest, LifeResponse, OpenTarget, PatternSource, Problem,
};
use super::reading::Decoder;
use super::records::LoadedField;
use super::stored_rules::RuleStore;
use super::{opening_scene, reading, rule_card};
use crate::app::life::canvas::camera::Camera;
use crate::app::life::storage::format::{FieldTraits, Retention, StoredView};
use crate::app::shell::workers::{Numbered, RequestId};
use crate::life::{Content, Error, Info, Note, Rule, RuleFiles, Topology, library};

/// A request that can be refused for want of a rule file, and is then made again when that file comes.
enum Retryable {
    Open(Rc<UnreadPattern>, OpenTarget),
    Edit(Edit, EditMode),
}

/// A field, and the jobs that have been asked for.
pub struct LifeSession {
    field: Field,
    jobs: VecDeque<Numbered<Job>>,
    /// Saves and specimens go on beside other work, show no progress, and are never cancelled.
    saves: VecDeque<Numbered<Job>>,
    rule_store: RuleStore,
    /// The latest request that needs a rule file, with the rule's name.
    blocked: Option<(String, Numbered<Retryable>)>,
    attachment: Rc<UnreadPattern>,
    decoder: Decoder,
    /// Of the latest frame, for a field that is replaced before the page can say how to keep it.
    camera: Camera,
    /// The latest request, frames apart.
    handled: RequestId,
    told_info: Info,
    told_rule: Rule,
    told_revision: u32,
    responses: Vec<Numbered<LifeResponse>>,
}

impl LifeSession {
    /// Starts with an empty field.
    pub fn new(decoder: Decoder) -> Self {
        Self {
            field: Field::default(),
            jobs: VecDeque::new(),
            saves: VecDeque::new(),
            rule_store: RuleStore::default(),
            blocked: None,
            attachment: Rc::new(UnreadPattern::Text(Default::default(), FieldTraits::OPENED)),
            decoder,
            camera: Camera::default(),
            handled: RequestId::default(),
            told_info: Info::default(),
            told_rule: Rule::default(),
            told_revision: 0,
            responses: Vec::new(),
        }
    }

    /// Takes the bytes that [`PatternSource::Attachment`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = Rc::new(UnreadPattern::Text(bytes.into(), FieldTraits::OPENED));
    }

    /// The replies so far.
    pub fn take_responses(&mut self) -> Vec<Numbered<LifeResponse>> {
        std::mem::take(&mut self.responses)
    }

    /// Whether [`work`](Self::work) has anything to do.
    pub fn has_work(&self) -> bool {
        self.field.is_running() || !self.jobs.is_empty() || !self.saves.is_empty()
    }

    /// Carries out a request, or starts the long work that it asks for.
    pub fn handle(&mut self, Numbered { id, message }: Numbered<LifeRequest>) {
        match message {
            LifeRequest::Draw(request) => {
                let frame = self.field.frame(&request);
                self.camera = frame.camera;
                self.reply(id, LifeResponse::Frame(Box::new(frame)));
                // Drawing may have ended the run.
                if self.field.revision() != self.told_revision {
                    self.report();
                }
                return;
            }
            LifeRequest::Budget(mebibytes) => self.field.set_budget(mebibytes),
            LifeRequest::Fit(columns, rows, is_playing) => self.field.set_fit((columns, rows), is_playing),
            LifeRequest::RuleFiles(records) => self.rule_store = RuleStore::new(records),
            LifeRequest::Open(source, target) => self.open(id, source, target),
            LifeRequest::Edit(edit, edit_mode) => {
                self.attempt(Numbered { id, message: Retryable::Edit(edit, edit_mode) })
            }
            LifeRequest::Cut(area, revision) if revision == self.field.revision() => self.field.erase(area),
            LifeRequest::Cut(..) => {}
            LifeRequest::Lift(area) => self.field.lift(area),
            LifeRequest::TurnPiece(symmetry) => {
                self.field.turn_piece(symmetry);
                self.tell_outline(id);
            }
            LifeRequest::StepPiece(phase, corner) => {
                self.field.step_piece(phase, corner);
                self.tell_outline(id);
            }
            LifeRequest::Select(area) => {
                let shrunk = self.field.shrunk(area);
                self.reply(id, LifeResponse::Selected(shrunk));
            }
            LifeRequest::Mark => self.field.mark(),
            LifeRequest::Step(exponent) => self.field.step(BigUint::from(1u8) << exponent),
            LifeRequest::Advance(generations) => self.field.step(generations.into()),
            LifeRequest::Jump(jump) => self.field.jump(&jump),
            LifeRequest::Stop => {
                self.field.stop_run();

                self.jobs.retain(|job| !job.message.is_cancellable());
            }
            LifeRequest::Export(scope, target) => {
                let is_quiet = matches!(target, ExportTarget::Save(..) | ExportTarget::Lab);
                let queue = if is_quiet { &mut self.saves } else { &mut self.jobs };
                let copy = self.field.fork(scope);
                queue.push_back(Numbered { id, message: Job::write(copy, target, self.field.revision()) });
            }
            LifeRequest::Keep(view) => {
                self.saves.push_back(Numbered { id, message: Job::keep(self.field.keep(), view) })
            }
            LifeRequest::SkipTo(later, revision) => {
                self.jobs.push_back(Numbered { id, message: Job::skip(later, self.field.life().budget(), revision) });
            }
            LifeRequest::Trace => {
                let start = self.field.fork_checkpoint();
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

        self.told_revision = status.revision;
        self.reply(self.handled, LifeResponse::Status(FieldStatus { progress, ..status }));
        for remark in self.field.take_remarks() {
            self.reply(self.handled, remark);
        }
    }

    /// In their turn among the saves, so that the page hears of an old field before it does of the next.
    fn queue_retired(&mut self) {
        for field in self.field.take_retired() {
            self.saves
                .push_back(Numbered { id: self.handled, message: Job::retire(field, StoredView::still(self.camera)) });
        }
    }

    fn tell_changes(&mut self) {
        for problem in self.field.take_problems() {
            self.reply(self.handled, LifeResponse::Problem(problem));
        }
        if *self.field.life().info() != self.told_info {
            self.told_info = self.field.life().info().clone();
            self.reply(self.handled, LifeResponse::Info(self.told_info.clone()));
        }
        if *self.field.life().rule() != self.told_rule {
            self.told_rule = self.field.life().rule().clone();
            self.reply(self.handled, LifeResponse::Rule(rule_card::card(&self.told_rule)));
        }
    }

    fn tell_outline(&mut self, id: RequestId) {
        if let Some(outline) = self.field.outline() {
            self.reply(id, LifeResponse::Outlined(outline));
        }
    }

    fn reply(&mut self, id: RequestId, message: LifeResponse) {
        self.responses.push(Numbered { id, message });
    }

    fn drop_stale_jobs(&mut self) {
        self.jobs.retain(|job| job.message.holds_at(self.field.revision()));
    }

    fn open(&mut self, id: RequestId, source: PatternSource, target: OpenTarget) {
        let mut make = |life, traits| self.jobs.push_back(Numbered { id, message: Job::made(life, traits, target) });
        let unread = match source {
            PatternSource::Snake(extra) => return make(library::snake(extra), FieldTraits::OPENED),
            PatternSource::OpeningScene => {
                return make(opening_scene::lay(self.field.fitted_torus()), opening_scene::TRAITS);
            }
            PatternSource::Attachment => Rc::clone(&self.attachment),
            PatternSource::Bytes(bytes) => Rc::new(UnreadPattern::Text(bytes, FieldTraits::OPENED)),
            PatternSource::Exhibit(bytes) => {
                Rc::new(UnreadPattern::Text(bytes, FieldTraits { retention: Retention::Spare, is_fitted: false }))
            }
            PatternSource::Kept(cells, name) => Rc::new(UnreadPattern::Kept(*cells, name)),
        };
        self.attempt(Numbered { id, message: Retryable::Open(unread, target) });
    }

    /// Makes an edit, or starts to read a pattern.
    fn attempt(&mut self, request: Numbered<Retryable>) {
        match &request.message {
            Retryable::Open(source, target) => {
                let mut options = reading::options(self.field.life().budget());
                if let UnreadPattern::Text(..) = **source {
                    options.rule_files = self.rule_store.files();
                }
                if matches!(target, OpenTarget::Paste | OpenTarget::PastedField) {
                    options.default_rule = self.field.life().rule().with_topology(Topology::default());
                }
                self.jobs.push_back(Numbered {
                    id: request.id,
                    message: Job::read(Rc::clone(source), options, self.decoder, *target),
                });
            }
            Retryable::Edit(edit, edit_mode) => {
                // The choice of another rule overrules one that waits for its file.
                self.blocked
                    .take_if(|(_, blocked)| matches!((edit, &blocked.message), (Edit::Rule(_), Retryable::Edit(..))));
                if let Err(error) = self.field.edit(edit, *edit_mode, &self.rule_store) {
                    self.refuse(request, error);
                }
            }
        }
    }

    /// Says why a request has failed, and holds it if a rule file would let it succeed.
    fn refuse(&mut self, request: Numbered<Retryable>, error: Error) {
        let missing_rule = error.missing_rule().map(str::to_owned);
        let problem = match request.message {
            Retryable::Open(_, target) => Problem::NotOpened(target, error),
            Retryable::Edit(..) => Problem::Refused(error),
        };
        self.reply(request.id, LifeResponse::Problem(problem));
        if let Some(rule) = missing_rule {
            self.blocked = Some((rule, request));
        }
    }

    fn finish(&mut self, Numbered { id, message }: Numbered<JobOutcome>) {
        let responses = match message {
            JobOutcome::Read(Some(unread), target, Err(error)) => {
                return self.refuse(Numbered { id, message: Retryable::Open(unread, target) }, error);
            }
            JobOutcome::Read(None, target, Err(error)) => {
                vec![LifeResponse::Problem(Problem::NotOpened(target, error))]
            }
            JobOutcome::Read(.., Ok(Content::Rules(rules))) => self.store_rules(&rules),
            JobOutcome::Read(_, target, Ok(Content::Pattern(pattern, omissions))) => {
                let file =
                    if pattern.is_from_record() { None } else { self.rule_store.take_if_new(pattern.present().rule()) };
                let landed = self.land(&pattern, target, omissions);
                [landed.unwrap_or_else(|error| LifeResponse::Problem(Problem::NotOpened(target, error)))]
                    .into_iter()
                    .chain(file)
                    .collect()
            }
            JobOutcome::Later(Ok(later)) => match self.field.skip_to(&later) {
                Ok(()) => vec![LifeResponse::Skipped(self.field.revision())],
                Err(error) => vec![LifeResponse::Problem(Problem::Refused(error))],
            },
            JobOutcome::Later(Err(error)) => vec![LifeResponse::Problem(Problem::Refused(error))],
            JobOutcome::Written(reply, warning) => {
                [*reply].into_iter().chain(warning.map(LifeResponse::Problem)).collect()
            }
        };
        self.queue_retired();
        // The page words its notice with the new field's name.
        self.tell_changes();
        responses.into_iter().for_each(|reply| self.reply(id, reply));
    }

    /// Takes rule files that came on their own, and goes on with whatever waited for them.
    fn store_rules(&mut self, files: &RuleFiles) -> Vec<LifeResponse> {
        let responses = files.texts().map(|(name, text)| self.rule_store.take(name, text, true)).collect();
        // A pattern that is next in line was to be read with the files as they were.
        for Numbered { id, message: job } in std::mem::take(&mut self.jobs) {
            match job.reading() {
                Some((unread, target)) => self.attempt(Numbered { id, message: Retryable::Open(unread, target) }),
                None => self.jobs.push_back(Numbered { id, message: job }),
            }
        }
        let has_come = |(wanted, _): &mut (String, _)| files.names().any(|name| name.eq_ignore_ascii_case(wanted));
        if let Some((_, request)) = self.blocked.take_if(has_come) {
            self.attempt(request);
        }
        responses
    }

    /// Makes a pattern the field or the held piece.
    fn land(&mut self, pattern: &LoadedField, target: OpenTarget, notes: Vec<Note>) -> Result<LifeResponse, Error> {
        let present = pattern.present();
        if present.is_empty() && !matches!(target, OpenTarget::Field | OpenTarget::First) {
            return Ok(LifeResponse::Problem(Problem::NoCells(target)));
        }
        if target == OpenTarget::Piece || (target == OpenTarget::Paste && self.field.has_room_for(present)) {
            return Ok(LifeResponse::Holding(
                target,
                self.field.hold_pattern(present)?,
                present.info().comments.clone(),
                notes,
            ));
        }
        self.field.replace(pattern, target)?;
        // A rule file that comes now is not for the pattern before this one.
        self.blocked = None;
        let grid = present.rule().topology().grid();
        Ok(LifeResponse::Opened(
            target,
            pattern.traits().is_fitted.then_some((grid.left, grid.top)),
            pattern.first_bounds(),
            notes,
        ))
    }
}

/// Does one slice of the first job, and takes it off the queue if that finishes it.
fn poll_first(queue: &mut VecDeque<Numbered<Job>>) -> Option<Numbered<JobOutcome>> {
    let message = queue.front_mut()?.message.poll()?;
    Some(Numbered { id: queue.pop_front()?.id, message })
}
