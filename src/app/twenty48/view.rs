//! Describes the 2048 screen around its board.

use super::advice::Counsel;
use super::cards::{self, Card};
use super::coach::Coach;
use super::context::Context;
use super::daily::{self, Calendar};
use super::games::Games;
use super::history_panel::HistoryPanel;
use super::ids::Id;
use super::links::Links;
use super::notebook::Notebook;
use super::pacing::Pacing;
use super::record::daily_date;
use super::reviews::Reviews;
use super::tabletop::{Message, Mode, Tabletop};
use super::{position, splits, words};
use crate::app::stored::settings::Animation;
use crate::app::surround::Tab;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, grouped, text};
use crate::twenty48::{Board, Direction, Game, Rules};

/// In the order of [`Direction::ALL`].
const HINTS: [Id; 4] = [Id::HintLeft, Id::HintRight, Id::HintUp, Id::HintDown];

/// The screen's owners, to be read.
pub struct GameView<'a> {
    pub games: &'a Games,
    pub tabletop: &'a Tabletop,
    pub pacing: &'a Pacing,
    pub coach: &'a Coach,
    /// For the board shown.
    pub advice: Option<&'a Counsel>,
    pub reviews: &'a Reviews,
    pub notebook: &'a Notebook,
    pub links: &'a Links,
    pub history: &'a HistoryPanel,
    pub calendar: &'a Calendar,
    pub card: Option<Card>,
}

impl GameView<'_> {
    pub fn show(&self, view: &mut View, context: &Context) {
        let settings = context.settings();
        view.style("data-look", settings.look());
        view.style("data-palette", settings.palette());
        view.style(
            "data-animation",
            if context.environment().reduced_motion { Animation::Off } else { settings.animation() },
        );
        view.show(Id::ArrowPad, settings.arrows());
        for more in [Id::GameMore, Id::WatchMore] {
            view.state(more, "aria-expanded", context.panel().is_some());
        }
        let target = settings.target().tile(self.board().size());
        self.show_scores(view);
        self.show_kind(view, context);
        self.show_controls(view, context);
        self.show_message(view, target, context.now());
        self.show_hint(view);
        self.show_help(view, target, context);
        view.show(Id::TimerBox, settings.timer() && self.tabletop.is_in_play());
        if settings.timer() {
            splits::show_timer(self.games, target, context.epoch(), view);
        }
        if let Some(card) = self.card {
            cards::show(card, self.games, target, context, view);
        }
        let (archive, current) = (self.games.archive(), self.games.current());
        match context.panel() {
            Some(Tab::Game) => self.show_game_panel(view, settings.timer()),
            Some(Tab::Daily) => self.calendar.show(archive, context, view),
            Some(Tab::Replay) => self.show_replay_panel(view),
            Some(Tab::Advice) => self.show_advice_panel(view),
            Some(Tab::History) => self.history.show(archive, current, context.environment().locale, view),
            _ => {}
        }
    }

    fn game(&self) -> &Game {
        self.tabletop.game(self.games.game())
    }

    fn board(&self) -> &Board {
        self.tabletop.board(self.games.game())
    }

    fn length(&self) -> usize {
        self.tabletop.length(self.games.game())
    }

    fn fingerprint(&self) -> u32 {
        self.tabletop.replay(self.games.game()).fingerprint()
    }

    /// The advice whose chances are on the board.
    fn hint(&self) -> Option<&Counsel> {
        match self.tabletop.attempt() {
            Some(attempt) => attempt.solution(),
            None => {
                self.advice.filter(|advice| self.tabletop.message().shows_advice() && !advice.matter.is_for_autoplay)
            }
        }
    }

    fn is_replaying(&self) -> bool {
        self.pacing.is_moving() && !self.tabletop.is_in_play()
    }

    fn is_autoplaying(&self) -> bool {
        self.pacing.is_moving() && self.tabletop.is_in_play()
    }

    fn show_scores(&self, view: &mut View) {
        let game = self.game();
        let kind = self.tabletop.kind(self.games.game());
        let is_assisted = self.tabletop.is_in_play() && self.games.current().is_assisted();
        let (label, best) = match self.games.current().ghost().filter(|_| self.tabletop.is_in_play()) {
            Some(ghost) => (text!("Ghost", "ゴースト"), ghost.score()),
            None if is_assisted => (text!("Best, helped", "ベスト(補助)"), self.games.archive().best(kind, true)),
            None => (text!("Best", "ベスト"), self.games.archive().best(kind, false)),
        };
        view.plain(Id::Score, &if self.tabletop.shows_game() { game.score() } else { 0 }.to_string());
        view.plain(Id::Best, &best.to_string());
        view.text(Id::BestLabel, &label);
        view.variable(Id::Game, "--size", kind.0 as i32);
        view.flag(Id::Game, "data-crowded", kind.0 > 5);
        // An animation starts again only when its name changes.
        view.attribute(Id::ScoreBox, "data-beat", ["even", "odd"][game.cursor() % 2]);
        view.attribute(Id::ScoreBox, "data-gain", &self.gain().map(|gain| format!("+{gain}")).unwrap_or_default());
    }

    /// What the last move added to the score.
    fn gain(&self) -> Option<u64> {
        let (turn, board) = (self.tabletop.turn()?, self.board());
        let merged = turn.travels.iter().filter(|travel| travel.merges).map(|travel| board.value(travel.to)).sum();
        let is_classic = self.game().setup().rules == Rules::Classic;
        Some(if is_classic { merged } else { board.value(turn.new_cell) }).filter(|&gain| gain > 0)
    }

    fn show_kind(&self, view: &mut View, context: &Context) {
        let kind = self.tabletop.kind(self.games.game());
        let current = Some(self.games.current()).filter(|_| self.tabletop.is_in_play());
        let practice = text!("practice", "練習");
        let size = kind.0;
        let words = match (current, daily_date(self.game().setup())) {
            (None, _) if self.tabletop.attempt().is_some() => text!("Puzzle", "練習問題"),
            (None, _) if self.tabletop.editor().is_some() => text!("{size}×{size}, practice", "{size}×{size}・練習"),
            (Some(current), Some(date)) if current.is_daily() => {
                let name = words::daily(date);
                if self.games.is_daily_practice(context) { name.and(&practice) } else { name }
            }
            (Some(current), _) if current.is_practice() => text!("{size}×{size}, practice", "{size}×{size}・練習"),
            (_, Some(date)) => words::daily(date),
            (_, None) => words::kind(kind),
        };
        view.text(Id::GameKind, &words);
    }

    fn show_controls(&self, view: &mut View, context: &Context) {
        let game = self.game();
        view.flag(Id::GameDaily, "data-on", self.games.is_todays(context));
        view.attribute(Id::GameMore, "value", if self.games.current().is_daily() { "daily" } else { "game" });
        view.show(Id::PlayControls, self.tabletop.is_in_play());
        view.show(Id::WatchControls, matches!(self.tabletop.mode(), Mode::Watch(_)));
        view.show(Id::EditControls, self.tabletop.editor().is_some());
        view.show(Id::PuzzleControls, self.tabletop.attempt().is_some());
        view.enable(Id::PuzzleNext, self.hint().is_some() && self.notebook.next_puzzle().is_some());
        view.enable(Id::GameUndo, game.cursor() > 0);
        view.enable(Id::GameRedo, game.cursor() < game.moves().len());
        view.enable(Id::GameHint, !game.over());
        view.flag(Id::Game, "data-moving", self.is_replaying());
        view.flag(Id::Game, "data-autoplay", self.is_autoplaying());
        view.slider(Id::WatchTimeline, game.cursor(), game.moves().len());
    }

    fn show_message(&self, view: &mut View, target: u64, now: f64) {
        let message = self.tabletop.message();
        let is_over = self.tabletop.is_in_play() && self.game().over();
        let (tone, words) = self.message_line(is_over, target, now);
        view.attribute(Id::Message, "data-tone", tone);
        view.text(Id::Message, &words);

        let card = self.card;
        let is_warning = matches!(message, Message::Warning(_));
        let can_go_on = message == Message::Farewell || (card == Some(Card::Win) && !is_warning);
        view.attribute(Id::Game, "data-card", card.map_or("", |card| if card == Card::Win { "win" } else { "end" }));
        view.flag(Id::Game, "data-aside", message == Message::Farewell);
        view.show(Id::Banner, is_over || can_go_on || is_warning);
        view.show(Id::BannerContinue, can_go_on);
        view.show(Id::BannerAnyway, is_warning);
        view.show(Id::BannerNew, is_over && !can_go_on);
        view.show(Id::BannerReview, is_over && !can_go_on);
    }

    /// Its tone, for the styles, and its words.
    fn message_line(&self, is_over: bool, target: u64, now: f64) -> (&'static str, Text) {
        let criticism = |played: Direction| self.hint()?.on(played).criticism.clone();
        let awaits_advice = self.coach.is_holding() || self.is_autoplaying() || self.tabletop.message().shows_advice();
        match (self.tabletop.message(), self.tabletop.mode()) {
            (_, Mode::Edit(_)) => ("", Text::default()),
            (_, Mode::Solve(attempt)) => attempt.message(),
            _ if awaits_advice && self.coach.is_slow(now) => {
                ("", text!("Waiting for the advisor…", "アドバイザーを待っています…"))
            }
            (Message::InvalidInput, _) => {
                ("warning", text!("Invalid input. Try again.", "無効な入力です。もう一度どうぞ。"))
            }
            (Message::Farewell, _) => ("", text!("Thanks for playing!", "遊んでくれてありがとう！")),
            (Message::Hint, _) => match (self.watched_next().and_then(criticism), self.hint()) {
                (Some(criticism), _) => ("warning", criticism),
                (None, Some(hint)) => ("", hint.summary.clone()),
                (None, None) => ("", text!("Thinking…", "考え中…")),
            },
            (Message::Warning(played), _) => ("warning", criticism(played).unwrap_or_default()),
            (_, Mode::Watch(_)) => ("", self.watched_move()),
            _ if is_over && self.board().top_tile() >= target => {
                ("alarm", text!("You win! Game Over!", "{target}達成！ ゲームオーバー！"))
            }
            _ if is_over => ("alarm", text!("Game Over!", "ゲームオーバー！")),
            _ if self.card.is_some() => {
                let tile = target.min(self.board().top_tile());
                ("good", text!("You win! You made {tile}.", "{tile}達成！ おめでとう！"))
            }
            _ => ("", Text::default()),
        }
    }

    /// In a replay, the move about to be played.
    fn watched_next(&self) -> Option<Direction> {
        let Mode::Watch(game) = self.tabletop.mode() else { return None };
        game.moves().get(game.cursor())
    }

    fn watched_move(&self) -> Text {
        let cursor = grouped(self.game().cursor());
        let count = grouped(self.game().moves().len());
        let report = self.reviews.has_report().then(|| self.reviews.report_on(self.fingerprint())).flatten();
        let grade = report.and_then(|report| report.grades.get(self.game().cursor()));
        let next = self
            .watched_next()
            .zip(grade)
            .map(|(played, &grade)| text!("next:", "次は").then(&words::direction(played)).and(&words::grade(grade)));
        text!("Move {cursor} of {count}", "{cursor} / {count}手").and(&next.unwrap_or_default())
    }

    fn show_hint(&self, view: &mut View) {
        let hint = self.hint();
        view.show(Id::Hints, hint.is_some());
        for (direction, id) in Direction::ALL.into_iter().zip(HINTS) {
            let label = hint.map_or("", |hint| &hint.on(direction).label);
            view.show(id, !label.is_empty());
            view.flag(id, "data-best", hint.is_some_and(|hint| hint.best == Some(direction)));
            view.plain(id, label);
        }
    }

    /// The line above the board.
    fn show_help(&self, view: &mut View, target: u64, context: &Context) {
        let current = self.games.current();
        let split = context.settings().timer().then(|| splits::latest(self.games)).flatten();
        let plain = |words| ("", words);
        let (tone, help) = match self.tabletop.mode() {
            _ if self.hint().is_some() => plain(self.hint().map(|hint| hint.legend.clone()).unwrap_or_default()),
            Mode::Solve(_) => {
                plain(text!("Slide to answer. Your game is not changed.", "動かして答えます。ゲームは変わりません。"))
            }
            Mode::Watch(_) => {
                plain(text!("Replay: watching changes nothing.", "リプレイ中です。ゲームは変わりません。"))
            }
            Mode::Edit(_) => {
                plain(text!("Choose a cell, then type or tap its tile.", "マスを選び、数を入力するか下から選びます。"))
            }
            Mode::Play if split.is_some() => split.unwrap_or_default(),
            Mode::Play if self.card == Some(Card::End) => plain(Text::plain("\u{a0}")),
            Mode::Play if current.is_daily() && !self.games.is_todays(context) && current.ghost().is_none() => {
                plain(text!("Daily has today's game.", "今日のゲームは「今日」から遊べます。"))
            }
            Mode::Play if current.ghost().is_some() => {
                let score = grouped(current.ghost_at_end().map_or(0, |ghost| ghost.score()));
                plain(text!("Your rival's ghost ends on {score}.", "相手のゴーストは最後に{score}点になります。"))
            }
            Mode::Play if current.is_daily() => plain(daily::status(self.games.archive(), context)),
            Mode::Play if target != 2048 && self.board().top_tile() < target => {
                plain(text!("Join equal tiles to make {target}.", "同じ数を合わせて{target}を作ろう。"))
            }
            Mode::Play => plain(Text::default()),
        };
        view.text(Id::ModeHelp, &help);
        view.attribute(Id::ModeHelp, "data-tone", tone);
    }

    fn show_game_panel(&self, view: &mut View, has_timer: bool) {
        view.plain(Id::CurrentSeed, &self.game().setup().seed);
        view.enable(Id::CopyHex, position::hex(self.board()).is_some());
        view.show(Id::Splits, has_timer);
        splits::show_list(self.games, view);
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
        self.reviews.show(self.fingerprint(), view);
        self.notebook.show(view);
    }
}
