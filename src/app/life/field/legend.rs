//! The rule by name and in words, and which colours the field has at its zoom.

use super::fate_words;
use super::ids::Id;
use crate::app::life::canvas::Frame;
use crate::app::life::problems::errors;
use crate::app::life::worker::RuleAppearance;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Language, Text, text};
use crate::life::NAMED_RULES;

/// `rule` is canonical. It is empty until the worker's first status.
pub fn show(rule: &str, appearance: &RuleAppearance, frame: Option<&Frame>, view: &mut View) {
    let name = match NAMED_RULES.iter().find(|(_, notation)| *notation == rule) {
        Some(("Life", _)) => text!("Conway's Life", "コンウェイのライフ"),
        Some((name, _)) => Text::pair([name, errors::rule_name(name, Language::Japanese)]),
        None => Text::plain(appearance.name.as_deref().unwrap_or(rule)),
    };
    view.text(Id::RuleName, &name);
    view.text(Id::RuleWords, &in_words(rule).unwrap_or(Text::plain(if appearance.name.is_some() { rule } else { "" })));
    view.show(Id::Palette, !appearance.swatches.is_empty());
    view.flag(Id::Life, "data-states", frame.is_some_and(|frame| !frame.colours.is_empty()));
    let scale = match frame.map(|frame| frame.layout) {
        Some(layout) if layout.window.level > 0 => "blocks",
        Some(layout) if !layout.shows_squares() => "dots",
        _ => "squares",
    };
    view.attribute(Id::Key, "data-scale", scale);
}

/// Describes a rule that only counts the eight neighbours. A rule with B0 is left out, since it is not shown as
/// written.
fn in_words(rule: &str) -> Option<Text> {
    let (birth, survival) = rule.strip_prefix('B').filter(|rest| !rest.starts_with('0'))?.split_once("/S")?;
    if !birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let list = |digits: &str| fate_words::list(digits.bytes().map(|digit| u32::from(digit & 15)));
    let ([born, born_in_japanese], [stays, stays_in_japanese]) = (list(birth), list(survival));
    let birth = match birth {
        "" => text!("None is born,", "誕生なし、"),
        "1" => text!("Born with 1 neighbour,", "隣が1個で誕生、"),
        _ => text!("Born with {born} neighbours,", "隣が{born_in_japanese}個で誕生、"),
    };
    Some(birth.then(&match survival.len() {
        0 => text!("never survives", "生存なし"),
        9 => text!("never dies", "死なない"),
        _ => text!("survives with {stays}", "{stays_in_japanese}個で生存"),
    }))
}
