//! One screen's part of a Life worker. Requests are quick; long work goes on in slices between them.

use std::collections::VecDeque;
use std::rc::Rc;

use super::field::Field;
use super::jobs::{Job, Outcome};
use super::pictures;
use crate::app::life::protocol::{Landing, Problem, Purpose, Reply, Request, Source, Status};
use crate::app::requests::{Numbered, RequestId};
use crate::life::{Error, Info, Life, Note, ReadOptions, Rule, library};

/// A field, and the jobs that have been asked for.
pub struct LifeSession {
    field: Field,
    jobs: VecDeque<Numbered<Job>>,
    /// Saving goes on beside other work, shows no progress, and is never cancelled.
    saves: VecDeque<Numbered<Job>>,
    attachment: Rc<Vec<u8>>,
    decode_legacy: fn(&[u8]) -> Option<String>,
    /// The latest request, frames apart.
    handled: RequestId,
    told_info: Info,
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
            attachment: Rc::default(),
            decode_legacy,
            handled: RequestId::default(),
            told_info: Info::default(),
            told_revision: 0,
            replies: Vec::new(),
        }
    }

    /// Takes the bytes that [`Source::Attachment`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = Rc::new(bytes);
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
                self.reply(id, Reply::Frame(Box::new(frame)));
                // Drawing may have ended the run.
                if self.field.revision() != self.told_revision {
                    self.report();
                }
                return;
            }
            Request::Budget(mebibytes) => self.field.set_budget(mebibytes),
            Request::Fit(columns, rows) => self.field.set_fit((columns, rows)),
            Request::Open(source, landing) => {
                self.jobs.push_back(Numbered { id, message: self.reading(source, landing) })
            }
            Request::Edit(edit) => self.field.edit(&edit),
            Request::Lift(area) => self.field.lift(area),
            Request::TurnPiece(symmetry) => self.field.turn_piece(symmetry),
            Request::SelectAll => {
                self.reply(id, Reply::Selected(self.field.life().bounds().and_then(|all| all.rect())))
            }
            Request::Mark => self.field.mark(),
            Request::Step(exponent) => self.field.step(exponent),
            Request::Jump(jump) => self.field.jump(&jump),
            Request::Stop => {
                self.field.stop_run();
                self.jobs.retain(|job| !job.message.is_cancellable());
            }
            Request::Export(area, purpose) => {
                let queue = if matches!(purpose, Purpose::Keep { .. }) { &mut self.saves } else { &mut self.jobs };
                let is_fitted = self.field.is_fitted() && area.is_none();
                queue.push_back(Numbered { id, message: Job::write(self.field.fork(area), purpose, is_fitted) });
            }
            Request::Analyse(area, analysis) => {
                let copy = self.field.fork(area);
                self.jobs.push_back(Numbered { id, message: Job::analyse(copy, analysis, self.field.revision()) });
            }
            Request::Thumbnails => {
                let thumbnails = library::ENTRIES.iter().map(|entry| pictures::thumbnail_of(entry.pattern));
                self.reply(id, Reply::Thumbnails(thumbnails.collect()));
            }
        }
        self.handled = id;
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

    /// Reports on long work.
    pub fn report_progress(&mut self) {
        if self.jobs.is_empty() {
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
        self.reply(self.handled, Reply::Status(Status { progress, ..status }));
    }

    fn tell_changes(&mut self) {
        for problem in self.field.take_problems() {
            self.reply(self.handled, Reply::Problem(problem));
        }
        if *self.field.life().info() != self.told_info {
            self.told_info = self.field.life().info().clone();
            self.reply(self.handled, Reply::Info(self.told_info.clone()));
        }
    }

    fn reply(&mut self, id: RequestId, message: Reply) {
        self.replies.push(Numbered { id, message });
    }

    fn drop_stale_jobs(&mut self) {
        self.jobs.retain(|job| job.message.holds_at(self.field.revision()));
    }

    fn reading(&self, source: Source, landing: Landing) -> Job {
        let options = ReadOptions { budget: self.field.life().budget(), decode_legacy: self.decode_legacy };
        match source {
            Source::Attachment => Job::read(Rc::clone(&self.attachment), options, landing),
            Source::Bytes(bytes) => Job::read(Rc::new(bytes.into_vec()), options, landing),
            Source::Snake(extra) => Job::made(library::snake(extra), landing),
            Source::OpeningScene => {
                Job::made(library::opening_scene(Rule::default().with_topology(self.field.fitted_torus())), landing)
            }
        }
    }

    fn finish(&mut self, Numbered { id, message }: Numbered<Outcome>) {
        let reply = match message {
            Outcome::Read(landing, read) => read
                .and_then(|(pattern, notes)| self.land(&pattern, landing, notes))
                .unwrap_or_else(|error| Reply::Problem(Problem::NotOpened(landing, error))),
            Outcome::Analysed(Ok((reply, settled))) => {
                if let Some(settled) = settled {
                    self.field.skip_to(&settled);
                }
                reply
            }
            Outcome::Analysed(Err(error)) => Reply::Problem(Problem::Refused(error)),
            Outcome::Written(reply) => reply,
        };
        // The page words its notice with the new field's name.
        self.tell_changes();
        self.reply(id, reply);
    }

    /// Makes a pattern the field or the held piece.
    fn land(&mut self, pattern: &Life, landing: Landing, notes: Vec<Note>) -> Result<Reply, Error> {
        if landing == Landing::Piece || (landing == Landing::Paste && self.field.has_room_for(pattern)) {
            return Ok(Reply::Holding(landing, self.field.hold_pattern(pattern)?, notes));
        }
        self.field.replace(pattern, landing)?;
        Ok(Reply::Opened(landing, notes))
    }
}

/// Does one slice of the first job, and takes it off the queue if that finishes it.
fn poll_first(queue: &mut VecDeque<Numbered<Job>>) -> Option<Numbered<Outcome>> {
    let message = queue.front_mut()?.message.poll()?;
    Some(Numbered { id: queue.pop_front()?.id, message })
}
