//! Describes a replay: its tab, and the line about the move that is shown.

use super::ids::Id;
use crate::app::twenty48::play::BoardMode;
use crate::app::twenty48::storage::format::Replay;
use crate::app::twenty48::{GameScreen, words};
use crate::app::ui::{Text, View, grouped, text};
use crate::twenty48::Direction;

impl GameScreen {
    pub(crate) fn show_replay_panel(&self, view: &mut View) {
        let game = self.shown_game();
        view.slider(Id::Timeline, game.cursor(), self.length());
        view.plain(Id::TimelinePlace, &format!("{} / {}", grouped(game.cursor()), grouped(self.length())));
        view.value(Id::ReplayPace, self.playback.pace());
        view.text(Id::ReplayPaceText, &self.playback.describe());
        view.flag(Id::ReplayRun, "data-on", self.is_replaying());
        view.enable(Id::ReplayBranch, !self.shown.is_in_play());
        self.links.show(view);
    }

    /// The number of moves in a replay of the shown game. Moves that the player has undone do not count.
    pub(crate) fn length(&self) -> usize {
        if let BoardMode::Watch(game) = &self.shown.mode { game.moves().len() } else { self.games.game().cursor() }
    }

    pub(crate) fn shown_replay(&self) -> Replay {
        Replay::of_first(self.shown_game(), self.length())
    }

    /// In a replay, the move about to be played.
    pub(crate) fn watched_next(&self) -> Option<Direction> {
        let BoardMode::Watch(game) = &self.shown.mode else { return None };
        game.moves().get(game.cursor())
    }

    pub(crate) fn watched_move(&self) -> Text {
        let game = self.shown_game();
        let report =
            self.reviews.report.as_ref().filter(|report| report.fingerprint == self.shown_replay().fingerprint());
        let next = self.watched_next().zip(report.and_then(|report| report.grades.get(game.cursor())));
        let next = next
            .map(|(played, &grade)| text!("next:", "次は").then(&words::direction(played)).and(&words::grade(grade)));
        let (cursor, count) = (grouped(game.cursor()), grouped(game.moves().len()));
        text!("Move {cursor} of {count}", "{cursor} / {count}手").and(&next.unwrap_or_default())
    }
}
