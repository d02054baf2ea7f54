//! Describes the 2048 screen's side panel: the game, its replay, advice and review, and history.

use super::archive::{Listing, kind_of};
use super::coach::{Review, Weights};
use super::screen::{GameScreen, PACES};
use super::words;
use crate::app::context::Context;
use crate::app::surface::{Button, Row, View};
use crate::app::text::{Text, date, grouped, percent, text};
use crate::twenty48::advisor::{Grade, accuracy, worst_moves};

impl GameScreen {
    pub(super) fn show_panel(&self, view: &mut View, context: &Context) {
        let (game, pace) = (self.shown_game(), PACES[self.pace]);
        let pace = if self.pace == PACES.len() - 1 {
            text!("Flat out", "最速")
        } else {
            text!("{pace} a second", "毎秒{pace}手")
        };
        match context.panel.as_deref() {
            Some("game") => view.plain("current-seed", &game.setup().seed),
            Some("replay") => {
                view.attribute("timeline", "max", &game.moves().len().to_string());
                view.value("timeline", game.cursor());
                view.plain("timeline-place", &format!("{} / {}", grouped(game.cursor()), grouped(game.moves().len())));
                view.value("replay-pace", self.pace);
                view.text("replay-pace-text", &pace);
                view.flag("replay-run", "data-on", self.next_move.is_some() && !self.is_playing());
                view.enable("replay-branch", !self.is_playing());
                view.show("game-link-box", !self.link.is_empty());
                view.value("game-link", &self.link);
            }
            Some("advice") => {
                view.value("autoplay-pace", self.pace);
                view.text("autoplay-pace-text", &pace);
                view.flag("autoplay", "data-on", self.next_move.is_some() && self.is_playing());
                view.show("weights", game.board().size() == 4);
                self.show_weights(view);
                view.enable("review-start", !game.moves().is_empty());
                show_review(self.coach.review.as_ref().filter(|review| review.game.setup() == game.setup()), view);
            }
            Some("history") => self.show_history(view),
            _ => {}
        }
    }

    fn show_weights(&self, view: &mut View) {
        let state = match self.coach.weights {
            Weights::NotWanted => text!(
                "The trained evaluator downloads when you first ask for advice.",
                "学習済みの評価データは、初めて助言を求めたときにダウンロードされます。"
            ),
            Weights::Loading(share) => {
                let share = percent(share);
                text!(
                    "Downloading the trained evaluator: {share}%. The built-in one serves meanwhile.",
                    "学習済みの評価データを取得中：{share}%。その間は内蔵の評価を使います。"
                )
            }
            Weights::InUse => {
                text!("Using the trained evaluator.", "学習済みの評価を使っています。")
            }
            Weights::Failed => text!(
                "The trained evaluator could not be loaded, so the built-in one is in use.",
                "学習済みの評価データを読み込めなかったため、内蔵の評価を使っています。"
            ),
        };
        view.text("weights", &state);
    }

    fn show_history(&self, view: &mut View) {
        let (size, rules) = kind_of(self.current.game.setup());
        let played: Vec<&Listing> =
            self.archive.of_kind(size, rules).map(|(_, game)| game).filter(|game| game.summary.cursor > 0).collect();
        let won = played.iter().filter(|game| game.summary.has_won).count();
        view.text("history-kind", &words::kind(size, rules));
        view.plain("games-played", &grouped(played.len()));
        view.plain("win-rate", &format!("{}%", percent(won as f32 / played.len().max(1) as f32)));
        view.plain("best-alone", &grouped(self.archive.best(size, rules, false)));
        view.plain("best-helped", &grouped(self.archive.best(size, rules, true)));
        view.show("history-charts", !played.is_empty());

        let reached = |tile: u64| played.iter().filter(|game| game.summary.top_tile == tile).count();
        let counts: Vec<(u64, usize)> = (1..64)
            .rev()
            .map(|exponent| (1 << exponent, reached(1 << exponent)))
            .filter(|&(_, count)| count > 0)
            .collect();
        let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
        view.rows(
            "top-tiles",
            counts.iter().map(|&(tile, count)| bar(Text::plain(&tile.to_string()), count, most)).collect(),
        );
        let highest = played.iter().map(|game| game.summary.score).max().unwrap_or(0);
        let scores: Vec<f32> = played.iter().map(|game| game.summary.score as f32 / highest.max(1) as f32).collect();
        view.line_chart("score-line", &scores);
        view.plain("score-highest", &grouped(highest));

        let mut games =
            self.archive.games.iter().rev().filter(|(_, game)| game.summary.revision > 1 || game.summary.is_branch);
        view.rows(
            "past-games",
            games
                .by_ref()
                .take(self.listed_games)
                .map(|(key, game)| past_game(key, game, *key == self.current.key))
                .collect(),
        );
        view.show("list-more", games.next().is_some());
    }
}

fn bar(title: Text, count: usize, most: usize) -> Row {
    Row {
        title,
        detail: Text::plain(&grouped(count)),
        bar: Some(percent(count as f32 / most.max(1) as f32)),
        ..Row::default()
    }
}

fn past_game(key: &str, Listing { setup, summary }: &Listing, is_current: bool) -> Row {
    let (score, tile, (size, rules)) = (grouped(summary.score), summary.top_tile, kind_of(setup));
    let marks = [
        (summary.is_assisted, text!("helped", "補助あり")),
        (summary.is_over, text!("finished", "終了")),
        (is_current && !summary.is_over, text!("current", "プレイ中")),
    ];
    let detail = marks
        .iter()
        .filter(|mark| mark.0)
        .fold(Text::plain(&date(summary.started)).and(&words::kind(size, rules)), |all, mark| all.and(&mark.1));
    let mut buttons = vec![Button::new(text!("Replay", "再生"), "2048.watch", key)];
    buttons.extend((!is_current).then(|| Button::new(text!("Resume", "再開"), "2048.resume", key)));
    Row { title: text!("{score} points, tile {tile}", "{score}点・最大{tile}"), detail, buttons, ..Row::default() }
}

fn show_review(review: Option<&Review>, view: &mut View) {
    view.show("review-progress", review.is_some_and(|review| !review.is_done()));
    view.value("review-bar", review.map_or(0, |review| review.moves.len() * 100 / review.game.moves().len().max(1)));
    let finished = review.filter(|review| review.is_done());
    view.show("review-result", finished.is_some());
    let Some(Review { game, moves, .. }) = finished else { return };
    let (accuracy, count) = (percent(accuracy(moves)), grouped(moves.len()));
    let noun = if moves.len() == 1 { "move" } else { "moves" };
    view.text("accuracy", &text!("Accuracy {accuracy}% over {count} {noun}", "正確さ {accuracy}%（{count}手）"));
    view.line_chart("value-line", &moves.iter().map(|verdict| verdict.value).collect::<Vec<_>>());
    let grades = [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
    let graded = |grade: Grade| {
        bar(words::grade(grade), moves.iter().filter(|verdict| verdict.grade == grade).count(), moves.len())
    };
    view.rows("grades", grades.map(graded).to_vec());
    let worst = worst_moves(moves, 8).into_iter().filter_map(|index| {
        let (verdict, number) = (&moves[index], grouped(index + 1));
        Some(Row {
            title: text!("Move {number}", "{number}手目").and(&words::grade(verdict.grade)),
            detail: words::criticism(game.moves().get(index)?, verdict.reason, verdict.best),
            buttons: vec![
                Button::new(text!("Show", "表示"), "2048.show-reviewed", index),
                Button::new(text!("Retry from here", "ここからやり直す"), "2048.retry", index),
            ],
            ..Row::default()
        })
    });
    view.rows("worst-moves", worst.collect());
}
