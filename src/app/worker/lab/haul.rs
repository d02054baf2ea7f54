//! What a soup search has found, for the Soups tab and as CSV.

use serde_bytes::ByteBuf;

use super::{search, words};
use crate::app::life::command::RowCommand;
use crate::app::life::ids::Id;
use crate::app::life::kept_search::{KeptSearch, Plan};
use crate::app::life::lab_protocol::Tally;
use crate::app::stored::sealed::Unreadable;
use crate::app::ui::sheet::Sheet;
use crate::app::ui::surface::{Button, Row};
use crate::app::ui::text::{Language, Text, grouped, text};
use crate::app::worker::pictures::{thumbnail, thumbnail_of};
use crate::life::{Find, Format, Haul, Info, Life, Rule, library};

/// Of more kinds than both together, those in between are left to the CSV.
const MAX_RAREST: usize = 130;
const MAX_COMMONEST: usize = 20;
const MAX_UNSETTLED: usize = 10;
/// A rule is given up once this many soups have been, if that is most of them.
const ENOUGH_UNSETTLED: u64 = 8;
/// A spreadsheet takes text that starts with one of these for a date or a truth value.
const NOT_WORDS: [&str; 14] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "true", "false"];

pub fn tally(search: &KeptSearch, later: &[ByteBuf]) -> Result<Tally, Text> {
    let (mut haul, rule) = (read(&search.haul)?, search::rule(&search.plan.rule)?);
    for part in later {
        haul.merge(&read(part)?);
    }
    // Judged at each unsettled soup, so that it does not matter when the tally is taken.
    let is_hopeless =
        (1..).zip(&haul.unsettled).any(|(count, &soup)| count >= ENOUGH_UNSETTLED && 2 * count > soup + 1);
    let mut kinds = rarest_first(&haul);
    let left_out = kinds.len().saturating_sub(MAX_RAREST + MAX_COMMONEST);
    kinds.drain(MAX_RAREST.min(kinds.len())..MAX_RAREST.min(kinds.len()) + left_out);
    let rows = Rows { plan: &search.plan, rule: &rule };
    let objects: Vec<_> = kinds.into_iter().map(|(apgcode, find)| rows.object_row(apgcode, find, haul.soups)).collect();
    let lasted = |lifespan| text!("Lasts about", "寿命は約").then(&words::generations(lifespan));
    let unsettled = haul.unsettled.iter().take(MAX_UNSETTLED).map(|&soup| (text!("Did not settle", "安定せず"), soup));
    let longest = unsettled.chain(haul.longest.iter().map(|&(lifespan, soup)| (lasted(lifespan), soup)));
    let longest: Vec<_> = longest.map(|(fate, soup)| rows.soup_row(fate, soup)).collect();
    let sheet = Sheet::of(|view| {
        view.text(Id::HaulSummary, &summary(&haul, is_hopeless));
        view.rows(Id::HaulObjects, objects.clone());
        view.show(Id::LongestBox, !longest.is_empty());
        view.rows(Id::LongestSoups, longest.clone());
        view.show(Id::HaulNote, left_out > 0);
        view.text(
            Id::HaulNote,
            &text!(
                "These are the {MAX_RAREST} rarest kinds and the {MAX_COMMONEST} commonest. The CSV has them all.",
                "珍しい{MAX_RAREST}種類と多い{MAX_COMMONEST}種類を表示しています。CSVにはすべて入ります。"
            ),
        );
    });
    // Writing to a vector cannot fail.
    Ok(Tally { soups: haul.soups, haul: postcard::to_allocvec(&haul).unwrap_or_default().into(), sheet, is_hopeless })
}

pub fn csv(KeptSearch { plan, haul, .. }: &KeptSearch) -> Result<Vec<u8>, Text> {
    let (haul, rule) = (read(haul)?, search::rule(&plan.rule)?.base());
    // A spreadsheet would take anything else for a formula, a number or a date.
    let lower = plan.seed.to_ascii_lowercase();
    let is_word = lower.starts_with(char::is_alphabetic) && !NOT_WORDS.iter().any(|start| lower.starts_with(start));
    let (seed, soups) = (format!("{}{}", if is_word { "" } else { "'" }, plan.seed), haul.soups.to_string());
    // The byte order mark tells a spreadsheet that it is UTF-8.
    let mut file = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to a vector cannot fail.
    let _ = file.write_record(["apgcode", "name", "count", "first soup", "rule", "symmetry", "seed", "soups"]);
    for (apgcode, find) in rarest_first(&haul) {
        let name = words::name(library::find(&rule, apgcode)).unwrap_or_default();
        let [count, first] = [find.count, find.first_soup].map(|number| number.to_string());
        let (name, symmetry) = (name.get(Language::English), plan.symmetry.name());
        let _ = file.write_record([apgcode, name, &count, &first, &plan.rule, symmetry, &seed, &soups]);
    }
    Ok(file.into_inner().unwrap_or_default())
}

fn read(bytes: &[u8]) -> Result<Haul, Text> {
    if bytes.is_empty() {
        return Ok(Haul::default());
    }
    postcard::from_bytes(bytes).map_err(|_| Unreadable::Damaged.explain(text!("The search", "この探索")))
}

/// Among equals the earliest comes first, so that the top of a live list keeps still.
fn rarest_first(haul: &Haul) -> Vec<(&str, Find)> {
    let mut kinds: Vec<_> = haul.objects.iter().map(|(apgcode, &find)| (apgcode.as_str(), find)).collect();
    kinds.sort_by_key(|(_, find)| (find.count, find.first_soup));
    kinds
}

fn summary(haul: &Haul, is_hopeless: bool) -> Text {
    let objects = haul.objects.values().fold(0_u64, |sum, find| sum.saturating_add(find.count));
    let [objects, kinds, unsettled, soups] =
        [objects, haul.objects.len() as u64, haul.unsettled.len() as u64, haul.soups].map(grouped);
    if is_hopeless {
        return text!(
            "This rule explodes, or never comes to rest: {unsettled} of {soups} soups did not settle, so the search has stopped.",
            "このルールは爆発するか、静まりません。スープ{soups}個のうち{unsettled}個が安定しなかったため、探索を止めました。"
        );
    }
    let found =
        text!("Objects: {objects}. Kinds, rarest first: {kinds}.", "物体は{objects}個、{kinds}種類です（珍しい順）。");
    if haul.unsettled.is_empty() {
        return found;
    }
    found.then(&text!(
        "Soups that did not settle, and are not counted: {unsettled}.",
        "安定せず、数えていないスープは{unsettled}個です。"
    ))
}

struct Rows<'a> {
    plan: &'a Plan,
    rule: &'a Rule,
}

impl Rows<'_> {
    fn object_row(&self, apgcode: &str, find: Find, soups: u64) -> Row {
        let name = words::name(library::find(&self.rule.base(), apgcode));
        let count = grouped(find.count);
        let share = find.count as f64 / soups as f64;
        let rarity = grouped((1.0 / share).round() as u64);
        let rate = if share < 0.1 {
            text!("1 in {rarity} soups", "スープ{rarity}個に1個")
        } else {
            text!("{share:.1} per soup", "スープ1個に{share:.1}個")
        };
        let code = if name.is_some() { words::short(apgcode) } else { Text::default() };
        Row {
            title: name.unwrap_or(words::short(apgcode)),
            detail: text!("{count} found", "{count}個").and(&rate).and(&code),
            thumbnail: Some(thumbnail_of(apgcode)),
            buttons: self.soup(find.first_soup).and_then(|mut soup| opener(&mut soup)).into_iter().collect(),
            ..Row::default()
        }
    }

    fn soup_row(&self, fate: Text, index: u64) -> Row {
        let (mut soup, number) = (self.soup(index), grouped(index));
        Row {
            title: text!("Soup {number}", "スープ{number}"),
            detail: fate,
            thumbnail: soup.as_mut().map(thumbnail),
            buttons: soup.as_mut().and_then(opener).into_iter().collect(),
            ..Row::default()
        }
    }

    fn soup(&self, index: u64) -> Option<Life> {
        let Plan { symmetry, seed, .. } = self.plan;
        let mut soup = Life::soup(self.rule.clone(), *symmetry, seed, index).ok()?;
        soup.set_info(Info { name: format!("Soup {index} of {seed} ({})", symmetry.name()), ..Info::default() });
        Some(soup)
    }
}

fn opener(soup: &mut Life) -> Option<Button> {
    Some(Button::new(text!("Open soup", "スープを開く"), &RowCommand::OpenFound(soup.encode(Format::Rle).ok()?)))
}
