//! The page and its workers wired together in memory, and a long run of random use.

use std::collections::BTreeMap;

use gridplay::app::life::paint::Painter;
use gridplay::app::life::protocol::Request;
use gridplay::app::worker::{Adviser, Session};
use gridplay::app::{
    Clock, Effect, Environment, Event, Key, Language, Page, Phase, Point, Pointer, Property, Row, Surface, Viewport,
};

use crate::check;
use crate::disk::Disk;
use crate::random::for_seeds;

const HTML: &str = include_str!("../../index.html");

#[derive(Default)]
struct Texts(BTreeMap<&'static str, String>);

impl Surface for Texts {
    fn set(&mut self, id: &'static str, property: Property, value: &str) {
        let text = self.0.entry(id).or_insert_with(|| {
            assert!(HTML.contains(&format!(" id=\"{id}\"")), "the page has no #{id}");
            String::new()
        });
        if property == Property::Text {
            value.clone_into(text);
        }
    }

    fn set_rows(&mut self, id: &'static str, rows: Vec<Row>, language: Language) {
        self.set(id, Property::Text, &rows.iter().map(|row| row.title.get(language)).collect::<Vec<_>>().join("|"));
    }

    fn set_options(&mut self, id: &'static str, _options: &[(&str, &str)]) {
        self.set(id, Property::Value, "");
    }

    fn set_choice(&mut self, _action: &'static str, _value: &str) {}
}

pub struct Browser {
    pub page: Page,
    pub disk: Disk,
    session: Session,
    adviser: Adviser,
    painter: Painter,
    texts: Texts,
    clock: Clock,
    /// In MiB, in place of the one that the page asks for.
    budget: Option<u32>,
}

impl Browser {
    pub fn open(disk: Disk, fragment: &str) -> Self {
        let environment =
            Environment { reduced_motion: true, entropy: disk.storage.borrow().len() as u64, ..Default::default() };
        let (page, session) =
            (Page::new(environment, Box::new(disk.clone()), Clock::default()), Session::new(|_| None));
        let (adviser, painter, texts, clock) = Default::default();
        let mut browser = Self { page, disk, session, adviser, painter, texts, clock, budget: None };
        browser.send(Event::Resize(Viewport { width: 330, height: 200, ratio: 1.0 }));
        browser.send(Event::Route(fragment.to_owned()));
        browser
    }

    /// Delivers an event, then lets a few frames pass.
    pub fn send(&mut self, event: Event) {
        self.page.handle(event, self.clock);
        for _ in 0..5 {
            self.clock = Clock { now: self.clock.now + 16.0, epoch: self.clock.epoch + 16 };
            for effect in self.page.take_effects() {
                self.perform(effect).map(|event| self.page.handle(event, self.clock));
            }
            self.session.work();
            self.session
                .take_replies()
                .into_iter()
                .for_each(|reply| _ = self.page.handle(Event::Life(reply), self.clock));
            self.page.handle(Event::Frame, self.clock);
        }
        self.page.show_on(&mut self.texts);
        self.page.take_picture().map(|(frame, style)| self.painter.paint(frame, style));
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Life(Request::Budget(asked)) => self.session.handle(Request::Budget(self.budget.unwrap_or(asked))),
            Effect::Life(request) => self.session.handle(request),
            Effect::Advisor(question) => return Some(Event::Advisor(self.adviser.answer(question, &mut Vec::new()))),
            Effect::ReadRecords => return Some(Event::Records(self.disk.database.clone().into_iter().collect())),
            Effect::WriteRecord(key, Some(bytes)) => _ = self.disk.database.insert(key, bytes),
            Effect::WriteRecord(key, None) => _ = self.disk.database.remove(&key),
            Effect::Focus(id) | Effect::Reveal(id) | Effect::Dialog(id, _) | Effect::ChooseFile(id) => {
                self.texts.set(id, Property::Value, "")
            }
            _ => {}
        }
        None
    }

    pub fn act(&mut self, name: &str, value: &str) {
        self.send(Event::Action(name.to_owned(), value.to_owned()));
    }

    /// An element's text, once things have had time to settle.
    pub fn text(&mut self, id: &str) -> String {
        (0..4).for_each(|_| self.send(Event::Timer));
        self.texts.0[id].clone()
    }

    /// Life's generation and population, once every pointer is up and the worker has finished.
    fn paused_field(&mut self) -> [String; 2] {
        self.act("screen", "life");
        for id in 0..2 {
            let at = Point::default();
            self.send(Event::Pointer(Pointer { id, phase: Phase::Cancel, at, is_touch: true, is_secondary: false }));
        }
        self.act("life.stop", "");
        for _ in 0..3 {
            self.text("generation");
            while self.session.has_work() {
                self.session.work();
            }
        }
        ["generation", "population"].map(|id| self.text(id))
    }
}

#[check]
fn generations_can_be_typed_in_several_ways() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=bo$2bo$3o!");
    assert_eq!(browser.text("population"), "5");
    for (typed, shown) in [
        ("1e9", "1,000,000,000"),
        ("2^40", "1,099,511,627,776"),
        (" 1,234", "1,234"),
        ("2.5E3", "2,500"),
        ("１０", "10"),
        ("10^30", "1.000e30"),
    ] {
        browser.act("life.go-to", typed);
        assert_eq!(browser.text("generation"), shown);
    }
    for typed in ["", "-1", "1.5", "1.55e1", "2^9999", "many"] {
        browser.act("life.go-to", typed);
        assert!(
            browser.text("notice-text").contains("whole number") && browser.text("generation") == "1.000e30",
            "{typed}"
        );
    }
}

#[check]
fn running_out_of_memory_drops_history_and_then_pauses_with_a_message() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=x=4,y=3,rule=B2/S%0A2obo$o2bo$b2o!");
    assert_eq!(browser.text("population"), "7");
    browser.budget = Some(1);
    browser.act("budget", "64");
    browser.act("life.speed", "8");
    browser.act("life.play", "");
    assert!(
        (0..500).any(|_| browser.text("notice-text").starts_with("Paused at the last good generation: out of memory"))
    );
    let generation = browser.text("generation");
    assert!(generation.len() >= 3 && browser.text("population") != "0");
    assert_eq!(browser.text("generation"), generation, "it stays paused");
}

#[check]
fn a_stroke_is_kept_although_the_screen_changes_before_it_ends() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    assert_eq!(browser.text("population"), "3");
    let touch = |id, phase, x| {
        Event::Pointer(Pointer { id, phase, at: Point { x, y: 20.0 }, is_touch: true, is_secondary: false })
    };
    browser.send(touch(1, Phase::Down, 20.0));
    browser.act("screen", "2048");
    browser.send(touch(1, Phase::Up, 20.0));
    assert_eq!(Browser::open(browser.disk.clone(), "#/life").text("population"), "4");

    browser.act("screen", "life");
    browser.send(touch(2, Phase::Down, 100.0));
    assert_eq!(browser.text("population"), "5", "the next finger draws, and is not half of a pinch");
}

#[check]
fn zooming_ignores_a_cursor_that_is_far_out_of_view() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=bo$2bo$3o!");
    assert_eq!(browser.text("population"), "5");
    browser.act("life.go-to", "2^90");
    browser.text("generation");
    browser.send(Event::Key(Key { key: "ArrowLeft".to_owned(), ..Default::default() }));
    browser.act("life.fit", "");
    browser.text("coordinates");
    for (zoom, presses) in [("out", 8), ("in", 8)] {
        for _ in 0..presses {
            browser.act("life.zoom", zoom);
            browser.text("coordinates");
        }
    }
    assert!(browser.text("coordinates").ends_with(" 24:1"));
    assert!(browser.painter.bytes().chunks(4).any(|pixel| pixel[1] > 200), "the glider is still in view");
}

#[check]
fn ten_thousand_random_actions_neither_panic_nor_lose_a_save() {
    let attribute = |tag: &'static str, name: &str| {
        tag.split_once(&format!(" {name}=\"")).and_then(|(_, rest)| rest.split('"').next())
    };
    let controls = HTML.split('<').filter_map(|tag| Some((attribute(tag, "data-do")?, attribute(tag, "value"))));
    // The slowest settings would only make the test long.
    let controls: Vec<_> = controls.filter(|&(name, _)| name != "effort").collect();
    let values = [
        "",
        "0",
        "1",
        "3",
        "6",
        "12",
        "40",
        "99999999999",
        "B2/S",
        "B0/S",
        "torus\n9\n7\n2",
        "sphere\n1\n1",
        "unbounded",
        "fitted",
        "3o!",
        "é",
    ];
    let keys = [
        "ArrowLeft",
        "ArrowRight",
        "ArrowUp",
        "ArrowDown",
        "Enter",
        "Escape",
        "a",
        "s",
        "u",
        "z",
        "+",
        "-",
        "m",
        "r",
        " ",
    ];
    for_seeds(10, |random, seed| {
        let mut browser = Browser::open(Disk::default(), "#/2048");
        browser.act("effort", "fast");
        for _ in 0..1000 {
            let at = Point { x: random.within(-20..=350) as f64, y: random.within(-20..=220) as f64 };
            let event = match random.below(20) {
                0..11 => {
                    let (name, value) = random.pick(&controls);
                    Event::Action(name.to_owned(), value.unwrap_or(random.pick(&values)).to_owned())
                }
                11..14 => Event::Key(Key {
                    key: random.pick(&keys).to_owned(),
                    shift: random.percent(20),
                    command: random.percent(10),
                    ..Default::default()
                }),
                14..18 => {
                    let phase =
                        random.pick(&[Phase::Down, Phase::Move, Phase::Move, Phase::Up, Phase::Up, Phase::Cancel]);
                    Event::Pointer(Pointer {
                        id: random.below(2) as i32,
                        phase,
                        at,
                        is_touch: random.percent(50),
                        is_secondary: random.percent(10),
                    })
                }
                18 => Event::Wheel(at, random.within(-60..=60) as f64),
                _ => Event::Resize(Viewport {
                    width: random.below(400) as u32,
                    height: random.below(300) as u32,
                    ratio: random.pick(&[0.5, 1.0, 1.25, 3.0]),
                }),
            };
            browser.send(event);
        }
        let field = browser.paused_field();
        assert_eq!(Browser::open(browser.disk.clone(), "#/life").paused_field(), field, "seed {seed}");
        browser.act("screen", "2048");
        browser.act("2048.leave", "");
        let reloaded = Browser::open(browser.disk.clone(), "#/2048");
        let [before, after] = [&browser, &reloaded].map(|browser| browser.page.game.shown_game());
        assert_eq!((before.board(), before.moves()), (after.board(), after.moves()), "seed {seed}");
    });
}
