//! The timer, and a game's time to each tile beside the personal best.

use super::ids::Id;
use super::timing::{clock, exact_clock};
use crate::app::twenty48::Context;
use crate::app::twenty48::storage::GameStore;
use crate::app::ui::{Row, Text, View, text};

/// Smaller tiles are not timed, because they come within a few moves.
const FIRST_TILE: u64 = 8;

/// The fastest that another game of this kind has made a tile with no help.
pub fn personal_best(games: &GameStore, tile: u64) -> Option<u64> {
    games.others().filter_map(|game| game.details.timing.as_ref()?.split(tile)).min()
}

pub fn time_to(games: &GameStore, tile: u64) -> Option<u64> {
    games.current.details().timing.as_ref()?.split(tile)
}

/// Returns the time to a tile with its lead or lag on the personal best, and whether it is a lead.
fn describe(games: &GameStore, tile: u64) -> Option<(String, bool)> {
    let time = time_to(games, tile)?;
    let Some(best) = personal_best(games, tile) else { return Some((exact_clock(time), true)) };
    let sign = if time < best { "−" } else { "+" };
    Some((format!("{} ({sign}{})", exact_clock(time), exact_clock(time.abs_diff(best))), time < best))
}

/// Returns the tone and the words for the time to the largest tile, which is shown above the board.
pub fn latest(games: &GameStore) -> Option<(&'static str, Text)> {
    let tile = Some(games.current.details().highest_tile).filter(|&tile| tile >= FIRST_TILE)?;
    let (time, is_ahead) = describe(games, tile)?;
    Some((if is_ahead { "good" } else { "alarm" }, text!("{tile} in {time}", "{tile}まで{time}")))
}

/// The timer stops at the target, and at the end of the game.
pub fn show_timer(games: &GameStore, target: u64, epoch: u64, view: &mut View) {
    let current = &games.current;
    let running = current.details().timing.as_ref().map(|timing| match current.game().over() {
        true => exact_clock(timing.played),
        false => clock(timing.at(epoch)),
    });
    view.plain(Id::Timer, time_to(games, target).map(exact_clock).or(running).as_deref().unwrap_or("–"));
}

pub fn show_list(games: &GameStore, view: &mut View) {
    let row = |tile: u64| {
        let best = personal_best(games, tile).map(exact_clock).map(|best| text!("best {best}", "ベスト{best}"));
        let detail = describe(games, tile).map(|(time, _)| Text::plain(&time)).or(best)?;
        Some(Row { title: Text::plain(&tile.to_string()), detail, ..Row::default() })
    };
    view.rows(Id::Splits, (FIRST_TILE.ilog2()..47).map_while(|exponent| row(1 << exponent)).collect());
}

/// Wakes the screen when the timer's next second is due.
pub fn update_timer(games: &GameStore, context: &mut Context) {
    let timing = games.current.details().timing.as_ref().filter(|timing| timing.is_running(context.epoch()));
    if let Some(timing) = timing.filter(|_| context.is_shown() && context.settings().timer()) {
        context.wake_at(context.now() + (1000 - timing.at(context.epoch()) % 1000) as f64);
    }
}
