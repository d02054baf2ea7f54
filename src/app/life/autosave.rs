//! Keeps a copy of the field, for a reload and for restarting the worker.

use super::camera::Camera;
use super::connection::Connection;
use super::context::{Context, Errand};
use super::kept::{FIELD_KEY, Kept};
use super::protocol::{Purpose, Request};
use super::records;
use crate::app::context::Effect;
use crate::app::requests::RequestId;
use crate::app::ui::text::text;

/// While it runs, the field is kept this often, or less if keeping it is slow.
const KEEP_INTERVAL_MS: f64 = 3000.0;

/// All that a kept field depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct FieldState {
    pub revision: u32,
    pub camera: Camera,
    pub is_playing: bool,
}

#[derive(Default)]
pub struct Autosave {
    /// The last copy, in its stored form. A restarted worker starts from this.
    record: Option<Vec<u8>>,
    /// What was last asked to be kept.
    asked: Option<FieldState>,
    /// The request that is still out, and when it was sent.
    awaited: Option<(RequestId, f64)>,
    not_before: f64,
    has_alarm: bool,
    has_failed: bool,
}

impl Autosave {
    /// Takes the field that the last visit left.
    pub fn read(&mut self, stored: &[(String, Vec<u8>)], context: &mut Context) {
        let Some((key, bytes)) = stored.iter().find(|(key, _)| key == FIELD_KEY) else { return };
        if records::read(key, bytes, context).is_some() {
            self.record = Some(bytes.clone());
        }
    }

    pub fn field(&self) -> Option<Kept> {
        Kept::decode(self.record.as_deref()?).ok()
    }

    /// The worker could not open the copy, which the next one would overwrite. Returns whether there was one.
    pub fn set_aside(&mut self, context: &mut Context) -> bool {
        let Some(record) = self.record.take() else { return false };
        records::set_aside(FIELD_KEY, record, context);
        true
    }

    /// A new worker counts its revisions anew.
    pub fn forget_request(&mut self) {
        *self = Self { record: self.record.take(), ..Self::default() };
    }

    /// Whether the cells at this revision have gone to the database. A large field takes a while to write.
    pub fn has_kept(&self, revision: u32) -> bool {
        self.awaited.is_none() && self.asked.is_some_and(|asked| asked.revision == revision)
    }

    pub fn awaits(&self, id: RequestId) -> bool {
        self.awaited.is_some_and(|(awaited, _)| awaited == id)
    }

    /// Keeps the field if that is due: at once after a change that has come to rest, and otherwise now and then.
    pub fn consider(&mut self, state: FieldState, is_moving: bool, connection: &mut Connection, context: &mut Context) {
        if self.asked == Some(state) || self.awaited.is_some() {
            return;
        }
        let now = context.now();
        let is_only_the_view = self.asked.is_some_and(|asked| FieldState { camera: state.camera, ..asked } == state);
        let is_finished_change = connection.is_idle() && !is_moving && !is_only_the_view;
        if is_finished_change || now >= self.not_before {
            let FieldState { camera, is_playing, .. } = state;
            let purpose = Purpose::Keep { key: FIELD_KEY.to_owned(), name: String::new(), camera, is_playing };
            self.awaited = connection.send(Request::Export(None, purpose), context).map(|id| (id, now));
            self.asked = Some(state);
            self.has_alarm = false;
        } else if !self.has_alarm {
            self.has_alarm = true;
            context.request(Effect::WakeAfter((self.not_before - now) as u32 + 50));
        }
    }

    /// The worker has written the copy, or could not.
    pub fn receive(&mut self, record: Option<Vec<u8>>, context: &mut Context) {
        let took = self.awaited.take().map_or(0.0, |(_, since)| context.now() - since);
        self.not_before = context.now() + KEEP_INTERVAL_MS.max(10.0 * took);
        if record.is_none() && !self.has_failed {
            context.warn(text!(
                "The field is too large to be kept over a reload.",
                "盤面が大きすぎるため、再読み込み後には復元できません。"
            ));
        }
        self.has_failed = record.is_none();
        if record.is_some() {
            context.errand(Errand::WriteRecord(FIELD_KEY.to_owned(), record.clone()));
            self.record = record;
        }
    }
}
