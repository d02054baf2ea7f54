//! Describes a replay: its tab, and the line about the move that is shown.

use super::ids::Id;
use crate::app::twenty48::play::shown_board::BoardMode;
use crate::app::twenty48::screen::GameScreen;
use crate::app::twenty48::words;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, grouped, text};
use crate::twenty48::Direction;

impl GameScreen {
    pub(crate) fn show_replay_panel(&self, view: &mut View) {
        let game = self.shown_game();
        view.slider(Id::Timeline, game.cursor(), self.length());
        view.plain(Id::TimelinePlace, &format!("{} / {}", grouped(game.cursor()), grouped(self.length())));
        view.value(Id::ReplayPace, self.pacing.pace());
        view.text(Id::ReplayPaceText, &self.pacing.describe());
        view.flag(Id::ReplayRun, "data-on", self.is_replaying());
        view.enable(Id::ReplayBranch, !self.shown.is_in_play());
        self.links.show(view);
    }

    /// The number of moves in a replay of the game that is shown.
    pub(crate) fn length(&self) -> usize {
        self.shown.length(self.games.game())
    }

    /// Tells the moves of the game that is shown from any others.
    pub(crate) fn fingerprint(&self) -> u32 {
        self.shown.replay(self.games.game()).fingerprint()
    }

    /// In a replay, the move about to be played.
    pub(crate) fn watched_next(&self) -> Option<Direction> {
        let BoardMode::Watch(game) = self.shown.mode() else { return None };
        game.moves().get(game.cursor())
    }

    pub(crate) fn watched_move(&self) -> Text {
        let cursor = grouped(self.shown_game().cursor());
        let count = grouped(self.shown_game().moves().len());
        let report = self.reviews.has_report().then(|| self.reviews.report_on(self.fingerprint())).flatten();
        let grade = report.and_then(|report| report.grades.get(self.shown_game().cursor()));
        let next = self
            .watched_next()
            .zip(grade)
            .map(|(played, &grade)| text!("next:", "次は").then(&words::direction(played)).and(&words::grade(grade)));
        text!("Move {cursor} of {count}", "{cursor} / {count}手").and(&next.unwrap_or_default())
    }
}
