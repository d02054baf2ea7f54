#![no_main]

#[path = "../../tests/core/browser.rs"]
#[expect(dead_code, reason = "only a part of it is used here")]
mod browser;
#[path = "../../tests/core/disk.rs"]
#[expect(dead_code, reason = "only a part of it is used here")]
mod disk;

use browser::{Browser, Input};
use gridplay::app::site::effect::SiteEvent;
use gridplay::app::stored::versioned::to_text;

// The input is tried as a save, a link and an import, with a true checksum so that it gets past the envelope.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut versioned = [&[1], input].concat();
    versioned.extend(crc32fast::hash(&versioned).to_le_bytes());
    let text = to_text(&versioned);
    let raw = String::from_utf8_lossy(input).into_owned();
    let stored =
        [("2048.game.a", &*text), ("2048.game.b", &raw), ("2048.current.4.classic", "2048.game.a"), ("settings", &raw)];
    let memory = disk::Disk::default();
    memory.storage.replace(stored.iter().map(|(key, value)| (format!("gridplay.{key}"), value.to_string())).collect());
    let mut latest = [&[2], input].concat();
    latest.extend(crc32fast::hash(&latest).to_le_bytes());
    let records = [("field", &versioned), ("field.000000000001.00000000.2.00000000", &latest)];
    memory.database.replace(records.into_iter().map(|(key, bytes)| (key.to_owned(), bytes.clone())).collect());

    let mut browser = Browser::open(memory, "#/2048");
    // Advice would only make each run slow.
    browser.act("coach", "off");
    browser.act("2048.undo", "");
    browser.act("2048.slide", "up");
    let good_link = || SiteEvent::Route("#/2048?seed=good".to_owned());
    browser.send(Input::Site(good_link()));
    browser.act("2048.slide", "left");
    browser.act("2048.slide", "down");
    let game = |browser: &Browser| (browser.game().shown_game().setup().clone(), *browser.game().board());
    let good = game(&browser);
    for event in [
        SiteEvent::Route(format!("#/2048?replay={text}")),
        SiteEvent::Route(format!("#/life?share={text}")),
        SiteEvent::Route(raw),
        SiteEvent::DataFile([b"gridplay data\n", &versioned[..]].concat()),
        SiteEvent::DataFile(input.to_vec()),
        good_link(),
    ] {
        browser.send(Input::Site(event));
    }
    assert_eq!(game(&browser), good, "the good game is still there");
});
