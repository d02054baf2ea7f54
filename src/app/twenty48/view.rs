//! Describes the 2048 screen around its board.

use super::advice::Counsel;
use super::archive::Archive;
use super::coach::Coach;
use super::context::Context;
use super::current::Current;
use super::history_panel::HistoryPanel;
use super::ids::Id;
use super::links::Links;
use super::pacing::Pacing;
use super::tabletop::{Message, Mode, Tabletop};
use super::{review, words};
use crate::app::stored::settings::Animation;
use crate::app::surround::Tab;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, grouped, percent, text};
use crate::twenty48::advisor::{MoveReview, reason};
use crate::twenty48::{Board, Direction, Game};

const HINTS: [(Direction, Id, &str); 4] = [
    (Direction::Left, Id::HintLeft, "←"),
    (Direction::Right, Id::HintRight, "→"),
    (Direction::Up, Id::HintUp, "↑"),
    (Direction::Down, Id::HintDown, "↓"),
];

/// The screen's owners, to be read.
pub struct GameView<'a> {
    pub archive: &'a Archive,
    pub current: &'a Current,
    pub tabletop: &'a Tabletop,
    pub pacing: &'a Pacing,
    pub coach: &'a Coach,
    pub links: &'a Links,
    pub history: &'a HistoryPanel,
}

impl GameView<'_> {
    pub fn show(&self, view: &mut View, context: &Context) {
        let settings = context.settings();
        view.style("data-look", settings.look());
        view.style(
            "data-animation",
            if context.environment().reduced_motion { Animation::Off } else { settings.animation() },
        );
        view.show(Id::ArrowPad, settings.arrows());
        for more in [Id::GameMore, Id::WatchMore] {
            view.state(more, "aria-expanded", context.panel().is_some());
        }
        self.show_scores(view);
        self.show_controls(view);
        self.show_message(view, context.now());
        self.show_hint(view);
        match context.panel() {
            Some(Tab::Game) => view.plain(Id::CurrentSeed, &self.game().setup().seed),
            Some(Tab::Replay) => self.show_replay_panel(view),
            Some(Tab::Advice) => self.show_advice_panel(view),
            Some(Tab::History) => self.history.show(self.archive, self.current, context.environment().locale, view),
            _ => {}
        }
    }

    fn game(&self) -> &Game {
        self.tabletop.game(self.current.game())
    }

    fn board(&self) -> &Board {
        self.tabletop.board(self.current.game())
    }

    /// The number of moves in a replay of what is shown. Those that the player has undone are no part of it.
    fn length(&self) -> usize {
        if matches!(self.tabletop.mode(), Mode::Watch(_)) { self.game().moves().len() } else { self.game().cursor() }
    }

    fn advice(&self) -> Option<&Counsel> {
        self.coach.advice_for(self.board(), self.tabletop.kind(self.current.game()).1)
    }

    fn is_replaying(&self) -> bool {
        self.pacing.is_moving() && !self.tabletop.is_in_play()
    }

    fn is_autoplaying(&self) -> bool {
        self.pacing.is_moving() && self.tabletop.is_in_play()
    }

    fn show_scores(&self, view: &mut View) {
        let game = self.game();
        let kind = self.tabletop.kind(self.current.game());
        let is_editing = self.tabletop.edited_cell().is_some();
        let is_assisted = self.tabletop.is_in_play() && self.current.is_assisted();
        let label = if is_assisted { text!("Best, helped", "ベスト(補助)") } else { text!("Best", "ベスト") };
        view.plain(Id::Score, &if is_editing { 0 } else { game.score() }.to_string());
        view.plain(Id::Best, &self.archive.best(kind, is_assisted).to_string());
        view.text(Id::BestLabel, &label);
        match game.setup().seed.strip_prefix("daily-").filter(|day| day.len() == 10) {
            _ if is_editing || (self.tabletop.is_in_play() && self.current.is_practice()) => {
                let size = kind.0;
                view.text(Id::GameKind, &text!("{size}×{size}, practice", "{size}×{size}・練習"))
            }
            Some(day) => view.text(Id::GameKind, &text!("Daily game, {day}", "今日のゲーム {day}")),
            None => view.text(Id::GameKind, &words::kind(kind)),
        }
        view.variable(Id::Game, "--size", kind.0 as i32);
    }

    fn show_controls(&self, view: &mut View) {
        let game = self.game();
        view.show(Id::PlayControls, self.tabletop.is_in_play());
        view.show(Id::WatchControls, matches!(self.tabletop.mode(), Mode::Watch(_)));
        view.show(Id::EditControls, matches!(self.tabletop.mode(), Mode::Edit { .. }));
        view.enable(Id::GameUndo, game.cursor() > 0);
        view.enable(Id::GameRedo, game.cursor() < game.moves().len());
        view.enable(Id::GameHint, !game.over());
        view.flag(Id::Game, "data-moving", self.is_replaying());
        view.flag(Id::Game, "data-autoplay", self.is_autoplaying());
        view.slider(Id::WatchTimeline, game.cursor(), game.moves().len());
    }

    fn show_message(&self, view: &mut View, now: f64) {
        let message = self.tabletop.message();
        let is_over = self.tabletop.is_in_play() && self.game().over();
        let (tone, words) = self.message_line(is_over, now);
        view.attribute(Id::Message, "data-tone", tone);
        view.text(Id::Message, &words);

        let is_warning = matches!(message, Message::Warning(_));
        let can_go_on = message == Message::Farewell || (message == Message::Won && !is_over);
        view.flag(Id::Game, "data-aside", message == Message::Farewell);
        view.show(Id::Banner, is_over || can_go_on || is_warning);
        view.show(Id::BannerContinue, can_go_on);
        view.show(Id::BannerAnyway, is_warning);
        view.show(Id::BannerNew, is_over && !can_go_on);
        view.show(Id::BannerReview, is_over && !can_go_on);
    }

    /// Its tone, for the styles, and its words.
    fn message_line(&self, is_over: bool, now: f64) -> (&'static str, Text) {
        let best = self.advice().and_then(Counsel::best);
        let awaits_advice = self.coach.is_holding() || self.is_autoplaying() || self.tabletop.message().shows_advice();
        match (self.tabletop.message(), self.tabletop.mode()) {
            (_, Mode::Edit { .. }) => ("", text!("Press a cell to raise its tile.", "マスを押すと数が増えます。")),
            _ if awaits_advice && self.coach.is_slow(now) => {
                ("", text!("Waiting for the advisor…", "アドバイザーを待っています…"))
            }
            (Message::InvalidInput, _) => {
                ("warning", text!("Invalid input. Try again.", "無効な入力です。もう一度どうぞ。"))
            }
            (Message::Farewell, _) => ("", text!("Thanks for playing!", "遊んでくれてありがとう！")),
            (Message::Hint, _) => match (self.next_verdict(), best) {
                (Some((played, verdict)), _) if verdict.reason.is_some() => {
                    ("warning", words::criticism(played, verdict.reason, verdict.best))
                }
                (_, Some(best)) => ("", text!("Best move:", "おすすめ：").then(&words::direction(best))),
                (_, None) if self.advice().is_some() => {
                    ("", text!("No tile can slide.", "動かせるタイルがありません。"))
                }
                (_, None) => ("", text!("Thinking…", "考え中…")),
            },
            (Message::Warning(played), _) => {
                let criticism = |best| words::criticism(played, Some(reason(self.board(), played, best)), best);
                ("warning", best.map(criticism).unwrap_or_default())
            }
            (_, Mode::Watch(_)) => ("", self.watched_move()),
            _ if is_over && self.game().won() => ("alarm", text!("You win! Game Over!", "2048達成！ ゲームオーバー！")),
            _ if is_over => ("alarm", text!("Game Over!", "ゲームオーバー！")),
            (Message::Won, _) => ("good", text!("You win! You made 2048.", "2048達成！ おめでとう！")),
            _ => ("", Text::default()),
        }
    }

    /// In the replay of a reviewed game, the move about to be played and the verdict on it.
    fn next_verdict(&self) -> Option<(Direction, &MoveReview)> {
        let Mode::Watch(game) = self.tabletop.mode() else { return None };
        self.coach.review()?.next_verdict(game)
    }

    fn watched_move(&self) -> Text {
        let cursor = grouped(self.game().cursor());
        let count = grouped(self.game().moves().len());
        let next = self.next_verdict().map(|(played, verdict)| {
            text!("next:", "次は").then(&words::direction(played)).and(&words::grade(verdict.grade))
        });
        text!("Move {cursor} of {count}", "{cursor} / {count}手").and(&next.unwrap_or_default())
    }

    fn show_hint(&self, view: &mut View) {
        let advice = if self.tabletop.message().shows_advice() { self.advice() } else { None };
        view.show(Id::Hints, advice.is_some());
        let help = match self.tabletop.mode() {
            _ if advice.is_some() => text!("Each move is compared with the best.", "数字は最善手と比べた評価です。"),
            Mode::Play => Text::default(),
            Mode::Watch(_) => text!("Replay: watching changes nothing.", "リプレイ中です。ゲームは変わりません。"),
            Mode::Edit { .. } => text!("Set up a board, then press Start.", "盤面を作って「開始」を押します。"),
        };
        view.text(Id::ModeHelp, &help);
        for (direction, id, arrow) in HINTS {
            let share = advice.and_then(|advice| advice.loss(direction)).map(|loss| percent(1.0 - loss));
            let is_best = advice.is_some_and(|advice| advice.best() == Some(direction));
            view.show(id, share.is_some());
            view.flag(id, "data-best", is_best);
            // Only the best move shows 100, however close another comes.
            let share = share.unwrap_or(0).min(if is_best { 100 } else { 99 });
            view.plain(id, &format!("{arrow} {share}%"));
        }
    }

    fn show_replay_panel(&self, view: &mut View) {
        let game = self.game();
        view.slider(Id::Timeline, game.cursor(), self.length());
        view.plain(Id::TimelinePlace, &format!("{} / {}", grouped(game.cursor()), grouped(self.length())));
        view.value(Id::ReplayPace, self.pacing.pace());
        view.text(Id::ReplayPaceText, &self.pacing.describe());
        view.flag(Id::ReplayRun, "data-on", self.is_replaying());
        view.enable(Id::ReplayBranch, !self.tabletop.is_in_play());
        self.links.show(view);
    }

    fn show_advice_panel(&self, view: &mut View) {
        let game = self.game();
        view.value(Id::AutoplayPace, self.pacing.pace());
        view.text(Id::AutoplayPaceText, &self.pacing.describe());
        view.flag(Id::Autoplay, "data-on", self.is_autoplaying());
        view.show(Id::WeightsBox, game.board().size() == 4);
        self.coach.weights().show(view);
        view.enable(Id::ReviewStart, self.length() > 0);
        review::show(self.coach.review().filter(|review| review.is_of(game, self.length())), view);
    }
}
