#![no_main]

#[path = "../../tests/core/disk.rs"]
#[expect(dead_code, reason = "only its key-value storage is used here")]
mod disk;

use gridplay::app::storage::to_text;
use gridplay::app::{Clock, Environment, Event, Page};

// The input is tried as a save, a link and an import, with a true checksum so that it gets past the envelope.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut sealed = [&[1], input].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    let (text, raw) = (to_text(&sealed), String::from_utf8_lossy(input).into_owned());
    let stored =
        [("2048.game.a", &*text), ("2048.game.b", &raw), ("2048.current.4.classic", "2048.game.a"), ("settings", &raw)];
    let memory = disk::Disk::default();
    memory.storage.replace(stored.iter().map(|(key, value)| (format!("gridplay.{key}"), value.to_string())).collect());
    let mut page = Page::new(Environment::default(), Box::new(memory), Clock::default());
    let mut send = |event| page.handle(event, Clock::default());
    let act = |name: &str, value: &str| Event::Action(name.to_owned(), value.to_owned());
    for event in [
        act("2048.undo", ""),
        act("2048.slide", "up"),
        Event::Route("#/2048?seed=good".to_owned()),
        act("2048.slide", "left"),
        act("2048.slide", "down"),
    ] {
        send(event);
    }
    let good = (page.game.shown_game().setup().clone(), *page.game.board());
    for event in [
        Event::Route(format!("#/2048?replay={text}")),
        Event::Route(format!("#/life?share={text}")),
        Event::Route(raw),
        Event::Records(vec![("field".to_owned(), sealed.clone())]),
        Event::DataFile([b"gridplay data\n", &sealed[..]].concat()),
        Event::DataFile(input.to_vec()),
        Event::Route("#/2048?seed=good".to_owned()),
    ] {
        page.handle(event, Clock::default());
    }
    assert_eq!((page.game.shown_game().setup().clone(), *page.game.board()), good, "the good game is still there");
});
