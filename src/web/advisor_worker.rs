//! The advisor's worker: one answer for each question.

use std::cell::RefCell;

use super::worker_scope::{self, Heard};
use crate::app::worker::Adviser;

/// Starts the advisor's worker.
pub fn start_advisor_worker() {
    let (adviser, attachment) = (RefCell::new(Adviser::default()), RefCell::new(Vec::new()));
    worker_scope::serve(move |heard| match heard {
        Heard::Attachment(bytes) => _ = attachment.replace(bytes),
        Heard::Request(question) => {
            worker_scope::reply(&adviser.borrow_mut().answer(question, &mut attachment.borrow_mut()))
        }
    });
}
