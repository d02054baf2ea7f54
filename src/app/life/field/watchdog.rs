//! Notices when Life's worker is slow, silent or dead, and restarts it.

use super::commands::FieldCommand;
use super::connection::{ConnectionState, WorkerConnection};
use super::player::Player;
use crate::app::life::Context;
use crate::app::ui::text;

/// A worker that dies this often with no frame in between is not started again unasked.
const MAX_DEATHS: u32 = 3;
/// Work that ends sooner than this shows no progress bar.
pub const PROGRESS_DELAY_MS: f64 = 400.0;
/// A worker that says nothing for this long may be stuck. Only the user can tell, so it is not ended unasked.
const SILENCE_MS: f64 = 10_000.0;

#[derive(Default)]
pub struct Watchdog {
    /// When the work in progress began.
    busy_since: Option<f64>,
    /// Since when a response has been awaited, with no message from the worker.
    silent_since: Option<f64>,
    /// How often the worker has died since the last frame, which proved it sound.
    pub deaths: u32,
}

impl Watchdog {
    /// Returns the worker's progress, once the work has taken long enough for a progress bar.
    pub fn long_progress(&self, connection: &WorkerConnection, now: f64) -> Option<f32> {
        connection.status().progress.filter(|_| self.busy_since.is_some_and(|since| now - since > PROGRESS_DELAY_MS))
    }

    /// The worker has said something, so it is not stuck.
    pub fn on_response(&mut self, connection: &WorkerConnection, context: &mut Context) {
        self.silent_since = None;
        self.busy_since.take_if(|_| connection.is_idle());
        context.withdraw_offer(FieldCommand::RestartWorker);
    }

    /// Offers to restart a worker that has long kept the screen waiting.
    pub fn update(&mut self, player: &Player, context: &mut Context) {
        let (connection, now) = (&player.connection, context.now());
        if !connection.is_up() || (connection.is_idle() && !player.frames.is_awaiting()) {
            self.silent_since = None;
            return;
        }
        if !connection.is_idle() {
            self.busy_since.get_or_insert(now);
        }
        let since = self.silent_since.get_or_insert(now);
        if now >= *since + SILENCE_MS {
            *since = now;
            let silence = text!("Life's engine is not answering.", "ライフのエンジンが応答しません。");
            context.warn(silence).offering(text!("Restart it", "再起動"), FieldCommand::RestartWorker);
        }
        context.wake_at(*since + SILENCE_MS);
    }

    pub fn on_death(&mut self, connection: &mut WorkerConnection, context: &mut Context) {
        // Each request to a worker that cannot be made reports a death, and a file can go to one before the start.
        if matches!(connection.state, ConnectionState::Failed | ConnectionState::ReadingRecords) {
            return;
        }
        *self = Self { deaths: (self.deaths + 1) % MAX_DEATHS, ..Self::default() };
        if self.deaths > 0 {
            connection.state = ConnectionState::ReadyToStart;
            context.warn(text!(
                "Life's engine stopped, and was restarted from the last good state.",
                "ライフのエンジンが停止したため、最後の正常な状態から再開しました。"
            ));
        } else {
            connection.state = ConnectionState::Failed;
            let failure = text!(
                "Life's engine could not be started. Check the connection, or reload the page.",
                "ライフのエンジンを起動できませんでした。接続を確認するか、再読み込みしてください。"
            );
            context.warn(failure).offering(text!("Try again", "再試行"), FieldCommand::RestartWorker);
        }
    }
}
