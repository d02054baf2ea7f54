//! Why a cell lives or dies, as a sentence.

use crate::app::ui::{Text, text};
use crate::life::CellFate;

pub fn explain(fate: &CellFate) -> Text {
    let outcome = match (fate.is_live, fate.will_live) {
        (true, true) => text!("This cell lives on:", "このセルは生き残ります："),
        (true, false) => text!("This cell dies:", "このセルは死にます："),
        (false, true) => text!("A cell is born here:", "ここにセルが生まれます："),
        (false, false) => text!("This cell stays dead:", "このセルは死んだままです："),
    };
    let count = fate.neighbours.iter().filter(|neighbour| neighbour.is_live).count();
    let plural = if count == 1 { "" } else { "s" };
    let has = text!("it has {count} live neighbour{plural},", "生きた隣のセルは{count}個で、");
    let sentence = outcome.then(&has).then(&demand(fate, count));
    if !fate.is_relative {
        return sentence;
    }
    sentence.then(&text!(
        "In this rule empty space comes alive, so “live” means unlike the background.",
        "このルールでは空白も生きるため、背景と違うセルを「生」としています。"
    ))
}

fn demand(fate: &CellFate, count: usize) -> Text {
    let (event, japanese) = if fate.is_live { ("survival", "生存") } else { ("birth", "誕生") };
    if fate.sometimes >> count & 1 == 1 {
        let (verdict, allows) = if fate.will_live { ("allows", "できる") } else { ("prevents", "できない") };
        return text!(
            "and in this rule the way they stand {verdict} {event}.",
            "このルールでは{japanese}{allows}並び方です。"
        );
    }
    if fate.sometimes != 0 || fate.always == 0 {
        let (how, does) = if fate.will_live { ("always", "必ず") } else { ("never", "") };
        let ending = if fate.will_live { "します" } else { "しません" };
        return text!("which in this rule {how} gives {event}.", "このルールではその数だと{does}{japanese}{ending}。");
    }
    let [counts, listed] = list((0..=8).filter(|count| fate.always >> count & 1 == 1));
    text!("and {event} takes {counts}.", "{japanese}する数は{listed}です。")
}

/// Lists numbers as in "2, 3 or 6", in English and in Japanese.
pub fn list(counts: impl Iterator<Item = u32>) -> [String; 2] {
    let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
    [(", ", " or "), ("・", "か")].map(|(comma, or)| match counts.split_last() {
        Some((last, others @ [_, ..])) => others.join(comma) + or + last,
        _ => counts.concat(),
    })
}
