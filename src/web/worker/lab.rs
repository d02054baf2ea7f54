//! A worker of the laboratory. It hears nothing during a task; to cancel one, the page ends the worker.

use super::scope::{self, Heard, now};
use crate::app::life::lab_protocol::Report;
use crate::app::requests::Numbered;
use crate::app::worker::lab::LabSession;

const REPORT_MS: f64 = 250.0;

/// Starts a worker of Life's laboratory.
pub fn start_lab_worker() {
    crate::linker::generate_kernels();
    let mut session = LabSession::default();
    scope::serve(move |channel, heard| {
        let Heard::Request(Numbered { id, message }) = heard else { return };
        let mut next_report = now() + REPORT_MS;
        let message = session.answer(message, &mut |progress| {
            if now() >= next_report {
                scope::reply(channel, &Numbered { id, message: Report::Progress(progress) });
                next_report = now() + REPORT_MS;
            }
        });
        scope::reply(channel, &Numbered { id, message });
    });
}
