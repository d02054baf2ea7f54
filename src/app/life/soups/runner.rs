//! The Soups tab: the search that is open, and its workers. The first of them also does the tallying.

use super::batches::Batches;
use super::format::{SearchPlan, StoredSearch};
use super::ids::Id;
use super::protocol::{SearchForm, SoupRequest, SoupResponse, Tally};
use super::stored::StoredSearches;
use crate::app::life::context::Context;
use crate::app::life::files::exports;
use crate::app::life::lab_job;
use crate::app::shell::context::Effect;
use crate::app::shell::frame::Tab;
use crate::app::shell::notice::NoticeKind;
use crate::app::shell::workers::{Numbered, RequestId, WorkerId};
use crate::app::ui::text::{grouped, text};

const MAX_WORKERS: usize = 8;
const TALLY_MS: f64 = 700.0;

#[derive(Clone, Copy, PartialEq)]
pub enum RunState {
    Paused,
    Running { since: f64, soups_then: u64 },
    Hopeless,
}

pub struct OpenSearch {
    pub search: StoredSearch,
    pub progress: RunState,
    batches: Batches,
    /// The latest summary.
    pub tally: Option<Tally>,
    /// When the last tally was asked for, and whether it is still awaited.
    tallied_at: Option<f64>,
    is_tallying: bool,
    /// Soups a second.
    pub rate: Option<u64>,
}

impl OpenSearch {
    pub fn is_running(&self) -> bool {
        matches!(self.progress, RunState::Running { .. })
    }

    /// Whether some soups that have been started are not yet counted.
    pub fn has_uncounted(&self) -> bool {
        self.is_tallying || !self.batches.is_empty()
    }

    pub fn limit(&self) -> u64 {
        self.search.limit.unwrap_or(u64::MAX)
    }
}

#[derive(Default)]
pub struct SoupRunner {
    open: Option<OpenSearch>,
    has_workers: bool,
    /// The requests that the workers have in hand. A late response from a worker that was closed is not among them.
    awaited: Vec<RequestId>,
    /// The form that is being checked. Only the last one that was submitted counts.
    form: Option<RequestId>,
}

impl SoupRunner {
    pub fn open_search(&self) -> Option<&OpenSearch> {
        self.open.as_ref()
    }

    pub fn has_workers(&self) -> bool {
        self.has_workers
    }

    /// A rule that is left out is the field's, and a seed is a fresh one.
    pub fn start(&mut self, mut form: SearchForm, field_rule: &str, context: &mut Context) {
        if form.rule.is_empty() {
            field_rule.clone_into(&mut form.rule);
        }
        if form.seed.is_empty() {
            form.seed = format!("s{:08x}", context.entropy().number() >> 32);
        }
        context.clear_notice();
        self.form = Some(self.ask(0, SoupRequest::Plan(form), context));
    }

    /// If it is the one with this key.
    pub fn close(&mut self, key: &str, context: &mut Context) {
        if self.open.take_if(|open| open.search.plan.key() == key).is_some() {
            self.end_workers(context);
        }
    }

    /// Shows a search, paused.
    pub fn open(&mut self, search: StoredSearch, context: &mut Context) {
        self.end_workers(context);
        let batches = Batches::starting_at(search.soups);
        self.open = Some(OpenSearch {
            search,
            progress: RunState::Paused,
            batches,
            tally: None,
            tallied_at: None,
            is_tallying: false,
            rate: None,
        });
    }

    pub fn toggle_pause(&mut self, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        match open.progress {
            RunState::Running { .. } => open.progress = RunState::Paused,
            RunState::Paused if open.search.soups < open.limit() => {
                open.progress = RunState::Running { since: context.now(), soups_then: open.search.soups };
                open.rate = None;
                context.withdraw(NoticeKind::LabFailure);
            }
            RunState::Paused | RunState::Hopeless => {}
        }
    }

    pub fn export(&mut self, context: &mut Context) {
        if let Some(open) = &self.open {
            self.ask(0, SoupRequest::Csv(open.search.clone()), context);
        }
    }

    /// `None` says that the worker has died.
    pub fn receive(
        &mut self,
        worker: usize,
        response: Option<Numbered<SoupResponse>>,
        kept: &mut StoredSearches,
        context: &mut Context,
    ) {
        let Some(Numbered { id, message }) = response else {
            lab_job::warn_of_failure(context);
            return self.halt(RunState::Paused, context);
        };
        let Some(place) = self.awaited.iter().position(|&awaited| awaited == id) else { return };
        self.awaited.swap_remove(place);
        match message {
            SoupResponse::Planned(_) if self.form != Some(id) => {}
            SoupResponse::Planned(Ok((plan, limit))) => self.begin(plan, limit, kept, context),
            SoupResponse::Planned(Err(why)) => _ = context.warn(why),
            SoupResponse::Ran(haul) => {
                if let Some(open) = &mut self.open {
                    open.batches.on_haul(worker, haul, context.now());
                }
            }
            SoupResponse::Tallied(tally) => self.take_tally(tally, kept, context),
            SoupResponse::Csv(bytes) => exports::download(bytes.into_vec(), "csv", "soups", context),
            SoupResponse::Failed(why) => {
                context.warn(why);
                self.halt(RunState::Paused, context);
            }
        }
    }

    /// Gives each idle worker its next soups. When the tab is first shown, it opens the latest stored search.
    pub fn update(&mut self, kept: &StoredSearches, context: &mut Context) {
        if context.panel() == Some(Tab::Soups)
            && self.open.is_none()
            && !self.has_workers
            && let Some(latest) = kept.latest()
        {
            self.open(latest.clone(), context);
        }
        // One core is left for the field.
        let cores = context.environment().cores.saturating_sub(1).clamp(1, MAX_WORKERS);
        let (now, mut tasks) = (context.now(), Vec::new());
        if let Some(open) = &mut self.open {
            let workers = if open.is_running() { cores } else { 0 };
            for worker in 0..workers {
                let soups = open.batches.give(worker, open.limit(), now);
                tasks.extend(soups.map(|soups| (worker, SoupRequest::Run(open.search.plan.clone(), soups))));
            }
            // Early tallies come sooner, so that the first finds and a hopeless rule show at once.
            let has_doubled = open.batches.done_until().is_some_and(|end| end / 2 >= open.search.soups);
            let is_due =
                has_doubled || open.tallied_at.is_none_or(|time| now - time > TALLY_MS) || !open.batches.is_working();
            let hauls = if is_due && !open.is_tallying { open.batches.take_hauls() } else { Vec::new() };
            if !hauls.is_empty() || open.tallied_at.is_none() {
                open.tallied_at = Some(now);
                open.is_tallying = true;
                tasks.insert(0, (0, SoupRequest::Tally(open.search.clone(), hauls)));
            }
        }
        tasks.into_iter().for_each(|(worker, task)| _ = self.ask(worker, task, context));
        if self.awaited.is_empty() {
            self.end_workers(context);
        }
    }

    /// A plan that has been run before goes on from there.
    fn begin(&mut self, plan: SearchPlan, limit: Option<u64>, kept: &StoredSearches, context: &mut Context) {
        let (ran_at, earlier) = (context.epoch(), kept.get(&plan.key()).filter(|earlier| earlier.plan == plan));
        let (soups, haul) = match earlier {
            Some(longer) if limit.is_some_and(|limit| limit < longer.soups) => {
                let count = grouped(longer.soups);
                context.tell(text!(
                    "Your run of {count} soups with this seed stays under Saved searches.",
                    "同じシードのスープ{count}個の探索は「保存した探索」に残っています。"
                ));
                Default::default()
            }
            Some(earlier) => (earlier.soups, earlier.haul.clone()),
            None => Default::default(),
        };
        if kept.is_blocked(&plan.key()) {
            context.warn(text!(
                "This search will not be saved: one with the same seed is stored, and is damaged or from a newer version.",
                "この探索は保存されません。同じシードの探索が保存されていますが、壊れているか新しい版のものです。"
            ));
        }
        self.open(StoredSearch { plan, limit, ran_at, soups, haul }, context);
        self.toggle_pause(context);
        context.request(Effect::Reveal(Id::SearchBox.into()));
    }

    fn take_tally(&mut self, mut tally: Tally, kept: &mut StoredSearches, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        open.is_tallying = false;
        let (soups, haul, is_hopeless) = (tally.soups, std::mem::take(&mut tally.haul), tally.is_hopeless);
        open.tally = Some(tally);
        if soups > open.search.soups {
            open.search = StoredSearch { soups, haul, ran_at: context.epoch(), ..open.search.clone() };
        }
        kept.keep(&open.search, context);
        if let RunState::Running { since, soups_then: first } = open.progress {
            let seconds = (context.now() - since) / 1000.0;
            open.rate = (soups > first && seconds > 0.0).then(|| ((soups - first) as f64 / seconds).round() as u64);
        }
        if is_hopeless {
            self.halt(RunState::Hopeless, context);
        } else if soups >= open.limit() {
            open.progress = RunState::Paused;
        }
    }

    fn ask(&mut self, worker: usize, request: SoupRequest, context: &mut Context) -> RequestId {
        let id = context.ask(WorkerId::Soups(worker), &request);
        self.has_workers = true;
        self.awaited.push(id);
        id
    }

    fn end_workers(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.has_workers) {
            self.awaited.clear();
            (0..MAX_WORKERS).for_each(|worker| context.outbox().close(WorkerId::Soups(worker)));
        }
    }

    /// What has not been tallied will be run again.
    fn halt(&mut self, progress: RunState, context: &mut Context) {
        self.end_workers(context);
        if let Some(open) = &mut self.open {
            open.progress = progress;
            open.batches = Batches::starting_at(open.search.soups);
            open.is_tallying = false;
        }
    }
}
