//! What is stored costs only as much as is in use, and all of it can be exported and imported.

use gridplay::app::life::storage::format::StoredField;
use gridplay::app::site::backup::MAGIC;
use gridplay::app::site::effect::SiteEvent;
use gridplay::app::stored::{BATCH_BYTES, Versioned, versioned};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::Disk;

const PATTERN_BYTES: usize = 1 << 20;
const PATTERNS: usize = 10;

/// The plain model of an exported file.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    pub storage: Vec<(String, String)>,
    pub database: Vec<(String, ByteBuf)>,
}

impl Versioned for Backup {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Backup {
    pub fn decode(file: &[u8]) -> Self {
        versioned::decode(file.strip_prefix(MAGIC).unwrap()).unwrap()
    }
}

/// Pattern `n` is a row of `n + 1` cells, after many blank lines.
fn full_disk() -> Disk {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.act("life.save", "Small");
    browser.settle();
    let disk = browser.disk().copy();
    let small = StoredField::decode(&disk.database.borrow_mut().pop_last().unwrap().1).unwrap();
    for number in 0..PATTERNS {
        let mut large = StoredField { name: format!("Large {number}"), ..small.clone() };
        large.cells.present = format!("x = 0, y = 0{}{}o!", "\n".repeat(PATTERN_BYTES), number + 1).into_bytes().into();
        disk.database.borrow_mut().insert(format!("pattern.{number}"), large.encode());
        if number < 3 {
            disk.database
                .borrow_mut()
                .insert(format!("field.00000000000{}.00000009.2.0000000{number}", number + 1), large.encode());
        }
    }
    disk
}

fn exported(browser: &mut Browser) -> Vec<u8> {
    browser.act("export", "");
    browser.settle();
    browser.downloads.pop().expect("a download")
}

#[check]
fn a_visit_reads_only_the_patterns_that_it_uses() {
    let disk = full_disk();
    let read = || disk.read_sizes.take().into_iter().sum::<usize>();
    let mut browser = Browser::open(disk.clone(), "#/life");
    assert_eq!(browser.text("population"), "3");
    assert!(read() < 10_000);
    browser.act("panel", "library");
    assert!(browser.text("saved").starts_with("Large 9|Large 8|"));
    assert_eq!(browser.text("recent"), "Large 2|Large 1|Large 0");
    assert!(read() < 2 * PATTERN_BYTES);

    browser.act("life.begin-rename", "pattern.6");
    browser.act("life.rename", "Renamed");
    browser.act("life.forget", "pattern.6");
    browser.act("notice", "");
    browser.act("life.open-entry", "pattern.6");
    assert!((0..50).any(|_| browser.text("population") == "7"));
    assert_eq!(browser.text("notice-text"), "Opened “Renamed”.");
}

#[check]
fn a_damaged_latest_field_gives_way_to_the_one_before() {
    let disk = full_disk();
    disk.database.borrow_mut().insert("field.ffffffffff00.00000009.2.00000000".to_owned(), vec![2; 100_000]);
    let mut browser = Browser::open(disk.clone(), "#/life");
    assert_eq!(browser.text("population"), "3");
    assert!(disk.database.borrow().keys().any(|key| key.starts_with("set-aside.")));
}

#[check]
fn an_export_and_an_import_go_in_batches_and_lose_nothing() {
    let disk = full_disk();
    disk.database.borrow_mut().insert("pattern.damaged".to_owned(), vec![2; 100_000]);
    let file = exported(&mut Browser::open(disk.clone(), "#/2048"));
    let records = Backup::decode(&file).database.into_iter().map(|(key, bytes)| (key, bytes.into_vec()));
    assert!(records.eq(disk.database.borrow().clone()));

    let other = Disk::default();
    let mut browser = Browser::open(other.clone(), "#/2048");
    // Of the fields, only the latest is not a copy of a saved pattern.
    for new in [PATTERNS + 1, 0] {
        browser.send(Input::Site(SiteEvent::DataFile(file.clone())));
        assert_eq!(browser.text("notice-text"), format!("Imported. New games: 0. New patterns: {new}."));
    }
    for key in (0..PATTERNS).map(|number| format!("pattern.{number}")) {
        assert!(other.database.borrow()[&key] == disk.database.borrow()[&key]);
    }
    assert!(other.database.borrow().keys().any(|key| key.starts_with("set-aside.")));
    let largest = [disk, other].map(|disk| disk.read_sizes.take().into_iter().max().unwrap());
    assert!(largest.iter().all(|&size| size < BATCH_BYTES + 2 * PATTERN_BYTES), "{largest:?}");
}

#[check]
fn an_open_library_is_not_listed_again_for_each_generation() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=bo$2bo$3o!");
    browser.act("panel", "library");
    browser.act("life.play", "");
    let before = browser.listings("saved");
    assert!((0..20).any(|_| browser.text("generation").len() > 1));
    assert_eq!(browser.listings("saved"), before);
}

#[check]
fn safari_is_said_once_to_erase_work() {
    let save: fn(&mut Browser) = |browser| browser.act("life.save", "Mine");
    let play: fn(&mut Browser) = |browser| {
        (0..50).for_each(|_| ["left", "down", "right"].into_iter().for_each(|way| browser.act("2048.slide", way)))
    };
    for (address, work) in [("#/life", save), ("#/2048?seed=a&size=6", play)] {
        for is_safari in [false, true] {
            let mut disk = Disk::default();
            disk.is_erased_when_idle = is_safari;
            for is_first in [true, false] {
                let mut browser = Browser::open(disk.clone(), address);
                assert!(browser.has("notice-export", "hidden"));
                work(&mut browser);
                let is_said = (0..30).any(|_| !browser.has("notice-export", "hidden"));
                assert_eq!(is_said, is_safari && is_first, "{address}");
            }
        }
    }
}
