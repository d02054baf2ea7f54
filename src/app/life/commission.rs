//! Has the laboratory examine some of the field: the cells come from Life's worker, and go on to a lane.

use serde_bytes::ByteBuf;

use super::connection::{self, Connection, PATIENCE_MS};
use super::context::{Context, Errand};
use super::lab_protocol::{Examination, Lane, Report, Task};
use super::protocol::{Problem, Purpose, Request, Scope};
use super::words;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::{Text, text};
use crate::life::Error;

enum Stage {
    Idle,
    /// Of Life's worker.
    Fetching(RequestId, Examination),
    /// The laboratory has the same id for it.
    Working(RequestId),
}

pub struct Commission {
    lane: Lane,
    stage: Stage,
    since: f64,
    /// Once the laboratory has had time to report any.
    progress: Option<f32>,
}

impl Commission {
    pub fn new(lane: Lane) -> Self {
        Self { lane, stage: Stage::Idle, since: 0.0, progress: None }
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    /// How far it has come, once it has taken long enough to say so.
    pub fn long_progress(&self, now: f64) -> Option<f32> {
        (self.is_busy() && now - self.since > PATIENCE_MS).then_some(self.progress.unwrap_or(0.0))
    }

    pub fn begin(&mut self, scope: Scope, examination: Examination, worker: &mut Connection, context: &mut Context) {
        self.cancel(context);
        context.withdraw(&failure());
        if let Some(request) = worker.send(Request::Export(scope, Purpose::Specimen), context) {
            self.stage = Stage::Fetching(request, examination);
            self.since = context.now();
            self.progress = None;
            context.wake_at(self.since + PATIENCE_MS);
        }
    }

    pub fn cancel(&mut self, context: &mut Context) {
        if let Stage::Working(_) = std::mem::replace(&mut self.stage, Stage::Idle) {
            context.errand(Errand::EndLane(self.lane));
        }
    }

    pub fn awaits_specimen(&self, request: RequestId) -> bool {
        matches!(self.stage, Stage::Fetching(awaited, _) if awaited == request)
    }

    pub fn take_specimen(&mut self, specimen: Result<ByteBuf, Error>, context: &mut Context) {
        let Stage::Fetching(id, examination) = std::mem::replace(&mut self.stage, Stage::Idle) else { return };
        match specimen {
            Ok(cells) => {
                let message = Task::Examine(cells, connection::budget(context), examination);
                context.errand(Errand::Commission(self.lane, Numbered { id, message }));
                self.stage = Stage::Working(id);
            }
            Err(error) => words::report(Problem::Refused(error), context),
        }
    }

    /// `None` says that the lane's worker has died. Returns the answer, if this is it.
    pub fn hear(&mut self, report: Option<Numbered<Report>>, context: &mut Context) -> Option<Report> {
        let Stage::Working(awaited) = self.stage else { return None };
        let Some(Numbered { id, message }) = report else {
            self.stage = Stage::Idle;
            context.warn(failure());
            return None;
        };
        if id != awaited {
            return None;
        }
        if let Report::Progress(progress) = message {
            self.progress = Some(progress);
            return None;
        }
        self.stage = Stage::Idle;
        // A worker's memory never shrinks, and long work may have taken much.
        if self.progress.is_some() {
            context.errand(Errand::EndLane(self.lane));
        }
        let Report::Failed(why) = message else { return Some(message) };
        context.warn(why);
        None
    }
}

pub fn failure() -> Text {
    text!(
        "This tool could not be loaded, or has stopped. Check the connection, and try again.",
        "このツールを読み込めなかったか、停止しました。接続を確認して、もう一度お試しください。"
    )
}
