//! The Life worker: the field, and whatever is being done to it. Requests are quick; long work goes on in slices
//! between them.

mod opening;
mod running;

use std::collections::VecDeque;
use std::rc::Rc;

use num_bigint::BigUint;

use super::edits;
use super::frames::{self, Ages};
use super::history::History;
use super::jobs::{Job, Outcome};
use crate::app::life::protocol::{Edit, Problem, Purpose, Reply, Request, Status};
use crate::life::{Error, Info, Life, Piece, Rect, Rule, Run, library};

/// The state of the Life worker.
pub struct Session {
    life: Life,
    history: History,
    piece: Option<Piece>,
    /// The run in progress, and the generation that it is to reach.
    run: Option<(Run, BigUint)>,
    jobs: VecDeque<Job>,
    /// Saving goes on beside other work, shows no progress, and is never cancelled.
    saves: VecDeque<Job>,
    attachment: Rc<Vec<u8>>,
    decode_legacy: fn(&[u8]) -> Option<String>,
    fit: (u16, u16),
    ages: Ages,
    /// Whether the last request was a drag of the timeline, whose stops share one undo.
    is_seeking: bool,
    handled: u32,
    revision: u32,
    told_info: Info,
    replies: Vec<Reply>,
}

impl Session {
    /// An empty field. `decode_legacy` is as in [`ReadOptions`].
    pub fn new(decode_legacy: fn(&[u8]) -> Option<String>) -> Self {
        let life = Life::new(Rule::default());
        Self {
            history: History::new(&life, false),
            life,
            piece: None,
            run: None,
            jobs: VecDeque::new(),
            saves: VecDeque::new(),
            attachment: Rc::default(),
            decode_legacy,
            fit: (80, 24),
            ages: Ages::default(),
            is_seeking: false,
            handled: 0,
            revision: 0,
            told_info: Info::default(),
            replies: Vec::new(),
        }
    }

    /// Takes the bytes that [`Source::Attachment`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = Rc::new(bytes);
    }

    /// The replies so far.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// Whether [`work`](Self::work) has anything to do.
    pub fn has_work(&self) -> bool {
        self.run.is_some() || !self.jobs.is_empty() || !self.saves.is_empty()
    }

    /// Carries out a request, or starts the long work that it asks for.
    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Draw(look) => {
                self.catch_up();
                let frame = frames::frame(&mut self.life, look, self.piece.as_ref(), &mut self.ages);
                return self.replies.push(Reply::Frame(Box::new(frame)));
            }
            Request::Budget(mebibytes) => self.life.set_budget((mebibytes as usize) << 20),
            Request::Fit(columns, rows) => {
                self.fit = (columns, rows);
                self.refit();
            }
            Request::Open(source, landing) => self.open(source, landing),
            Request::Edit(edit) => self.edit(&edit),
            Request::Lift(area) => self.hold(|life, _| life.copy(area).map(Some)),
            Request::TurnPiece(symmetry) => {
                self.hold(|life, piece| piece.map(|piece| life.turned(piece, symmetry)).transpose())
            }
            Request::SelectAll => {
                self.replies.push(Reply::Selected(self.life.bounds().and_then(|bounds| bounds.rect())))
            }
            Request::Mark => {
                self.stop_run();
                self.mark();
            }
            Request::Step(exponent) => {
                self.stop_run();
                self.run_to(self.life.generation() + (BigUint::from(1u8) << exponent));
            }
            Request::Travel(travel) => self.travel(travel),
            Request::Stop => {
                self.stop_run();
                self.jobs.retain(|job| !job.is_cancellable);
            }
            Request::Export(area, purpose) => {
                let is_save = matches!(purpose, Purpose::Keep { .. });
                let job = Job::write(self.fork(area), purpose, self.history.setting.is_fitted && area.is_none());
                if is_save { &mut self.saves } else { &mut self.jobs }.push_back(job);
            }
            Request::Analyse(area, analysis) => {
                let job = Job::analyse(self.fork(area), analysis);
                self.jobs.push_back(job);
            }
            Request::Thumbnails => {
                self.replies.push(Reply::Thumbnails(
                    library::ENTRIES.iter().map(|entry| frames::thumbnail_of(entry.pattern)).collect(),
                ));
            }
        }
        self.handled = self.handled.wrapping_add(1);
        // Most steps are done in their first slice, and then the page hears of them only once.
        if !self.work() {
            self.report();
        }
    }

    /// Does one slice of work. Returns whether that finished something, and so reported.
    pub fn work(&mut self) -> bool {
        let saved = self.saves.front_mut().and_then(Job::poll).inspect(|_| _ = self.saves.pop_front());
        let (outcome, has_run_ended) = match self.jobs.front_mut() {
            Some(job) => (job.poll().inspect(|_| _ = self.jobs.pop_front()), false),
            None => (None, self.advance()),
        };
        let has_news = saved.is_some() || outcome.is_some() || has_run_ended;
        saved.into_iter().chain(outcome).for_each(|outcome| self.finish(outcome));
        if has_news {
            self.report();
        }
        has_news
    }

    /// Tells the page how things stand.
    pub fn report(&mut self) {
        self.tell_info();
        let (life, history) = (&self.life, &self.history);
        let progress = self.jobs.front().map(Job::progress).or(self.run.as_ref().map(|(run, _)| run.progress()));
        self.replies.push(Reply::Status(Status {
            handled: self.handled,
            revision: self.revision,
            progress,
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            can_go_back: life.generation() > history.setting.origin.generation(),
            timeline: history.timeline(life),
            rule: life.rule().to_string(),
            grid: life.rule().topology().grid(),
            is_fitted: history.setting.is_fitted,
            memory: life.memory().div_ceil(1 << 20) as u32,
        }));
    }

    /// Reports on long work, and has the page show how far a run has come.
    pub fn report_progress(&mut self) {
        self.revision = self.revision.wrapping_add(u32::from(self.run.is_some() && self.jobs.is_empty()));
        self.report();
    }

    fn tell_info(&mut self) {
        if *self.life.info() != self.told_info {
            self.told_info = self.life.info().clone();
            self.replies.push(Reply::Info(self.told_info.clone()));
        }
    }

    fn complain(&mut self, problem: Problem) {
        self.replies.push(Reply::Problem(problem));
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.jobs.retain(|job| !job.is_about_the_field);
    }

    fn mark(&mut self) {
        self.is_seeking = false;
        self.history.mark(self.history.moment(&self.life));
    }

    /// Frees some history. Returns whether there was any.
    fn shed_history(&mut self) -> bool {
        self.history
            .shed()
            .inspect(|&is_loss| self.replies.extend(is_loss.then_some(Reply::Problem(Problem::HistoryDropped))))
            .is_some()
    }

    /// Makes a change whole or not at all, dropping history if that is what it takes to fit in memory.
    fn attempt<T>(
        &mut self,
        mut change: impl FnMut(&mut Life, Option<&Piece>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.life.snapshot();
        loop {
            match change(&mut self.life, self.piece.as_ref()).inspect_err(|_| self.life.restore(&before)) {
                Err(Error::OutOfMemory) if self.shed_history() => {}
                result => return result,
            }
        }
    }

    fn fork(&mut self, area: Option<Rect>) -> Result<Life, Error> {
        self.catch_up();
        self.life.fork(area, self.life.budget())
    }

    fn edit(&mut self, edit: &Edit) {
        self.stop_run();
        let (before, fit) = (self.history.moment(&self.life), self.fit);
        match self.attempt(|life, piece| edits::apply(life, edit, piece, fit)) {
            Ok(note) => {
                self.replies.extend(note.map(|note| Reply::Problem(Problem::Lost(note))));
                let is_same_grid = before.0.rule().topology() == self.life.rule().topology();
                self.history.setting.is_fitted =
                    *edit == Edit::Grid(None) || (before.1.is_fitted && is_same_grid && !matches!(edit, Edit::Grid(_)));
                if !matches!(edit, Edit::Cells { continues: true, .. }) {
                    self.history.mark(before);
                }
                // Reset should not bring back an old rule or grid.
                self.history.edited(&self.life, matches!(edit, Edit::Clear | Edit::Rule(_) | Edit::Grid(_)));
                self.is_seeking = false;
                self.changed();
            }
            Err(error) => self.complain(Problem::Refused(error)),
        }
    }

    fn hold(&mut self, make: impl FnMut(&mut Life, Option<&Piece>) -> Result<Option<Piece>, Error>) {
        self.piece = self.attempt(make).unwrap_or_else(|error| {
            self.complain(Problem::Refused(error));
            None
        });
    }

    fn refit(&mut self) {
        if self.history.setting.is_fitted {
            self.stop_run();
            let (grid, fit) = (self.life.rule().topology(), self.fit);
            if self.attempt(|life, _| edits::refit(life, fit)).is_ok() && grid != self.life.rule().topology() {
                self.history.edited(&self.life, false);
                self.changed();
            }
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Read(landing, read) => {
                if let Err(error) = read.and_then(|(pattern, notes)| self.land(&pattern, landing, notes)) {
                    self.complain(Problem::NotOpened(landing, error));
                }
            }
            Outcome::Analysed(Ok((reply, settled))) => {
                let before = self.history.moment(&self.life);
                if settled.is_some_and(|settled| self.attempt(|life, _| life.replace_with(&settled)).is_ok()) {
                    self.history.mark(before);
                    self.history.stepped(&self.life);
                    self.changed();
                }
                self.replies.push(reply);
            }
            Outcome::Analysed(Err(error)) => self.complain(Problem::Refused(error)),
            Outcome::Written(reply) => self.replies.push(reply),
        }
    }
}
