//! Challenges: the lines and the link that are shared, and reading such a link.

use crate::app::shell::route::MAX_LINK_BYTES;
use crate::app::stored::versioned;
use crate::app::stored::versioned::ReadError;
use crate::app::twenty48::context::{Context, ScreenEffect};
use crate::app::twenty48::storage::format::{Challenge, Replay, as_played, daily_date, decode_text};
use crate::app::twenty48::storage::games::Games;
use crate::app::twenty48::words;
use crate::app::ui::text::{Text, grouped, text};
use crate::twenty48::Game;

/// The link, or for a game that is too long for one, `None`.
pub fn link(games: &Games, context: &Context) -> Option<String> {
    let challenge =
        Challenge { replay: Replay::of(&as_played(games.game())), is_helped: games.current().is_assisted() };
    let address = &context.environment().address;
    Some(format!("{address}#/2048?challenge={}", versioned::to_text(&versioned::encode(&challenge))))
        .filter(|link| link.len() <= MAX_LINK_BYTES)
}

/// The lines tell nothing of the board or the moves.
pub fn share(games: &Games, link: &str, context: &mut Context) {
    let (current, game) = (games.current(), games.game());
    let title = match daily_date(game.setup()) {
        Some(date) => text!("Gridplay 2048, daily game {date}", "Gridplay 2048 今日のゲーム {date}"),
        None => {
            let date = context.environment().locale.date(current.started());
            Text::plain(&format!("Gridplay 2048, {date}")).and(&words::kind(current.kind()))
        }
    };
    let (score, tile) = (grouped(game.score()), game.board().top_tile());
    let help = if current.is_assisted() { text!("helped", "補助あり") } else { text!("no help", "補助なし") };
    let mut result = text!("{score} points · top tile {tile}", "{score}点・最大タイル{tile}").and(&help);
    if current.is_practice() || games.is_daily_practice(context) {
        result = result.and(&text!("practice", "練習"));
    }
    let invitation = text!("Play the same tiles:", "同じタイルで挑戦：");
    let [title, result, invitation] = [&title, &result, &invitation].map(|line| line.get(context.language()));
    context.ask_browser(ScreenEffect::Share(format!("{title}\n{result}\n{invitation}\n{link}")));
}

/// With its game, once every move of that has been checked.
pub fn read(option: &str) -> Result<(Challenge, Game), Text> {
    if option.len() > MAX_LINK_BYTES {
        return Err(text!("A challenge can be at most 16,000 bytes long.", "挑戦状は16,000バイトまでです。"));
    }
    let read = || {
        let challenge: Challenge = decode_text(option)?;
        let game = challenge.replay.game()?;
        Ok((challenge, game))
    };
    read().map_err(|why: ReadError| why.explain(text!("The challenge", "この挑戦状")))
}
