//! Keeps this tab's field, for a reload and for restarting the worker.

use super::connection::Connection;
use super::context::Context;
use super::field_key::{FIELD_KEY_START, FieldKey};
use super::kept::{Kept, KeptView, Worth};
use super::protocol::{FieldRecord, Request};
use super::recent::Recent;
use super::tab::{Farewell, Tab};
use crate::app::requests::RequestId;
use crate::app::stored::database::Reading;
use crate::app::ui::text::text;

/// While it runs, the field is kept this often, or less if keeping it is slow.
const KEEP_INTERVAL_MS: f64 = 3000.0;

/// All that a kept field depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct FieldState {
    pub revision: u32,
    pub view: KeptView,
}

/// When to ask the worker for the next copy.
#[derive(Default)]
struct Schedule {
    asked: Option<FieldState>,
    /// When the request that is still out was sent.
    awaited_since: Option<f64>,
    not_before: f64,
    /// Whether the next copy should wait for nothing but the one before it.
    is_urgent: bool,
    has_alarm: bool,
    is_too_large: bool,
}

#[derive(Default)]
pub struct Autosave {
    tab: Tab,
    recent: Recent,
    /// Whether the database has yet said which fields it has.
    has_read: bool,
    /// The record that the field was last kept as, or was taken from. A restarted worker starts from this.
    latest: Option<FieldKey>,
    /// Whether the next copy takes that record's place. It does not if that is another tab's, or a replaced field's.
    owns_latest: bool,
    schedule: Schedule,
    writing: Option<RequestId>,
}

impl Autosave {
    pub fn new(context: &mut Context) -> Self {
        Self { tab: Tab::open(context), ..Self::default() }
    }

    pub fn recent(&self) -> &Recent {
        &self.recent
    }

    pub fn latest(&self) -> Option<FieldKey> {
        self.latest
    }

    /// Returns whether it has just learnt of a field that this tab should have started with.
    pub fn read(&mut self, reading: Reading) -> bool {
        let is_first = !self.has_read && reading.covers(FIELD_KEY_START);
        self.has_read |= is_first;
        self.recent.read(reading);
        if let Some(latest) = self.latest {
            // Another tab has let it go, to make room.
            if self.recent.key(&latest.to_string()).is_none() {
                self.schedule.asked = None;
            }
            return false;
        }
        if is_first {
            let last = self.tab.last_farewell().and_then(|farewell| self.recent.key(&farewell.key));
            let of_this_tab = self.tab.predecessor().and_then(|tab| self.recent.latest(Some(tab)));
            self.latest = last.or(of_this_tab).or(self.recent.latest(None));
            self.owns_latest = self.latest.is_some_and(|key| key.time > 0 && key.tab == self.tab.id());
        }
        self.latest.is_some()
    }

    /// The field to start a worker with.
    pub fn field(&mut self, context: &mut Context) -> Option<Kept> {
        let name = self.latest?.to_string();
        let mut kept = self.recent.open(&name, context)?;
        if let Some(view) = self.tab.last_farewell().filter(|last| last.key == name).and_then(|last| last.view) {
            kept.view = view.checked();
        }
        Some(kept)
    }

    /// The field on the screen is not the one in the latest record, which must be left as it is.
    pub fn disown(&mut self) {
        self.owns_latest = false;
        self.schedule.asked = None;
    }

    pub fn reopen(&mut self, name: &str, context: &mut Context) -> Option<Kept> {
        self.recent.open(name, context)
    }

    /// The worker could not open the field. Returns whether there was one.
    pub fn set_aside(&mut self, context: &mut Context) -> bool {
        let Some(key) = self.latest.take() else { return false };
        self.recent.set_aside(key, context);
        true
    }

    /// A new worker counts its revisions anew.
    pub fn forget_request(&mut self) {
        self.schedule = Schedule::default();
    }

    /// Whether the database has had its say on the cells at this revision. A large field takes a while to write.
    pub fn has_kept(&self, revision: u32) -> bool {
        let Schedule { asked, awaited_since, .. } = self.schedule;
        awaited_since.is_none() && self.writing.is_none() && asked.is_some_and(|asked| asked.revision == revision)
    }

    /// The user has changed the field, or the page may not be there when the next copy falls due.
    pub fn hurry(&mut self) {
        self.schedule.is_urgent = true;
    }

    pub fn is_urgent(&self) -> bool {
        self.schedule.is_urgent
    }

    /// Keeps the field if that is due: at once after a change that has come to rest, and otherwise now and then.
    pub fn consider(&mut self, state: FieldState, is_moving: bool, connection: &mut Connection, context: &mut Context) {
        let schedule = &mut self.schedule;
        // Until the worker has told of an edit, the revision is the one before it.
        if schedule.awaited_since.is_some() || (schedule.is_urgent && !connection.has_heard_all()) {
            return;
        }
        let is_urgent = std::mem::take(&mut schedule.is_urgent);
        if schedule.asked == Some(state) {
            return;
        }
        let is_only_the_view = schedule
            .asked
            .is_some_and(|asked| asked.revision == state.revision && asked.view.is_playing == state.view.is_playing);
        let is_finished_change = connection.is_idle() && !is_moving && !is_only_the_view;
        if is_urgent || is_finished_change || context.now() >= schedule.not_before {
            schedule.awaited_since = connection.send(Request::Keep(state.view), context).map(|_| context.now());
            schedule.asked = Some(state);
            schedule.has_alarm = false;
        } else if !schedule.has_alarm {
            schedule.has_alarm = true;
            context.wake_at(schedule.not_before);
        }
    }

    /// The worker has written a copy, or could not.
    pub fn receive(&mut self, record: Option<FieldRecord>, context: &mut Context) {
        let schedule = &mut self.schedule;
        let took = schedule.awaited_since.take().map_or(0.0, |since| context.now() - since);
        schedule.not_before = context.now() + KEEP_INTERVAL_MS.max(10.0 * took);
        if record.is_none() && !schedule.is_too_large {
            context.warn(text!(
                "The field is too large to be kept over a reload.",
                "盤面が大きすぎるため、再読み込み後には復元できません。"
            ));
        }
        schedule.is_too_large = record.is_none();
        // While the stored field cannot be read, the opening scene must not become the one that a reload brings.
        if let Some(record) = record.filter(|record| self.has_read || record.worth != Worth::Spare) {
            self.write(record, context);
        }
    }

    /// The field has been replaced. Its last copy stays, under Recent.
    pub fn retire(&mut self, last_copy: Option<FieldRecord>, context: &mut Context) {
        if let Some(record) = last_copy {
            self.write(record, context);
        }
        self.disown();
    }

    fn write(&mut self, record: FieldRecord, context: &mut Context) {
        let (key, write) = self.recent.write(record, self.tab.id(), self.latest.filter(|_| self.owns_latest), context);
        self.latest = Some(key);
        self.owns_latest = true;
        self.writing = Some(write);
    }

    pub fn note_written(&mut self, write: RequestId, is_stored: bool) {
        self.writing.take_if(|awaited| *awaited == write);
        if !is_stored {
            self.recent.note_refusal();
        }
    }

    /// `view` is `None` if the field has not been shown.
    pub fn note_closing(&self, view: Option<KeptView>, context: &mut Context) {
        let farewell = match self.latest.zip(view) {
            Some((key, view)) => Farewell { key: key.to_string(), view: Some(view) },
            None => self.tab.last_farewell().cloned().unwrap_or_default(),
        };
        self.tab.leave_note(Some(farewell), context);
    }

    pub fn note_reopening(&self, context: &mut Context) {
        self.tab.leave_note(None, context);
    }
}
