//! The Soups tab: the search that is open, and its workers. The first of them also does the tallying.

use super::batches::Batches;
use super::context::{Context, Errand};
use super::ids::Id;
use super::kept_search::{KeptSearch, Plan};
use super::lab_protocol::{Lane, Report, SearchForm, Tally, Task};
use super::searches::{Searches, soup_count};
use super::{commission, exports};
use crate::app::context::Effect;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::sheet::Sheet;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, grouped, text};

const MAX_WORKERS: usize = 8;
const TALLY_MS: f64 = 700.0;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Paused,
    Running { since: f64, soups_then: u64 },
    Hopeless,
}

struct Open {
    search: KeptSearch,
    progress: Progress,
    batches: Batches,
    sheet: Option<Sheet>,
    /// When the last tally was asked for, and whether it is still awaited.
    tallied_at: Option<f64>,
    is_tallying: bool,
    /// Soups a second.
    rate: Option<u64>,
}

impl Open {
    fn is_running(&self) -> bool {
        matches!(self.progress, Progress::Running { .. })
    }

    fn limit(&self) -> u64 {
        self.search.limit.unwrap_or(u64::MAX)
    }
}

#[derive(Default)]
pub struct Soups {
    open: Option<Open>,
    /// Beyond the first.
    more_workers: usize,
    /// How many tasks the workers have in hand, or `None` if there are no workers.
    tasks: Option<usize>,
    /// Changes when the workers are ended, so that no late word of theirs is believed.
    crew: RequestId,
    /// How many forms are being checked. Only the last counts.
    forms: usize,
}

impl Soups {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_unused(&self) -> bool {
        self.open.is_none() && self.tasks.is_none()
    }

    /// One core is left for the field.
    pub fn note_cores(&mut self, cores: usize) {
        self.more_workers = cores.saturating_sub(2).min(MAX_WORKERS - 1);
    }

    /// A rule that is left out is the field's, and a seed is a fresh one.
    pub fn start(&mut self, mut form: SearchForm, field_rule: &str, context: &mut Context) {
        if form.rule.is_empty() {
            field_rule.clone_into(&mut form.rule);
        }
        if form.seed.is_empty() {
            form.seed = format!("s{:08x}", context.entropy().number() >> 32);
        }
        context.retire_notice();
        self.forms += 1;
        self.ask(0, Task::Plan(form), context);
    }

    /// If it is the one with this key.
    pub fn close(&mut self, key: &str, context: &mut Context) {
        if self.open.take_if(|open| open.search.plan.key() == key).is_some() {
            self.end_workers(context);
        }
    }

    /// Shows a search, paused.
    pub fn open(&mut self, search: KeptSearch, context: &mut Context) {
        self.end_workers(context);
        let batches = Batches::starting_at(search.soups);
        self.open = Some(Open {
            search,
            progress: Progress::Paused,
            batches,
            sheet: None,
            tallied_at: None,
            is_tallying: false,
            rate: None,
        });
    }

    pub fn toggle_pause(&mut self, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        match open.progress {
            Progress::Running { .. } => open.progress = Progress::Paused,
            Progress::Paused if open.search.soups < open.limit() => {
                open.progress = Progress::Running { since: context.now(), soups_then: open.search.soups };
                open.rate = None;
                context.withdraw(&commission::failure());
                context.errand(Errand::CountCores);
            }
            Progress::Paused | Progress::Hopeless => {}
        }
    }

    pub fn export(&mut self, context: &mut Context) {
        if let Some(open) = &self.open {
            self.ask(0, Task::Csv(open.search.clone()), context);
        }
    }

    /// `None` says that the worker has died.
    pub fn hear(
        &mut self,
        worker: usize,
        report: Option<Numbered<Report>>,
        kept: &mut Searches,
        context: &mut Context,
    ) {
        let Some(Numbered { id, message }) = report else {
            context.warn(commission::failure());
            return self.halt(Progress::Paused, context);
        };
        if id != self.crew {
            return;
        }
        self.tasks = self.tasks.map(|tasks| tasks.saturating_sub(1));
        match (message, &mut self.open) {
            (Report::Planned(answer), _) => {
                self.forms -= 1;
                match answer {
                    _ if self.forms > 0 => {}
                    Ok((plan, limit)) => self.begin(plan, limit, kept, context),
                    Err(why) => context.warn(why),
                }
            }
            (Report::Ran(haul), Some(open)) => open.batches.note_haul(worker, haul, context.now()),
            (Report::Tallied(tally), _) => self.take_tally(tally, kept, context),
            (Report::File(extension, bytes), _) => exports::download(bytes.into_vec(), &extension, "soups", context),
            (Report::Failed(why), _) => {
                context.warn(why);
                self.halt(Progress::Paused, context);
            }
            _ => {}
        }
    }

    pub fn keep_up(&mut self, context: &mut Context) {
        let (now, mut tasks) = (context.now(), Vec::new());
        if let Some(open) = &mut self.open {
            let workers = if open.is_running() { 1 + self.more_workers } else { 0 };
            for worker in 0..workers {
                let soups = open.batches.give(worker, open.limit(), now);
                tasks.extend(soups.map(|soups| (worker, Task::Run(open.search.plan.clone(), soups))));
            }
            // Early tallies come sooner, so that the first finds and a hopeless rule show at once.
            let has_doubled = open.batches.done_until().is_some_and(|end| end / 2 >= open.search.soups);
            let is_due =
                has_doubled || open.tallied_at.is_none_or(|time| now - time > TALLY_MS) || !open.batches.is_working();
            let hauls = if is_due && !open.is_tallying { open.batches.take_hauls() } else { Vec::new() };
            if !hauls.is_empty() || open.tallied_at.is_none() {
                open.tallied_at = Some(now);
                open.is_tallying = true;
                tasks.insert(0, (0, Task::Tally(open.search.clone(), hauls)));
            }
        }
        tasks.into_iter().for_each(|(worker, task)| self.ask(worker, task, context));
        if self.tasks == Some(0) {
            self.end_workers(context);
        }
    }

    pub fn show(&self, field_rule: &str, view: &mut View) {
        view.attribute(Id::SoupRule, "placeholder", field_rule);
        view.flag(Id::PanelSoups, "data-busy", self.tasks.is_some());
        view.show(Id::SearchBox, self.open.is_some());
        let Some(open) = &self.open else { return };
        let KeptSearch { plan, limit, soups, .. } = &open.search;
        view.value(Id::SoupRule, &plan.rule);
        view.chosen(Id::SoupSymmetry, plan.symmetry.name());
        view.value(Id::SoupSeed, &plan.seed);
        view.value(Id::SoupLimit, limit.map(|limit| limit.to_string()).unwrap_or_default());
        view.plain(Id::SearchPlan, &format!("{} · {} · {}", plan.rule, plan.symmetry.name(), plan.seed));
        let state = match (open.progress, open.rate.map(grouped)) {
            (Progress::Running { .. }, Some(rate)) => text!("{rate} a second", "毎秒{rate}個"),
            (Progress::Running { .. }, None) => text!("starting…", "開始中…"),
            (Progress::Hopeless, _) => text!("stopped", "中止"),
            _ if *soups >= open.limit() => text!("finished", "完了"),
            _ if open.is_tallying || !open.batches.is_empty() => Text::plain("…"),
            _ => text!("paused", "一時停止中"),
        };
        view.text(Id::SearchStatus, &soup_count(*soups).and(&state));
        view.flag(Id::SearchPause, "data-on", open.is_running());
        view.enable(Id::SearchPause, open.progress != Progress::Hopeless && *soups < open.limit());
        view.show(Id::Haul, open.sheet.is_some());
        open.sheet.iter().for_each(|sheet| sheet.show::<Id>(view));
    }

    /// A plan that has been run before goes on from there.
    fn begin(&mut self, plan: Plan, limit: Option<u64>, kept: &Searches, context: &mut Context) {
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
        self.open(KeptSearch { plan, limit, ran_at, soups, haul }, context);
        self.toggle_pause(context);
        context.request(Effect::Reveal(Id::SearchBox.into()));
    }

    fn take_tally(
        &mut self,
        Tally { soups, haul, sheet, is_hopeless }: Tally,
        kept: &mut Searches,
        context: &mut Context,
    ) {
        let Some(open) = &mut self.open else { return };
        open.is_tallying = false;
        open.sheet = Some(sheet);
        if soups > open.search.soups {
            open.search = KeptSearch { soups, haul, ran_at: context.epoch(), ..open.search.clone() };
        }
        kept.keep(&open.search, context);
        if let Progress::Running { since, soups_then: first } = open.progress {
            let seconds = (context.now() - since) / 1000.0;
            open.rate = (soups > first && seconds > 0.0).then(|| ((soups - first) as f64 / seconds).round() as u64);
        }
        if is_hopeless {
            self.halt(Progress::Hopeless, context);
        } else if soups >= open.limit() {
            open.progress = Progress::Paused;
        }
    }

    /// What has not been tallied will be run again.
    fn halt(&mut self, progress: Progress, context: &mut Context) {
        self.end_workers(context);
        if let Some(open) = &mut self.open {
            open.progress = progress;
            open.batches = Batches::starting_at(open.search.soups);
            open.is_tallying = false;
        }
    }

    fn ask(&mut self, worker: usize, message: Task, context: &mut Context) {
        *self.tasks.get_or_insert(0) += 1;
        context.errand(Errand::Commission(Lane::Search(worker), Numbered { id: self.crew, message }));
    }

    fn end_workers(&mut self, context: &mut Context) {
        if self.tasks.take().is_some() {
            self.crew = self.crew.next();
            self.forms = 0;
            (0..MAX_WORKERS).for_each(|worker| context.errand(Errand::EndLane(Lane::Search(worker))));
        }
    }
}
