//! What users have stored must open in every later build. The fixtures are frozen: add new ones, never change these.

use std::collections::BTreeMap;

use gridplay::app::Event;
use gridplay::app::backup::Backup;
use gridplay::app::storage::{from_text, to_text};
use gridplay::twenty48::{Direction, Game, Rules, Setup};
use serde_json::{Value, json};

use crate::check;
use crate::disk::Disk;
use crate::page::Browser;
use crate::random::{Random, for_seeds};

const BACKUP: &[u8] = include_bytes!("../data/backup-v1.gridplay");

fn fixture() -> Value {
    serde_json::from_str(include_str!("../data/stored-v1.json")).unwrap()
}

fn frozen_disk() -> Disk {
    let disk = Disk {
        database: Backup::decode(BACKUP)
            .unwrap()
            .database
            .into_iter()
            .map(|(key, bytes)| (key, bytes.into_vec()))
            .collect(),
        ..Disk::default()
    };
    disk.storage.replace(serde_json::from_value(fixture()["storage"].clone()).unwrap());
    disk
}

fn cells(browser: &Browser) -> Value {
    json!(browser.page.game.board().values().collect::<Vec<_>>())
}

#[track_caller]
fn assert_frozen_glider(browser: &mut Browser) {
    browser.act("panel", "file");
    assert_eq!(browser.text("about-name"), "Frozen");
    browser.act("panel", "rule");
    assert_eq!(["current-rule", "generation", "population"].map(|id| browser.text(id)), ["B36/S23", "12", "5"]);
}

#[check]
fn a_seed_and_its_moves_give_the_frozen_game() {
    for frozen in serde_json::from_str::<Vec<Value>>(include_str!("../data/seeded-games.json")).unwrap() {
        let text = |key: &str| frozen[key].as_str().unwrap();
        let mut game = Game::new(
            Setup::new(
                text("seed"),
                Rules::from_name(text("rules")).unwrap(),
                frozen["size"].as_u64().unwrap() as usize,
            )
            .unwrap(),
        );
        assert_eq!(json!(game.board().values().collect::<Vec<_>>()), frozen["start"]);
        text("moves").chars().for_each(|letter| _ = game.play(Direction::ALL["LRUD".find(letter).unwrap()]).unwrap());
        assert_eq!(
            (json!(game.board().values().collect::<Vec<_>>()), json!(game.score())),
            (frozen["end"].clone(), frozen["score"].clone())
        );
    }
}

#[check]
fn version_1_settings_saves_field_and_patterns_open() {
    let mut browser = Browser::open(frozen_disk(), "");
    assert!(browser.page.shows_life(), "the screen last used");
    assert_frozen_glider(&mut browser);
    browser.act("panel", "library");
    assert!(browser.text("library").starts_with("保存|"));
    assert_eq!((cells(&browser), browser.page.game.shown_game().moves().len()), (fixture()["cells"].clone(), 7));
}

#[check]
fn version_1_links_open() {
    assert_frozen_glider(&mut Browser::open(Disk::default(), fixture()["share"].as_str().unwrap()));
    let mut browser = Browser::open(Disk::default(), fixture()["replay"].as_str().unwrap());
    browser.act("2048.seek", "6");
    assert_eq!(cells(&browser), fixture()["cells"]);
}

#[check]
fn a_version_1_backup_imports_once() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    for _ in 0..2 {
        browser.send(Event::DataFile(BACKUP.to_vec()));
        browser.act("panel", "library");
        assert!(browser.text("library").starts_with("Imported field|保存|Glider"));
    }
    assert_eq!(browser.text("notice-text"), "Imported. New games: 0. Patterns: 2.");
    browser.act("screen", "2048");
    browser.act("panel", "history");
    assert_eq!(browser.text("games-played"), "1");
}

/// Half the time with a true checksum, so that the damage reaches the decoder behind it.
fn damaged(sealed: &[u8], skipped: usize, random: &mut Random) -> Vec<u8> {
    let mut bytes = random.damage(&sealed[skipped..sealed.len() - 4]);
    let sum = if random.percent(50) { crc32fast::hash(&bytes) } else { 0 };
    bytes.extend(sum.to_le_bytes());
    [&sealed[..skipped], &bytes].concat()
}

#[check]
fn damaged_saves_links_and_imports_never_panic_or_replace_good_data() {
    let (fixture, good) = (fixture(), frozen_disk());
    let games = |disk: &Disk| {
        disk.storage.borrow().clone().into_iter().filter(|(key, _)| key.contains(".game.")).collect::<BTreeMap<_, _>>()
    };
    let played = games(&good).into_iter().max_by_key(|(_, stored)| stored.len()).unwrap();
    for_seeds(150, |random, seed| {
        let mut disk = frozen_disk();
        let bad_save = to_text(&damaged(&from_text(&played.1).unwrap(), 0, random));
        disk.storage.borrow_mut().insert("gridplay.2048.game.bad".to_owned(), bad_save);
        disk.database.insert("pattern.bad".to_owned(), damaged(&good.database["field"], 0, random));
        let mut browser = Browser::open(disk, "#/life");
        for link in ["replay", "share"] {
            let (start, payload) = fixture[link].as_str().unwrap().split_once('=').unwrap();
            browser
                .send(Event::Route(format!("{start}={}", to_text(&damaged(&from_text(payload).unwrap(), 0, random)))));
        }
        browser.act("life.open-entry", "pattern.bad");
        browser.send(Event::DataFile(damaged(BACKUP, "gridplay data\n".len(), random)));
        browser.act("2048.resume", "2048.game.bad");
        assert_eq!(games(&browser.disk).get(&played.0), Some(&played.1), "seed {seed}");
        assert!(
            good.database.iter().all(|(key, bytes)| key == "field" || browser.disk.database[key] == *bytes),
            "seed {seed}"
        );
    });
}
