//! The screen's line to its worker: whether it is up, what it has been asked, and what it last said of the field.

use super::camera::Cell;
use super::command::{Command, FieldCommand};
use super::context::{Context, Errand};
use super::protocol::{Request, RuleCard, Shot, Status};
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::text;
use crate::life::Info;

/// A worker that dies this often with no frame in between is not started again unasked.
const MAX_DEATHS: u32 = 3;
/// Work that ends sooner than this shows no progress bar.
pub const PATIENCE_MS: f64 = 400.0;
/// A worker that says nothing for this long may be stuck. Only the user can tell, so it is not ended unasked.
const SILENCE_MS: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    ReadingRecords,
    /// Waiting to know the canvas's size.
    ReadyToStart,
    /// The worker is reading the first field.
    Starting,
    Running,
    /// The worker will not start.
    Failed,
}

#[derive(Default)]
pub struct Connection {
    stage: Stage,
    status: Status,
    info: Info,
    rule: RuleCard,
    last_id: RequestId,
    /// The latest request, frames apart, until a status says that it has been handled.
    unhandled: Option<RequestId>,
    /// When the work in progress began.
    busy_since: f64,
    deaths: u32,
    /// The corner of a torus that follows the canvas. Its cells move with that corner when it is resized.
    anchor: Option<Cell>,
    /// Since when an answer has been awaited, with no word from the worker.
    silent_since: Option<f64>,
    /// When the timer that looks at that is due.
    alarm: f64,
}

impl Connection {
    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn rule(&self) -> &RuleCard {
        &self.rule
    }

    /// Whether the status takes every request into account.
    pub fn has_heard_all(&self) -> bool {
        self.unhandled.is_none()
    }

    /// Whether the worker has done all that it was asked.
    pub fn is_idle(&self) -> bool {
        self.has_heard_all() && self.status.progress.is_none()
    }

    /// How far the work has come, once it has taken long enough to say so.
    pub fn long_progress(&self, now: f64) -> Option<f32> {
        if now - self.busy_since > PATIENCE_MS { self.status.progress } else { None }
    }

    pub fn has_just_died(&self) -> bool {
        self.deaths > 0
    }

    /// `None`, and nothing is sent, while there is no worker with a field to ask.
    pub fn send(&mut self, request: Request, context: &mut Context) -> Option<RequestId> {
        if !matches!(self.stage, Stage::Starting | Stage::Running) {
            return None;
        }
        if self.is_idle() {
            self.busy_since = context.now();
        }
        self.unhandled = Some(self.post(request, context));
        self.unhandled
    }

    /// Asking for a frame does not count as work.
    pub fn ask_for_frame(&mut self, shot: Shot, context: &mut Context) -> RequestId {
        self.post(Request::Draw(Box::new(shot)), context)
    }

    fn post(&mut self, request: Request, context: &mut Context) -> RequestId {
        self.last_id = self.last_id.next();
        context.errand(Errand::Ask(Numbered { id: self.last_id, message: request }));
        self.last_id
    }

    /// Returns how far every cell has moved, if the torus has followed the canvas.
    pub fn note_status(&mut self, handled: RequestId, status: Status) -> Option<Cell> {
        if self.unhandled == Some(handled) {
            self.unhandled = None;
        }
        let grid = status.topology.grid();
        let before = std::mem::replace(&mut self.anchor, status.is_fitted.then_some((grid.left, grid.top)));
        self.status = status;
        before.zip(self.anchor).filter(|(old, new)| old != new).map(|(old, new)| (new.0 - old.0, new.1 - old.1))
    }

    /// The worker has said something, so it is not stuck.
    pub fn note_word(&mut self, context: &mut Context) {
        self.silent_since = None;
        if context.offered() == Some(&Command::Field(FieldCommand::RestartWorker)) {
            context.dismiss();
        }
    }

    /// Offers to restart a worker that has long kept the screen waiting.
    pub fn watch_silence(&mut self, awaits_frame: bool, context: &mut Context) {
        if !matches!(self.stage, Stage::Starting | Stage::Running) || (self.is_idle() && !awaits_frame) {
            self.silent_since = None;
            return;
        }
        let now = context.now();
        let limit = *self.silent_since.get_or_insert(now) + SILENCE_MS;
        if now >= limit {
            self.silent_since = Some(now);
            let silence = text!("Life's engine is not answering.", "ライフのエンジンが応答しません。");
            context.warn_and_offer(silence, text!("Restart it", "再起動"), Command::Field(FieldCommand::RestartWorker));
        } else if now >= self.alarm {
            self.alarm = limit;
            context.wake_at(limit);
        }
    }

    pub fn note_info(&mut self, info: Info) {
        self.info = info;
    }

    pub fn note_rule(&mut self, rule: RuleCard) {
        self.rule = rule;
    }

    /// A frame proves that the worker is sound.
    pub fn note_frame(&mut self) {
        self.deaths = 0;
    }

    pub fn note_records(&mut self) {
        if self.stage == Stage::ReadingRecords {
            self.stage = Stage::ReadyToStart;
        }
    }

    pub fn start(&mut self) {
        self.stage = Stage::Starting;
        self.status = Status::default();
        self.rule = RuleCard::default();
        self.unhandled = None;
        self.silent_since = None;
    }

    /// `anchor` is the corner that the new field had, if its torus follows the canvas.
    pub fn note_opened(&mut self, anchor: Option<Cell>) {
        self.stage = Stage::Running;
        self.anchor = anchor;
    }

    pub fn give_up(&mut self) {
        self.stage = Stage::Failed;
    }

    pub fn restart(&mut self, context: &mut Context) {
        if self.stage == Stage::Failed {
            self.stage = Stage::ReadyToStart;
        } else {
            context.errand(Errand::EndWorker);
        }
    }

    pub fn note_death(&mut self, context: &mut Context) {
        // Each request to a worker that cannot be made reports a death, and a file can go to one before the start.
        if matches!(self.stage, Stage::Failed | Stage::ReadingRecords) {
            return;
        }
        self.deaths += 1;
        if self.deaths < MAX_DEATHS {
            self.stage = Stage::ReadyToStart;
            return context.warn(text!(
                "Life's engine stopped, and was restarted from the last good state.",
                "ライフのエンジンが停止したため、最後の正常な状態から再開しました。"
            ));
        }
        self.stage = Stage::Failed;
        self.deaths = 0;
        let failure = text!(
            "Life's engine could not be started. Check the connection, or reload the page.",
            "ライフのエンジンを起動できませんでした。接続を確認するか、再読み込みしてください。"
        );
        context.warn_and_offer(failure, text!("Try again", "再試行"), Command::Field(FieldCommand::RestartWorker));
    }
}

/// A worker's memory budget, in MiB.
pub fn budget(context: &Context) -> u32 {
    context.settings().budget().mebibytes().unwrap_or(if context.environment().is_phone { 256 } else { 1024 })
}
