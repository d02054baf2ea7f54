//! The commands that watch a game.

use crate::app::twenty48::play::BoardMode;
use crate::app::twenty48::storage::format::{Replay, as_played};
use crate::app::twenty48::{Context, GameScreen};
use crate::app::ui::{commands, text};
use crate::twenty48::Game;

commands! {
    pub enum ReplayCommand {
        "2048.run" => ToggleReplay,
        "2048.pace" => SetPace(usize),
        "2048.seek" => Seek(usize),
    }
}

/// A linked replay shows its first board for this long.
const REPLAY_DELAY_MS: f64 = 600.0;

impl GameScreen {
    pub(crate) fn run_replay(&mut self, command: ReplayCommand, context: &mut Context) {
        match command {
            ReplayCommand::ToggleReplay => self.toggle_replay(context),
            ReplayCommand::SetPace(pace) => self.playback.set_pace(pace),
            ReplayCommand::Seek(cursor) => self.watch(self.replayed_game(), cursor),
        }
    }

    /// Copies the shown game for watching. Moves that the player has undone are left out.
    pub(crate) fn replayed_game(&self) -> Game {
        if let BoardMode::Watch(game) = &self.shown.mode { Game::clone(game) } else { as_played(self.games.game()) }
    }

    pub(crate) fn watch(&mut self, mut game: Game, cursor: usize) {
        game.seek(cursor);
        self.enter(BoardMode::Watch(Box::new(game)));
    }

    fn toggle_replay(&mut self, context: &mut Context) {
        if self.is_replaying() {
            return self.playback.stop();
        }
        let game = self.replayed_game();
        let cursor = if game.cursor() < game.moves().len() { game.cursor() } else { 0 };
        self.watch(game, cursor);
        self.playback.start(context.now());
    }

    pub(crate) fn open_replay(&mut self, text: &str, context: &mut Context) {
        match Replay::decode(text).and_then(|replay| replay.game()) {
            Ok(game) => {
                self.watch(game, 0);
                if !context.environment().reduced_motion {
                    self.playback.start(context.now() + REPLAY_DELAY_MS);
                }
            }
            Err(why) => _ = context.warn(why.explain(text!("The replay or data", "このリプレイまたはデータ"))),
        }
    }

    pub(crate) fn tick_replay(&mut self, context: &mut Context) {
        let moves = self.playback.take_replay_moves(context.now());
        if moves > 0 && !self.shown.skip_ahead(moves) {
            self.playback.stop();
        }
    }
}
