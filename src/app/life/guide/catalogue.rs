//! The showpieces and the library's entries, by address.

use super::other_rules::{OTHER_RULES, OtherRule};
use super::protocol::{AnimatedThumbnail, Caption, Exhibit, LibraryCard, LibrarySection};
use super::showpieces::SHOWPIECES;
use super::{animation, entries};
use crate::app::life::problems::errors;
use crate::app::life::worker::drawing::thumbnail_of;
use crate::app::ui::text::{Language, Text, text};
use crate::life::library::{ENTRIES, Entry};
use crate::life::{Error, Format, Info, Life};

const MAX_QUOTED_ADDRESS: usize = 40;

enum Item {
    /// By its place among them.
    Showpiece(usize),
    Entry(&'static Entry),
    OtherRule(&'static OtherRule),
}

/// An English name in lower case, with hyphens.
fn address_of(name: &str) -> String {
    name.to_ascii_lowercase().replace('\'', "").replace(' ', "-")
}

/// People who type an address spell its hyphens, spaces and apostrophes in many ways.
fn find(address: &str) -> Option<Item> {
    let letters = |text: &str| text.chars().filter(|mark| mark.is_alphanumeric()).collect::<String>().to_lowercase();
    let wanted = letters(address);
    let is_named = |names: &[&str]| !wanted.is_empty() && names.iter().any(|name| letters(name) == wanted);
    let entry = ENTRIES.iter().find(|entry| is_named(&entry.names));
    let by_alias = || ENTRIES.iter().find(|entry| is_named(&[entry.aliases]));
    let showpiece = SHOWPIECES.iter().position(|showpiece| is_named(&showpiece.names));
    let other = || OTHER_RULES.iter().find(|other| is_named(&other.names)).map(Item::OtherRule);
    showpiece.map(Item::Showpiece).or_else(|| entry.or_else(by_alias).map(Item::Entry)).or_else(other)
}

pub fn cards() -> Vec<LibraryCard> {
    let card = |names: [&str; 2], section, detail: Text, more: &str, thumbnail| LibraryCard {
        address: address_of(names[0]),
        section,
        title: Text::pair(names),
        words: [names[0], names[1], detail.get(Language::English), detail.get(Language::Japanese), more].join(" "),
        detail,
        thumbnail,
    };
    let showpieces = SHOWPIECES.iter().map(|showpiece| {
        let poster = animation::poster(&mut (showpiece.build)(0).ok()?, showpiece.reel).ok()?;
        let more = [showpiece.text, showpiece.credit].concat().join(" ");
        Some(card(showpiece.names, LibrarySection::Showpieces, Text::pair(showpiece.teaser), &more, poster))
    });
    let entries = ENTRIES.iter().map(|entry| {
        card(entry.names, entries::section(entry), entries::detail(entry), entry.aliases, thumbnail_of(entry.pattern))
    });
    let others = OTHER_RULES.iter().map(|other| {
        let shape = other.cells.replace(|mark: char| mark.is_ascii_uppercase(), "o").replace('.', "b");
        card(other.names, LibrarySection::OtherRules, Text::pair(other.text), other.rule, thumbnail_of(&shape))
    });
    showpieces.flatten().chain(entries).chain(others).collect()
}

pub fn animation(address: &str) -> Option<AnimatedThumbnail> {
    match find(address)? {
        Item::Showpiece(at) => animation::of_reel(&mut (SHOWPIECES[at].build)(0).ok()?, SHOWPIECES[at].reel).ok(),
        Item::Entry(entry) => animation::of_saved(entry.pattern.as_bytes()),
        Item::OtherRule(_) => None,
    }
}

/// With no address, the first showpiece.
pub fn exhibit(address: Option<&str>, switches: u8, language: Language) -> Result<Exhibit, Text> {
    let made = match address.map_or(Some(Item::Showpiece(0)), find) {
        Some(Item::Showpiece(at)) => of_showpiece(at, switches, language),
        Some(Item::Entry(entry)) => of_entry(entry, language),
        Some(Item::OtherRule(other)) => Ok(of_other_rule(other, language)),
        None => {
            let name: String = address.unwrap_or("").chars().take(MAX_QUOTED_ADDRESS).collect();
            return Err(text!(
                "The library has no pattern called “{name}”.",
                "図鑑に「{name}」というパターンはありません。"
            ));
        }
    };
    made.map_err(|why| errors::error(&why))
}

fn of_showpiece(at: usize, switches: u8, language: Language) -> Result<Exhibit, Error> {
    let showpiece = &SHOWPIECES[at];
    let next = &SHOWPIECES[(at + 1) % SHOWPIECES.len()];
    let caption = Caption {
        address: address_of(showpiece.names[0]),
        title: Text::pair(showpiece.names),
        text: Text::pair(showpiece.text),
        credit: Text::pair(showpiece.credit),
        next: Some(address_of(next.names[0])),
        switches: (!showpiece.labels.is_empty()).then_some(switches),
        labels: showpiece.labels.to_vec(),
    };
    let pattern = written((showpiece.build)(switches)?, &caption, language)?;
    Ok(Exhibit { pattern: pattern.into(), presentation: showpiece.presentation, caption })
}

fn of_entry(entry: &Entry, language: Language) -> Result<Exhibit, Error> {
    let caption = Caption {
        address: address_of(entry.names[0]),
        title: Text::pair(entry.names),
        text: entries::detail(entry),
        credit: Text::default(),
        next: None,
        switches: None,
        labels: Vec::new(),
    };
    let pattern = written(Life::parse(entry.pattern.as_bytes())?, &caption, language)?;
    Ok(Exhibit {
        presentation: entries::presentation(entry, Life::parse(&pattern)?)?,
        pattern: pattern.into(),
        caption,
    })
}

fn of_other_rule(other: &OtherRule, language: Language) -> Exhibit {
    let [title, text, credit] = [other.names, other.text, other.credit].map(Text::pair);
    let (name, about, by) = (title.get(language), text.get(language), credit.get(language));
    let pattern = format!("#N {name}\n#C {about} {by}\nx = 0, y = 0, rule = {}\n{}", other.rule, other.cells);
    let caption = Caption {
        address: address_of(other.names[0]),
        title,
        text,
        credit,
        next: None,
        switches: None,
        labels: Vec::new(),
    };
    Exhibit { pattern: pattern.into_bytes().into(), presentation: other.presentation, caption }
}

/// Macrocell keeps every cell where it is.
fn written(mut life: Life, caption: &Caption, language: Language) -> Result<Vec<u8>, Error> {
    let comments = [&caption.text, &caption.credit].map(|text| text.get(language).to_owned());
    let off = caption.switches.unwrap_or(0);
    let inputs = ["A", "B"].into_iter().enumerate().filter(|(bit, _)| off >> bit & 1 == 1);
    let inputs = inputs.map(|(_, input)| text!("{input} is off.", "{input}はオフです。").get(language).to_owned());
    let comments = comments.into_iter().filter(|comment| !comment.is_empty()).chain(inputs).collect();
    life.set_info(Info { name: caption.title.get(language).to_owned(), author: String::new(), comments });
    Ok(life.encode(Format::Macrocell)?.into_bytes())
}
