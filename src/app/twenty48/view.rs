//! Describes the 2048 screen around its board.

use super::archive::kind_of;
use super::screen::{GameScreen, Message, Mode};
use super::words;
use crate::app::context::Context;
use crate::app::surface::View;
use crate::app::text::{Text, grouped, percent, text};
use crate::twenty48::Direction;
use crate::twenty48::advisor::{MoveReview, reason};

const HINT_IDS: [&str; 4] = ["hint-left", "hint-right", "hint-up", "hint-down"];

impl GameScreen {
    pub(in crate::app) fn show(&self, view: &mut View, context: &Context) {
        let (game, is_playing) = (self.shown_game(), self.is_playing());
        let ((size, rules), is_assisted) = (kind_of(game.setup()), is_playing && self.current.summary.is_assisted);
        view.plain("score", &game.score().to_string());
        view.plain("best", &self.archive.best(size, rules, is_assisted).to_string());
        view.text(
            "best-label",
            &if is_assisted { text!("Best, helped", "ベスト(補助)") } else { text!("Best", "ベスト") },
        );
        let daily = game.setup().seed.strip_prefix("daily-").filter(|day| day.len() == 10);
        view.text(
            "game-kind",
            &daily.map_or(words::kind(size, rules), |day| text!("Daily game, {day}", "今日のゲーム {day}")),
        );
        view.variable("game", "--size", size as i32);

        let is_editing = matches!(self.mode, Mode::Edit { .. });
        view.show("play-controls", is_playing);
        view.show("watch-controls", !is_playing && !is_editing);
        view.show("edit-controls", is_editing);
        view.show("arrow-pad", context.settings.is_on("arrows"));
        view.enable("game-undo", game.cursor() > 0);
        view.enable("game-redo", game.cursor() < game.moves().len());
        view.enable("game-hint", !game.over());
        view.flag("game", "data-moving", self.next_move.is_some() && !is_playing);
        view.flag("game", "data-autoplay", self.next_move.is_some() && is_playing);
        view.attribute("watch-timeline", "max", &game.moves().len().to_string());
        view.value("watch-timeline", game.cursor());

        self.show_message(view);
        self.show_hint(view);
        self.show_panel(view, context);
    }

    /// The id of the button that opens the side panel.
    pub(in crate::app) fn more_button(&self) -> &'static str {
        if self.is_playing() { "game-more" } else { "watch-more" }
    }

    fn show_message(&self, view: &mut View) {
        let (game, board) = (self.shown_game(), self.board());
        let best = self.coach.advice_for(board).and_then(|advice| advice.best());
        let is_over = self.is_playing() && game.over();
        let (tone, message) = match (self.message, &self.mode) {
            (_, Mode::Edit { .. }) => ("", text!("Press a cell to raise its tile.", "マスを押すと数が増えます。")),
            (Message::InvalidInput, _) => {
                ("warning", text!("Invalid input. Try again.", "無効な入力です。もう一度どうぞ。"))
            }
            (Message::Farewell, _) => ("", text!("Thanks for playing!", "遊んでくれてありがとう！")),
            (Message::Hint, _) => match self.next_verdict() {
                Some((played, verdict)) if verdict.reason.is_some() => {
                    ("warning", words::criticism(played, verdict.reason, verdict.best))
                }
                _ => (
                    "",
                    best.map_or(text!("Thinking…", "考え中…"), |best| {
                        text!("Best move:", "おすすめ：").then(&words::direction(best))
                    }),
                ),
            },
            (Message::Warning(played), _) => (
                "warning",
                best.map_or(Text::default(), |best| words::criticism(played, Some(reason(board, played, best)), best)),
            ),
            (_, Mode::Watch(_)) => ("", self.watched_move()),
            _ if is_over && game.won() => ("alarm", text!("You win! Game Over!", "2048達成！ ゲームオーバー！")),
            _ if is_over => ("alarm", text!("Game Over!", "ゲームオーバー！")),
            (Message::Won, _) => ("good", text!("You win! You made 2048.", "2048達成！ おめでとう！")),
            _ => ("", Text::default()),
        };
        view.attribute("message", "data-tone", tone);
        view.text("message", &message);

        let warned = if let Message::Warning(direction) = self.message { Some(direction) } else { None };
        let can_go_on = self.message == Message::Farewell || (self.message == Message::Won && !is_over);
        view.show("banner", is_over || can_go_on || warned.is_some());
        view.flag("game", "data-aside", self.message == Message::Farewell);
        view.show("banner-continue", can_go_on);
        view.show("banner-anyway", warned.is_some());
        view.attribute("banner-anyway", "value", warned.map_or("", Direction::name));
        view.show("banner-new", is_over && !can_go_on);
        view.show("banner-review", is_over && !can_go_on);
    }

    /// In the replay of a reviewed game, the move about to be played and the verdict on it.
    fn next_verdict(&self) -> Option<(Direction, &MoveReview)> {
        let (Mode::Watch(game), Some(review)) = (&self.mode, &self.coach.review) else { return None };
        let is_reviewed = review.game.setup() == game.setup() && review.game.moves() == game.moves();
        game.moves().get(game.cursor()).zip(review.moves.get(game.cursor())).filter(|_| is_reviewed)
    }

    fn watched_move(&self) -> Text {
        let game = self.shown_game();
        let (cursor, count) = (grouped(game.cursor()), grouped(game.moves().len()));
        let next = self.next_verdict().map(|(played, verdict)| {
            text!("next:", "次は").then(&words::direction(played)).and(&words::grade(verdict.grade))
        });
        text!("Move {cursor} of {count}", "{cursor} / {count}手").and(&next.unwrap_or_default())
    }

    fn show_hint(&self, view: &mut View) {
        let advice =
            self.coach.advice_for(self.board()).filter(|_| matches!(self.message, Message::Hint | Message::Warning(_)));
        view.show("hints", advice.is_some());
        let help = match self.mode {
            _ if advice.is_some() => text!("Each move is compared with the best.", "数字は最善手と比べた評価です。"),
            Mode::Play => Text::default(),
            Mode::Watch(_) => text!("Replay: watching changes nothing.", "リプレイ中です。ゲームは変わりません。"),
            Mode::Edit { .. } => text!("Set up a board, then press Start.", "盤面を作って「開始」を押します。"),
        };
        view.text("mode-help", &help);
        for (id, direction) in HINT_IDS.into_iter().zip(Direction::ALL) {
            let share = advice.and_then(|advice| advice.loss(direction)).map(|loss| percent(1.0 - loss));
            let is_best = advice.is_some_and(|advice| advice.best() == Some(direction));
            view.show(id, share.is_some());
            view.flag(id, "data-best", is_best);
            // Only the best move shows 100, however close another comes.
            let share = share.unwrap_or(0).min(if is_best { 100 } else { 99 });
            view.plain(id, &format!("{} {share}%", ["←", "→", "↑", "↓"][direction as usize]));
        }
    }
}
