//! Random use of several tabs while storage fails and recovers, held to two rules: nothing that a user made is replaced
//! unless it can be got back after a reload; and "Saved", "Copied" and "Kept" are said only of what has been written.

use std::collections::BTreeSet;

use gridplay::app::site::effect::SiteEvent;
use gridplay::app::twenty48::storage::format::{Replay, StoredGame};
use gridplay::app::ui::Control;
use gridplay::app::ui::PointerPhase::{Down, Move, Up};
use gridplay::life::Life;
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::{Disk, Faults};
use crate::property::for_all;

/// No cell dies, so a field's last edit can be told from any later generation.
const RULE: &str = "B3/S012345678";
const LAST_GENERATION: u32 = 4;
const MAX_TABS: usize = 3;

#[derive(Clone, Debug)]
enum Step {
    Tap(u8, u8),
    Pinch(&'static str),
    Advance,
    Reset,
    Undo,
    UndoAndRedo,
    Link(u8),
    /// A control that replaces the field, with its value.
    Replace(&'static str, &'static str),
    Reopen(usize),
    Cut {
        is_refused: bool,
    },
    Save,
    Slide(&'static str),
    UndoMove,
    NewGame,
    OpenTab {
        is_duplicate: bool,
    },
    CloseTab,
    Reload,
    /// A control, and then a reload after this many frames, with work still on its way.
    Hurry(&'static str, usize),
    Export,
    Import,
    Fail(Faults),
}

fn any_step() -> impl Strategy<Value = Step> {
    let replacements = [
        ("life.clear", ""),
        ("life.fill", ""),
        ("life.opening-scene", ""),
        ("life.open-entry", "glider"),
        ("life.open-entry", "highlife-replicator"),
        ("life.leave-exhibits", ""),
        ("life.open-text", "3o!"),
    ];
    let faults = any::<[bool; 3]>().prop_map(|[storage_is_full, reads_fail, writes_fail]| Faults {
        storage_is_full,
        reads_fail,
        writes_fail,
    });
    prop_oneof![
        8 => (0..13_u8, 0..8_u8).prop_map(|(x, y)| Step::Tap(x, y)),
        1 => select(&["draw", "erase", "select", "pan"][..]).prop_map(Step::Pinch),
        3 => select(vec![Step::Advance, Step::Reset, Step::Undo, Step::UndoAndRedo]),
        3 => (1..9_u8).prop_map(Step::Link),
        2 => select(replacements.to_vec()).prop_map(|(name, value)| Step::Replace(name, value)),
        1 => (0..4_usize).prop_map(Step::Reopen),
        1 => any::<bool>().prop_map(|is_refused| Step::Cut { is_refused }),
        4 => select(&["left", "down", "right", "up"][..]).prop_map(Step::Slide),
        6 => select(vec![Step::Save, Step::UndoMove, Step::NewGame, Step::NewGame, Step::Export, Step::Import]),
        2 => any::<bool>().prop_map(|is_duplicate| Step::OpenTab { is_duplicate }),
        4 => select(vec![Step::Reload, Step::Reload, Step::Reload, Step::CloseTab]),
        3 => (select(&["life.clear", "life.fill", "life.opening-scene", "life.reset", "life.save"][..]), 0..6_usize)
            .prop_map(|(name, frames)| Step::Hurry(name, frames)),
        2 => faults.prop_map(Step::Fail),
        2 => Just(Step::Fail(Faults::default())),
    ]
}

/// The same for a field at every generation since its last edit.
type Work = Vec<(i64, i64)>;

fn exported_field(browser: &mut Browser) -> Life {
    browser.act("screen", "life");
    browser.settle();
    browser.act("life.download", "");
    browser.settle();
    Life::parse(&browser.downloads.pop().expect("a download")).unwrap()
}

fn work(browser: &mut Browser) -> Work {
    let mut life = exported_field(browser);
    life.set_rule(RULE.parse().unwrap()).unwrap();
    life.step(BigUint::from(LAST_GENERATION) - life.generation()).unwrap();
    life.cells().unwrap()
}

fn library(browser: &mut Browser, shelf: &str, list: &str) -> Vec<(String, String)> {
    browser.act("screen", "life");
    browser.act("panel", "library");
    browser.act("life.category", shelf);
    let rows = browser.rows(list);
    browser.act("panel", "");
    rows.iter().map(|row| (row.title.get(Default::default()).to_owned(), row.buttons[0].value.clone())).collect()
}

fn stored_games(disk: &Disk) -> Vec<StoredGame> {
    let shelved = disk.database.borrow().values().filter_map(|bytes| StoredGame::decode_bytes(bytes).ok()).collect();
    [shelved, disk.storage.borrow().values().filter_map(|text| StoredGame::decode(text).ok()).collect::<Vec<_>>()]
        .concat()
}

struct Tab {
    browser: Browser,
    /// Its field when the database last worked.
    stored: Option<Work>,
}

#[derive(Default)]
struct World {
    disk: Disk,
    tabs: Vec<Tab>,
    /// Every field that a tap has made.
    made: BTreeSet<Work>,
    /// Those that were stored, and have not been worked on since.
    owed_fields: BTreeSet<Work>,
    owed_names: BTreeSet<String>,
    owed_games: Vec<Replay>,
    backup: Option<Vec<u8>>,
    saves: usize,
}

impl World {
    fn take(&mut self, place: usize, step: Step) {
        let place = place % self.tabs.len();
        let faults = self.disk.faults.get();
        let has_other_tab = self.tabs.len() > 1;
        let browser = &mut self.tabs[place].browser;
        let before = work(browser);
        browser.act("dismiss", "");
        match step {
            Step::Tap(x, y) => {
                let at = (15.0 + 24.0 * f64::from(x), 15.0 + 24.0 * f64::from(y));
                browser.act("life.tool", "draw");
                browser.touch(1, Down, at);
                browser.touch(1, Up, at);
                let after = work(browser);
                if after != before {
                    self.owed_fields.remove(&before);
                    self.made.insert(after);
                }
            }
            Step::Pinch(tool) => {
                browser.act("life.tool", tool);
                for (finger, phase, x) in [(1, Down, 100.0), (1, Move, 104.0), (2, Down, 160.0), (2, Move, 162.0)] {
                    browser.touch(finger, phase, (x, 100.0));
                }
                for finger in [1, 2] {
                    browser.touch(finger, Up, (130.0, 100.0));
                }
                assert_eq!(work(browser), before, "a pinch is no edit");
            }
            Step::Advance => {
                let life = exported_field(browser);
                if life.rule().to_string() == RULE && *life.generation() < LAST_GENERATION.into() {
                    browser.act("life.step", "");
                }
            }
            Step::Reset => browser.act("life.reset", ""),
            Step::Undo => {
                browser.act("life.undo", "");
                self.owed_fields.remove(&before);
            }
            Step::UndoAndRedo if browser.has("life-undo", "aria-disabled") => {}
            Step::UndoAndRedo => {
                browser.act("life.undo", "");
                browser.settle();
                browser.act("life.redo", "");
                assert_eq!(work(browser), before);
            }
            Step::Link(length) => browser
                .send(Input::Site(SiteEvent::Route(format!("#/life?rle=x={length},y=1,rule={RULE}%0A{length}o!")))),
            // What the library opens starts to run.
            Step::Replace(name, value) => {
                browser.act(name, value);
                browser.act("life.stop", "");
            }
            Step::Reopen(row) => {
                if let Some((_, key)) = library(browser, "recent", "recent").get(row) {
                    browser.act("life.reopen", key);
                }
            }
            Step::Cut { is_refused } => {
                let population = exported_field(browser).population();
                browser.clipboard = if is_refused { None } else { Some(String::new()) };
                browser.act("life.select-all", "");
                browser.act("life.cut", "");
                assert!(!browser.text("notice-text").starts_with("Copied") || !is_refused);
                match browser.clipboard.clone().filter(|copied| !copied.is_empty()) {
                    Some(copied) => assert_eq!(Life::parse(copied.as_bytes()).unwrap().population(), population),
                    None => assert_eq!(work(browser), before, "what was not copied is not cut"),
                }
            }
            Step::Save => {
                self.saves += 1;
                let name = format!("number {}", self.saves);
                browser.act("life.save", &name);
                if browser.text("notice-text").starts_with("Saved") {
                    self.owed_names.insert(name);
                } else if browser.text("notice-text").contains("no cells") {
                    assert!(exported_field(browser).is_empty());
                } else {
                    assert!(faults.writes_fail && browser.text("notice-text").contains("may be lost"));
                }
            }
            Step::Slide(_) | Step::UndoMove | Step::NewGame => self.play(place, &step),
            Step::OpenTab { is_duplicate } => {
                let browser =
                    if is_duplicate { browser.duplicate("#/life") } else { Browser::open(self.disk.clone(), "#/life") };
                if self.tabs.len() < MAX_TABS {
                    self.tabs.push(Tab { browser, stored: None });
                }
            }
            Step::CloseTab if has_other_tab => drop(self.tabs.remove(place)),
            Step::CloseTab => {}
            Step::Reload => {
                browser.reload(&browser.fragment.clone());
                let after = work(browser);
                let stored = self.tabs[place].stored.take();
                if let Some(stored) = stored.filter(|_| !faults.reads_fail && !faults.writes_fail) {
                    assert_eq!(after, stored, "each tab keeps its own field");
                }
            }
            Step::Hurry(name, frames) => {
                browser.send_and_wait([Input::Control(Control::new(name, ""))], frames);
                browser.reload("#/life");
            }
            Step::Export => {
                browser.act("export", "");
                self.backup = browser.downloads.pop();
            }
            Step::Import => self.import(place),
            Step::Fail(faults) => self.disk.faults.set(faults),
        }
        self.settle();
        let names: BTreeSet<_> =
            self.with_copy(|browser| library(browser, "yours", "saved")).into_iter().map(|row| row.0).collect();
        assert!(names.is_superset(&self.owed_names), "what was called saved is in the database");
        let games = stored_games(&self.disk);
        for owed in &self.owed_games {
            assert!(games.iter().any(|game| game.replay.goes_on_from(owed)), "a game is lost: {owed:?}");
        }
    }

    fn play(&mut self, place: usize, step: &Step) {
        let Faults { storage_is_full, reads_fail, writes_fail } = self.disk.faults.get();
        let browser = &mut self.tabs[place].browser;
        browser.act("screen", "2048");
        browser.settle();
        let before = Replay::of(browser.game().shown_game());
        match step {
            Step::Slide(direction) => browser.act("2048.slide", direction),
            Step::UndoMove => browser.act("2048.undo", ""),
            _ => browser.act("2048.new", ""),
        }
        browser.settle();
        let after = Replay::of(browser.game().shown_game());
        // A different move drops those that had been undone, as the player means it to.
        if after.setup == before.setup && !after.goes_on_from(&before) {
            self.owed_games.retain(|owed| owed.setup != before.setup || after.goes_on_from(owed));
        }
        if matches!(step, Step::NewGame) && browser.text("notice-text").contains("is kept") {
            self.owed_games.push(before);
        } else if after != before && after.count > 0 && (!storage_is_full || !(reads_fail || writes_fail)) {
            self.owed_games.push(after);
        }
        browser.act("dismiss", "");
    }

    fn import(&mut self, place: usize) {
        let Some(backup) = self.backup.clone() else { return };
        let mut after_each = Vec::new();
        for _ in 0..2 {
            let browser = &mut self.tabs[place].browser;
            browser.send(Input::Site(SiteEvent::DataFile(backup.clone())));
            self.settle();
            after_each
                .push((self.with_copy(|browser| library(browser, "yours", "saved")), stored_games(&self.disk).len()));
        }
        if !self.disk.faults.get().reads_fail {
            assert_eq!(after_each[0], after_each[1], "a second import changes nothing");
        }
    }

    /// Lets every tab finish, and notes what the database now owes.
    fn settle(&mut self) {
        let Faults { reads_fail, writes_fail, .. } = self.disk.faults.get();
        for tab in &mut self.tabs {
            let field = work(&mut tab.browser);
            tab.browser.settle();
            if !writes_fail && self.made.contains(&field) {
                self.owed_fields.insert(field.clone());
            }
            // An exhibit that Undo or Redo has brought back is in no address, so a reload brings the user's own field.
            let may_be_exhibit = !tab.browser.has("way-back", "hidden") && !self.made.contains(&field);
            tab.stored = if reads_fail || writes_fail || may_be_exhibit { None } else { Some(field) };
        }
    }

    /// Looks at what is stored from a new tab, without changing it.
    fn with_copy<T>(&self, look: impl FnOnce(&mut Browser) -> T) -> T {
        look(&mut Browser::open(self.disk.copy(), "#/life"))
    }

    /// With storage working again, the tabs stop writing, and only games in progress are left outside the database.
    fn assert_comes_to_rest(&mut self) {
        self.take(0, Step::Fail(Faults::default()));
        self.tabs[0].browser.act("screen", "2048");
        let writes = [(); 5].map(|()| {
            self.settle();
            self.disk.writes()
        });
        assert_eq!(writes[3], writes[4], "the tabs go on writing");
        let storage = self.disk.storage.borrow();
        let played = storage.values().filter(|text| StoredGame::decode(text).is_ok_and(|game| !game.is_unplayed()));
        assert!(played.count() <= self.tabs.len(), "past games are left in key-value storage");
    }

    fn assert_fields_can_be_got_back(&self) {
        let mut found = BTreeSet::from([self.with_copy(work)]);
        for (_, key) in self.with_copy(|browser| library(browser, "recent", "recent")) {
            found.insert(self.with_copy(|browser| {
                browser.act("life.reopen", &key);
                work(browser)
            }));
        }
        let lost: Vec<_> =
            self.owed_fields.iter().filter(|field| !field.is_empty() && !found.contains(*field)).collect();
        assert_eq!(lost, Vec::<&Work>::new());
    }
}

#[check]
fn no_mix_of_edits_tabs_reloads_imports_and_faults_loses_work_or_says_what_is_false() {
    for_all(40, vec((0..MAX_TABS, any_step()), 0..45), |steps| {
        let mut world = World::default();
        world.tabs.push(Tab { browser: Browser::open(world.disk.clone(), "#/life"), stored: None });
        for (place, step) in [(0, Step::Link(2))].into_iter().chain(steps) {
            world.take(place, step);
        }
        world.assert_fields_can_be_got_back();
        world.assert_comes_to_rest();
        world.assert_fields_can_be_got_back();
    });
}

#[check]
fn with_key_value_storage_full_a_second_tab_follows_and_overwrites_nothing() {
    let mut world = World::default();
    world.tabs.push(Tab { browser: Browser::open(world.disk.clone(), "#/life"), stored: None });
    let full = Step::Fail(Faults { storage_is_full: true, ..Faults::default() });
    let second_tab = [(0, Step::OpenTab { is_duplicate: false }), (1, Step::Slide("left")), (1, Step::Slide("down"))];
    let moves = ["right", "up", "left"].map(|direction| (0, Step::Slide(direction)));
    for (place, step) in second_tab.into_iter().chain([(0, full)]).chain(moves) {
        world.take(place, step);
    }
    let [first, second] = [0, 1].map(|place| Replay::of(world.tabs[place].browser.game().shown_game()));
    assert_eq!((&first, first.count), (&second, 5));
    world.assert_comes_to_rest();
}
