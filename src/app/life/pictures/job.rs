//! The picture that is being made, from the request to the download.

use serde_bytes::ByteBuf;

use super::protocol::{PictureFile, PictureTask};
use crate::app::life::context::Context;
use crate::app::life::field::connection::Connection;
use crate::app::life::files::exports;
use crate::app::life::lab_job::{JobResponse, LabJob};
use crate::app::life::worker::protocol::Scope;
use crate::app::shell::workers::{Numbered, RequestId, WorkerId};
use crate::app::ui::choice::Choice;
use crate::life::Error;

pub struct PictureJob {
    job: LabJob<PictureTask>,
    /// The name of the pattern, for the file.
    name: String,
}

impl Default for PictureJob {
    fn default() -> Self {
        Self { job: LabJob::new(WorkerId::Pictures), name: String::new() }
    }
}

impl PictureJob {
    pub fn job(&self) -> &LabJob<PictureTask> {
        &self.job
    }

    pub fn begin(&mut self, task: PictureTask, connection: &mut Connection, context: &mut Context) {
        context.clear_notice();
        self.name.clone_from(&connection.info().name);
        self.job.begin(task.area.map_or(Scope::Field, Scope::Area), task, connection, context);
    }

    pub fn cancel(&mut self, context: &mut Context) {
        self.job.cancel(context);
    }

    pub fn on_cells(&mut self, request: RequestId, cells: &Result<ByteBuf, Error>, context: &mut Context) {
        self.job.on_cells(request, cells, context);
    }

    pub fn receive(&mut self, response: Option<Numbered<JobResponse<PictureFile>>>, context: &mut Context) {
        if let Some(PictureFile { kind, bytes }) = self.job.receive(response, context) {
            exports::download(bytes.into_vec(), kind.name(), &self.name, context);
        }
    }
}
