//! The History tab: figures, charts and the list of games.

use std::collections::BTreeMap;

use super::commands::HistoryCommand;
use super::ids::Id;
use crate::app::shell::Locale;
use crate::app::stored::WinningTile;
use crate::app::twenty48::storage::format::{GameKind, GameSummary, StoredGame, daily_date};
use crate::app::twenty48::storage::{Archive, CurrentGame};
use crate::app::twenty48::words;
use crate::app::ui::{Button, Row, Text, View, grouped, percent, text};

const FIRST_LISTED: usize = 20;
const MORE_LISTED: usize = 50;

#[derive(Default)]
pub struct HistoryPanel {
    /// How many times the user has asked for more games to be listed.
    pub extra_pages: usize,
}

impl HistoryPanel {
    pub fn show(&self, archive: &Archive, current: &CurrentGame, locale: Locale, view: &mut View) {
        show_figures(archive, current.kind(), view);
        let games: BTreeMap<_, _> =
            archive.all().filter(|(_, game)| !game.is_unplayed() || game.summary.is_branch).collect();
        let count = FIRST_LISTED + self.extra_pages * MORE_LISTED;
        let rows =
            games.iter().rev().take(count).map(|(key, game)| past_game(key, game, *key == current.key(), locale));
        view.rows(Id::PastGames, rows.collect());
        view.show(Id::ListMore, games.len() > count);
    }
}

fn show_figures(archive: &Archive, kind: GameKind, view: &mut View) {
    // A game that was played on in two places counts once, by its higher score.
    let mut games: BTreeMap<_, &GameSummary> = BTreeMap::new();
    for game in archive.counted(kind).filter(|game| game.summary.cursor > 0) {
        if games.get(&game.identity()).is_none_or(|other| other.score < game.summary.score) {
            games.insert(game.identity(), &game.summary);
        }
    }
    let played: Vec<_> = games.values().collect();
    let won = played.iter().filter(|game| game.has_won || game.top_tile >= WinningTile::Usual.tile(kind.0)).count();
    view.text(Id::HistoryKind, &words::kind(kind));
    view.plain(Id::GamesPlayed, &grouped(played.len()));
    view.plain(Id::WinRate, &format!("{}%", percent(won as f32 / played.len().max(1) as f32)));
    view.plain(Id::BestAlone, &grouped(archive.best(kind, false)));
    view.plain(Id::BestHelped, &grouped(archive.best(kind, true)));
    view.show(Id::HistoryCharts, !played.is_empty());

    let reached = |tile: u64| (tile, played.iter().filter(|game| game.top_tile == tile).count());
    let counts: Vec<_> = (1..64).rev().map(|exponent| reached(1 << exponent)).filter(|&(_, count)| count > 0).collect();
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let bars = counts.iter().map(|&(tile, count)| Row::bar(Text::plain(&tile.to_string()), count, most));
    view.rows(Id::TopTiles, bars.collect());

    let highest = played.iter().map(|game| game.score).max().unwrap_or(0);
    let scores: Vec<f32> = played.iter().map(|game| game.score as f32 / highest.max(1) as f32).collect();
    view.line_chart(Id::ScoreLine, &scores);
    view.plain(Id::ScoreHighest, &grouped(highest));
}

fn past_game(key: &str, game: &StoredGame, is_current: bool, locale: Locale) -> Row {
    let summary = &game.summary;
    let score = grouped(summary.score);
    let tile = summary.top_tile;
    let kind = daily_date(&game.replay.setup).map_or_else(|| words::kind(game.kind()), words::daily);
    let mut detail = Text::plain(&locale.date(summary.started)).and(&kind);
    if summary.is_branch {
        detail = detail.and(&text!("practice", "練習"));
    } else if summary.is_assisted {
        detail = detail.and(&text!("helped", "補助あり"));
    }
    if summary.is_over {
        detail = detail.and(&text!("finished", "終了"));
    } else if is_current {
        detail = detail.and(&text!("current", "プレイ中"));
    }
    let mut buttons = vec![Button::new(text!("Replay", "再生"), &HistoryCommand::Watch(key.to_owned()))];
    if summary.cursor > 0 {
        buttons.push(Button::new(text!("Review", "振り返る"), &HistoryCommand::Review(key.to_owned())));
    }
    if !is_current {
        buttons.push(Button::new(text!("Resume", "再開"), &HistoryCommand::Resume(key.to_owned())));
        buttons.push(Button::new(text!("Delete", "削除"), &HistoryCommand::Delete(key.to_owned())));
    }
    Row { title: text!("{score} points, tile {tile}", "{score}点・最大{tile}"), detail, buttons, ..Row::default() }
}
