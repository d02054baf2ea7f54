//! The screen's line to its worker: whether it is up, what it has been asked, and what it last said of the field.

use super::command::Command;
use super::context::{Context, Errand};
use super::protocol::{Request, Shot, Status};
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::text;
use crate::life::Info;

/// A worker that dies this often with no frame in between is not started again unasked.
const MAX_DEATHS: u32 = 3;
/// Work that ends sooner than this shows no progress bar.
const PATIENCE_MS: f64 = 400.0;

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
    last_id: RequestId,
    /// The latest request, frames apart, until a status says that it has been handled.
    unhandled: Option<RequestId>,
    /// When the work in progress began.
    busy_since: f64,
    deaths: u32,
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

    /// Whether the worker has done all that it was asked.
    pub fn is_idle(&self) -> bool {
        self.unhandled.is_none() && self.status.progress.is_none()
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
        self.post(Request::Draw(shot), context)
    }

    fn post(&mut self, request: Request, context: &mut Context) -> RequestId {
        self.last_id = self.last_id.next();
        context.errand(Errand::Ask(Numbered { id: self.last_id, message: request }));
        self.last_id
    }

    pub fn note_status(&mut self, handled: RequestId, status: Status) {
        if self.unhandled == Some(handled) {
            self.unhandled = None;
        }
        self.status = status;
    }

    pub fn note_info(&mut self, info: Info) {
        self.info = info;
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
        self.unhandled = None;
    }

    pub fn note_opened(&mut self) {
        self.stage = Stage::Running;
    }

    pub fn give_up(&mut self) {
        self.stage = Stage::Failed;
    }

    pub fn retry(&mut self) {
        if self.stage == Stage::Failed {
            self.stage = Stage::ReadyToStart;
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
        context.warn_and_offer(failure, text!("Try again", "再試行"), Command::RestartWorker);
    }
}
