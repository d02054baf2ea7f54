//! Connects the stored fields to the one on the screen.

use crate::app::life::field::ConnectionState;
use crate::app::life::files::PendingPattern;
use crate::app::life::worker::CameraAim;
use crate::app::life::{Context, LifeScreen};
use crate::app::stored::database::RecordSet;

impl LifeScreen {
    pub(crate) fn read_fields(&mut self, reading: &RecordSet, context: &mut Context) {
        let connection = &self.player.connection;
        let has_started = !matches!(connection.state, ConnectionState::ReadingRecords | ConnectionState::ReadyToStart);
        let is_untouched = !self.opening.has_been_used && !connection.status().can_undo;
        // If the database comes back only after the start, the user may have gone on without it.
        let missed = self.autosave.read(reading, has_started, context).filter(|_| is_untouched);
        if let Some(stored) = self.autosave.finish_reopen(reading, context).or(missed) {
            self.open(PendingPattern::stored(stored), context);
        }
        if self.player.connection.state == ConnectionState::ReadingRecords {
            self.player.connection.state = ConnectionState::ReadyToStart;
        }
    }

    pub(crate) fn update_autosave(&mut self, context: &mut Context) {
        // While the address names an exhibit, the stored field is still the one before it.
        if self.exhibits.view_behind().is_none() {
            let is_bad_moment = self.is_bad_moment_to_copy(context);
            self.autosave.update(&mut self.player, is_bad_moment, context);
        }
    }

    /// Whether copying a large field now would hold up a long jump, the user's Cancel, or the frame that shows where it
    /// stopped; or would come before the view is known.
    fn is_bad_moment_to_copy(&self, context: &Context) -> bool {
        let is_shown = context.is_shown();
        let awaits_frame = is_shown && self.awaits_frame(context);
        let is_held_up = self.player.connection.status().progress.is_some() || awaits_frame;
        (is_held_up && !(is_shown && self.player.playback.is_playing()))
            || (is_shown && self.player.viewpoint.aim() == CameraAim::Fit)
    }

    pub(crate) fn on_page_closed(&self, context: &mut Context) {
        let view = self.exhibits.view_behind().unwrap_or(self.player.view());
        self.autosave.on_closing(self.player.connection.is_running().then_some(view), context);
    }
}
