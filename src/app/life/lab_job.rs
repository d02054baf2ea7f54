//! A task on a copy of the field's cells, such as Identify or a GIF. The cells come from Life's worker and go on to a
//! worker of the lab, which no other task shares, so closing that worker cancels the task.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Context;
use super::field::{PROGRESS_DELAY_MS, WorkerConnection};
use super::worker::{CellScope, ExportTarget, LifeRequest, Problem};
use crate::app::life::problems::{errors, report};
use crate::app::life::worker::reading;
use crate::app::shell::{NoticeKind, Numbered, RequestId, WorkerId, workers};
use crate::app::ui::{Text, text};
use crate::life::{Error, Life, Pace};

#[derive(Serialize, Deserialize)]
struct JobRequest<T> {
    /// The pattern, as macrocell.
    cells: ByteBuf,
    /// The memory budget, in MiB.
    budget: u32,
    task: T,
}

#[derive(Serialize, Deserialize)]
pub enum JobResponse<R> {
    /// How far the task has come. This is sent now and then, before the result.
    Progress(f32),
    Done(Result<R, Text>),
}

enum JobState<T> {
    Idle,
    /// Life's worker has been asked for the cells.
    Fetching(RequestId, T),
    Working(RequestId),
}

/// Follows one task from its request to its result. `T` says what to do with the cells.
pub struct LabJob<T> {
    worker: WorkerId,
    state: JobState<T>,
    started: f64,
    /// This is `None` until the worker first reports progress.
    progress: Option<f32>,
}

impl<T: Serialize> LabJob<T> {
    pub fn new(worker: WorkerId) -> Self {
        Self { worker, state: JobState::Idle, started: 0.0, progress: None }
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.state, JobState::Idle)
    }

    /// Returns the task's progress, once it has taken long enough for a progress bar.
    pub fn long_progress(&self, now: f64) -> Option<f32> {
        (self.is_busy() && now - self.started >= PROGRESS_DELAY_MS).then_some(self.progress.unwrap_or(0.0))
    }

    pub fn update(&self, context: &mut Context) {
        if self.is_busy() {
            context.wake_at(self.started + PROGRESS_DELAY_MS);
        }
    }

    pub fn begin(&mut self, scope: CellScope, task: T, connection: &mut WorkerConnection, context: &mut Context) {
        self.cancel(context);
        context.withdraw(NoticeKind::LabFailure);
        if let Some(request) = connection.send(LifeRequest::Export(scope, ExportTarget::Lab), context) {
            *self = Self { state: JobState::Fetching(request, task), started: context.now(), ..Self::new(self.worker) };
        }
    }

    pub fn cancel(&mut self, context: &mut Context) {
        if let JobState::Working(_) = std::mem::replace(&mut self.state, JobState::Idle) {
            context.outbox().close(self.worker);
        }
    }

    /// Life's worker has answered a request for cells. Returns whether that was this job's request.
    pub fn on_cells(&mut self, request: RequestId, cells: &Result<ByteBuf, Error>, context: &mut Context) -> bool {
        self.state = match (&self.state, cells) {
            (JobState::Fetching(awaited, task), Ok(cells)) if *awaited == request => {
                let job = JobRequest { cells: cells.clone(), budget: context.memory_budget(), task };
                JobState::Working(context.ask(self.worker, &job))
            }
            (JobState::Fetching(awaited, _), Err(error)) if *awaited == request => {
                report::report(Problem::Refused(error.clone()), context);
                JobState::Idle
            }
            _ => return false,
        };
        true
    }

    /// Takes a response, or `None` if the worker has died. Returns the result, if this is it.
    pub fn receive<R>(&mut self, response: Option<Numbered<JobResponse<R>>>, context: &mut Context) -> Option<R> {
        let JobState::Working(awaited) = self.state else { return None };
        match response {
            None => {
                self.state = JobState::Idle;
                warn_of_failure(context);
            }
            Some(Numbered { id, .. }) if id != awaited => {}
            Some(Numbered { message: JobResponse::Progress(progress), .. }) => self.progress = Some(progress),
            Some(Numbered { message: JobResponse::Done(result), .. }) => {
                self.state = JobState::Idle;
                // A worker's memory never shrinks, and long work may have taken much.
                if self.progress.is_some() {
                    context.outbox().close(self.worker);
                }
                return result.map_err(|why| _ = context.warn(why)).ok();
            }
        }
        None
    }
}

pub fn warn_of_failure(context: &mut Context) {
    let failure = text!(
        "This tool could not be loaded, or has stopped. Check the connection, and try again.",
        "このツールを読み込めなかったか、停止しました。接続を確認して、もう一度お試しください。"
    );
    context.warn(failure).of_kind(NoticeKind::LabFailure);
}

/// Runs in the worker: reads the cells and does the work, with a report of progress every few milliseconds.
pub fn answer<T: DeserializeOwned, R: Serialize>(
    request: &[u8],
    report: &mut dyn FnMut(Vec<u8>),
    work: impl AsyncFnOnce(Life, T, &Pace) -> Result<R, Text>,
) -> Vec<u8> {
    let Numbered { id, message: JobRequest { cells, budget, task } } = workers::read_request(request);
    let respond = |message: JobResponse<R>| workers::encode(&Numbered { id, message });
    let job = async |pace: &Pace| {
        let life = reading::read_own(&cells, (budget as usize) << 20, pace).await;
        work(life.map_err(errors::failure)?, task, pace).await
    };
    respond(JobResponse::Done(Pace::finish_reporting(job, |share| report(respond(JobResponse::Progress(share))))))
}
