//! The advisor's worker: one answer for each question.

use super::worker_scope::{self, Heard};
use crate::app::worker::Adviser;

/// Starts the advisor's worker.
pub fn start_advisor_worker() {
    let (mut adviser, mut attachment) = (Adviser::default(), Vec::new());
    worker_scope::serve(move |heard| match heard {
        Heard::Attachment(bytes) => attachment = bytes,
        Heard::Request(question) => worker_scope::reply(&adviser.answer(question, &mut attachment)),
    });
}
