//! Keeps a copy of the field, for a reload and for restarting the worker.

use super::camera::Camera;
use super::kept::FIELD_KEY;
use super::protocol::{Aim, Purpose, Request};
use super::screen::{LifeScreen, Stage};
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::text::text;

/// While it runs, the field is kept this often, or less if keeping it is slow.
const KEEP_INTERVAL_MS: f64 = 3000.0;

#[derive(Default)]
pub struct Keeping {
    /// The revision, view and play state that were last kept.
    kept: Option<(u32, Camera, bool)>,
    /// When the request that is still out was sent.
    since: Option<f64>,
    not_before: f64,
    has_alarm: bool,
    has_failed: bool,
}

impl LifeScreen {
    /// Whether the cells as they are now have gone to the database. A large field takes a while to write.
    pub(super) fn is_field_kept(&self) -> bool {
        self.keeping.since.is_none() && self.keeping.kept.is_some_and(|kept| kept.0 == self.status.revision)
    }

    /// After every event, on either screen.
    pub(in crate::app) fn keep_field(&mut self, context: &mut Context) {
        let (now, state) = (context.clock.now, (self.status.revision, self.camera, self.playback.is_playing));
        let is_shown = context.shows_life();
        let is_moving = is_shown && state.2;
        // Copying a large field would hold up a long jump, the user's Cancel, or the frame that shows where it stopped.
        let awaits_frame = is_shown && (self.is_frame_due || self.is_stale(context));
        let would_hold_up = !is_moving && (self.status.progress.is_some() || awaits_frame);
        let is_unfinished = is_shown && (self.aim == Aim::Fit || self.gesture.is_drawing());
        let is_kept = self.keeping.kept == Some(state) || self.keeping.since.is_some();
        if self.stage != Stage::Running || is_kept || would_hold_up || is_unfinished {
            return;
        }
        let is_finished_change =
            self.is_idle() && !is_moving && self.keeping.kept.is_none_or(|kept| (kept.0, kept.2) != (state.0, state.2));
        if is_finished_change || now >= self.keeping.not_before {
            (self.keeping.kept, self.keeping.since, self.keeping.has_alarm) = (Some(state), Some(now), false);
            let purpose = Purpose::Keep {
                key: FIELD_KEY.to_owned(),
                name: String::new(),
                camera: self.camera,
                is_playing: state.2,
            };
            self.send(Request::Export(None, purpose), context);
        } else if !std::mem::replace(&mut self.keeping.has_alarm, true) {
            context.request(Effect::WakeAfter((self.keeping.not_before - now) as u32 + 50));
        }
    }

    pub(super) fn field_kept(&mut self, record: Option<Vec<u8>>, context: &mut Context) {
        let took = context.clock.now - self.keeping.since.take().unwrap_or(context.clock.now);
        self.keeping.not_before = context.clock.now + KEEP_INTERVAL_MS.max(10.0 * took);
        if !std::mem::replace(&mut self.keeping.has_failed, record.is_none()) && record.is_none() {
            context.warn(text!(
                "The field is too large to be kept over a reload.",
                "盤面が大きすぎるため、再読み込み後には復元できません。"
            ));
        }
        if let Some(record) = record {
            self.shelf.field = Some(record.clone());
            context.request(Effect::WriteRecord(FIELD_KEY.to_owned(), Some(record)));
        }
    }
}
