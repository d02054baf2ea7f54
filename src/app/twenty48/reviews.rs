//! The page's side of reviews: the one that is under way, and the one that is shown.

use super::advice::{OwnGame, Progress, Question, Report};
use super::context::{Context, Errand};
use super::ids::Id;
use super::record::Replay;
use crate::app::context::Effect;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::surface::View;

struct Job {
    replay: Replay,
    /// When the game began, if it is the player's own.
    own_since: Option<u64>,
    /// `None` once it is done.
    percent: Option<usize>,
    wants_weights: bool,
}

#[derive(Default)]
pub struct Reviews {
    last_request: RequestId,
    job: Option<Job>,
    report: Option<Report>,
    /// The index of the move whose boards are shown, once one has been chosen.
    chosen: Option<usize>,
}

impl Reviews {
    pub fn begin(&mut self, replay: Replay, own: Option<OwnGame>, context: &mut Context) {
        self.report = None;
        self.chosen = None;
        let own_since = own.as_ref().map(|own| own.started);
        self.ask(Question::Review(replay.clone(), own), context);
        self.job = Some(Job { replay, own_since, percent: Some(0), wants_weights: false });
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    pub fn wants_weights(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.wants_weights)
    }

    /// The last review, if it is to be made again now that the weights have come.
    pub fn take_outdated(&mut self) -> Option<Replay> {
        self.job.take_if(|job| job.wants_weights).map(|job| job.replay)
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        request == self.last_request && self.job.is_some()
    }

    /// The [identity](super::record::Record::identity) of the game under review, if it is the player's own.
    pub fn own_identity(&self) -> Option<(u64, &str)> {
        self.job.as_ref().and_then(|job| Some((job.own_since?, job.replay.setup.seed.as_str())))
    }

    pub fn receive(&mut self, progress: Progress, own: Option<OwnGame>, context: &mut Context) {
        let Some(job) = &mut self.job else { return };
        job.wants_weights |= progress.wants_weights;
        job.percent = progress.report.is_none().then_some(progress.percent);
        match progress.report {
            Some(report) => {
                self.open(report);
                context.request(Effect::Reveal(Id::ReviewResult.into()));
            }
            None => self.ask(Question::GoOn(own), context),
        }
    }

    pub fn open(&mut self, report: Report) {
        if self.report_on(report.fingerprint).is_none() {
            self.chosen = None;
        }
        self.report = Some(report);
    }

    pub fn choose(&mut self, index: usize) {
        self.chosen = Some(index);
    }

    /// A report is kept with its game's fingerprint, so it can never be shown for another.
    pub fn report_on(&self, fingerprint: u32) -> Option<&Report> {
        self.report.as_ref().filter(|report| report.fingerprint == fingerprint)
    }

    pub fn has_report(&self) -> bool {
        self.report.is_some()
    }

    pub fn show(&self, fingerprint: u32, view: &mut View) {
        let job = self.job.as_ref().filter(|job| job.percent.is_some() && job.replay.fingerprint() == fingerprint);
        let percent = job.and_then(|job| job.percent);
        let report = self.report_on(fingerprint).filter(|_| percent.is_none());
        view.show(Id::ReviewProgress, percent.is_some());
        view.value(Id::ReviewBar, percent.unwrap_or(0));
        view.show(Id::ReviewResult, report.is_some());
        let Some(Report { sheet, moments, .. }) = report else { return view.plain(Id::Accuracy, "") };
        sheet.show::<Id>(view);
        if let Some((_, moment)) = moments.iter().find(|(index, _)| Some(*index) == self.chosen).or(moments.first()) {
            moment.show::<Id>(view);
        }
    }

    fn ask(&mut self, question: Question, context: &mut Context) {
        self.last_request = self.last_request.next();
        context.errand(Errand::Ask(Numbered { id: self.last_request, message: question }));
    }
}
