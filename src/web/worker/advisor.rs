//! The advisor's worker: one answer for each question.

use rustc_hash::FxHashMap;

use super::scope::{self, Heard};
use crate::app::worker::AdvisorSession;

/// Starts the advisor's worker.
pub fn start_advisor_worker() {
    let mut sessions: FxHashMap<u32, AdvisorSession> = FxHashMap::default();
    scope::serve(move |channel, heard| match heard {
        Heard::Attachment(bytes) => sessions.entry(channel).or_default().attach(bytes),
        Heard::Request(question) => scope::reply(channel, &sessions.entry(channel).or_default().answer(question)),
        Heard::Close => drop(sessions.remove(&channel)),
    });
}
