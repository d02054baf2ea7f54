#![no_main]

use std::collections::BTreeMap;

use gridplay::app::storage::{Backend, Refused, to_text};
use gridplay::app::{Clock, Environment, Event, Page};

struct Memory(BTreeMap<String, String>);

impl Backend for Memory {
    fn get(&self, key: &str) -> Result<Option<String>, Refused> {
        Ok(self.0.get(key).cloned())
    }

    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused> {
        match value {
            Some(value) => self.0.insert(key.to_owned(), value.to_owned()),
            None => self.0.remove(key),
        };
        Ok(())
    }

    fn keys(&self) -> Result<Vec<String>, Refused> {
        Ok(self.0.keys().cloned().collect())
    }
}

// The input is tried as a save, a link and an import, with a true checksum so that it gets past the envelope.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut sealed = [&[1], input].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    let (text, raw) = (to_text(&sealed), String::from_utf8_lossy(input).into_owned());
    let stored =
        [("2048.game.a", &*text), ("2048.game.b", &raw), ("2048.current.4.classic", "2048.game.a"), ("settings", &raw)];
    let memory = Memory(stored.iter().map(|(key, value)| (format!("gridplay.{key}"), value.to_string())).collect());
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
