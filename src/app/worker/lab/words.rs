//! Objects in words, and numbers as people type them.

use std::ops::RangeInclusive;

use crate::app::life::words::error;
use crate::app::ui::text::{Text, grouped, text};
use crate::life::library::BARE_ENTRIES;
use crate::life::{Census, Error, Kind, parse_generation};

pub fn failure(why: Error) -> Text {
    text!("That could not be done:", "実行できませんでした：").then(&error(&why))
}

/// Of an entry of the library.
pub fn name(entry: Option<usize>) -> Option<Text> {
    BARE_ENTRIES.get(entry?).map(|entry| Text::pair(entry.names))
}

/// A large object's apgcode would fill the panel.
pub fn short(apgcode: &str) -> Text {
    const MAX_LENGTH: usize = 40;
    Text::plain(&apgcode.get(..MAX_LENGTH).map_or_else(|| apgcode.to_owned(), |start| format!("{start}…")))
}

pub fn kind(kind: Kind) -> Text {
    match kind {
        Kind::StillLife => text!("Still life", "固定物体"),
        Kind::Oscillator { period } => text!("Oscillator, period {period}", "振動子・周期{period}"),
        Kind::Spaceship { period, dx, dy } => {
            let speed = kind.speed().unwrap_or_default();
            let heading = match (dx.abs(), dy.abs()) {
                (0, _) | (_, 0) => text!("orthogonal", "（直交）"),
                (dx, dy) if dx == dy => text!("diagonal", "（斜め）"),
                _ => text!("oblique", "（斜行）"),
            };
            text!("Spaceship, period {period}, {speed}", "宇宙船・周期{period}・速さ{speed}").then(&heading)
        }
        Kind::Dies { after: 0 } => text!("There are no live cells", "生きたセルがありません"),
        Kind::Dies { after } => text!("Dies out at generation +{after}", "{after}世代後に消滅します"),
        Kind::Unknown { after } => {
            let after = grouped(after);
            text!(
                "Unknown: it does not return to this shape (watched for {after} generations)",
                "不明：この形には戻りません（{after}世代まで確認）"
            )
        }
    }
}

pub fn generations(count: u64) -> Text {
    let (plural, count) = (if count == 1 { "" } else { "s" }, grouped(count));
    text!("{count} generation{plural}", "{count}世代")
}

pub fn objects(census: &Census) -> Text {
    let count = grouped(census.entries.iter().map(|entry| entry.count).sum::<u32>());
    let objects = text!("Objects: {count}.", "物体は{count}個です。");
    match census.unsettled {
        0 => objects,
        active => objects.then(&text!("Areas still active: {active}.", "{active}か所がまだ活動中です。")),
    }
}

/// `None` if nothing was typed. `what` begins the sentence that refuses anything else.
pub fn number(typed: &str, range: RangeInclusive<u64>, what: Text) -> Result<Option<u64>, Text> {
    if typed.is_empty() {
        return Ok(None);
    }
    let number = parse_generation(typed).and_then(|number| u64::try_from(number).ok());
    number.filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
        let [least, most] = [range.start(), range.end()].map(grouped);
        what.then(&text!(
            "must be a whole number from {least} to {most}.",
            "は{least}から{most}までの整数で入力してください。"
        ))
    })
}
