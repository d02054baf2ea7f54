//! The site, both screens and their workers, wired together in memory. The fuzz target for stored data uses it too.

use std::collections::BTreeMap;

use gridplay::app::context::Effect;
use gridplay::app::environment::{Clock, Environment};
use gridplay::app::instance::{Event, Instance};
use gridplay::app::life::camera::Viewport;
use gridplay::app::life::paint::Painter;
use gridplay::app::life::protocol::Request;
use gridplay::app::life::{self, LifeScreen};
use gridplay::app::screen::Screen;
use gridplay::app::site::Site;
use gridplay::app::site::effect::{SiteEffect, SiteEvent};
use gridplay::app::stored::settings::ScreenName;
use gridplay::app::twenty48::{self, GameScreen};
use gridplay::app::ui::control::Control;
use gridplay::app::ui::input::{Key, Phase, Point, Pointer};
use gridplay::app::ui::surface::{Property, Row, Surface, Target};
use gridplay::app::ui::text::Language;
use gridplay::app::worker::{AdvisorSession, LifeSession};

use super::disk::Disk;

/// Something that a user or the browser does.
#[derive(Clone, Debug)]
pub enum Input {
    Control(Control),
    Key(Key),
    Pointer(Pointer),
    Site(SiteEvent),
    Life(life::context::News),
}

/// What has been said of each element.
#[derive(Default)]
struct Described {
    /// Its text, its value, or its rows' titles.
    texts: BTreeMap<&'static str, String>,
    attributes: BTreeMap<(&'static str, &'static str), String>,
}

impl Surface for Described {
    fn set(&mut self, target: Target, property: Property, value: &str) {
        let Target::Element(id) = target else { return };
        match property {
            Property::Text | Property::Value | Property::Chosen => self.texts.insert(id, value.to_owned()),
            Property::Attribute(name) | Property::Variable(name) => {
                self.attributes.insert((id, name), value.to_owned())
            }
        };
    }

    fn set_rows(&mut self, id: &'static str, rows: Vec<Row>, language: Language) {
        self.texts.insert(id, rows.iter().map(|row| row.title.get(language)).collect::<Vec<_>>().join("|"));
    }

    fn set_options(&mut self, _id: &'static str, _options: &[(&str, &str)]) {}

    fn set_language(&mut self, _language: Language) {}
}

pub struct Browser {
    disk: Disk,
    clock: Clock,
    site: Site,
    game: Option<Instance<GameScreen>>,
    life: Option<Instance<LifeScreen>>,
    advisor: AdvisorSession,
    life_session: LifeSession,
    painter: Painter,
    described: Described,
    /// In MiB, in place of the one that the screen asks for.
    budget: Option<u32>,
}

fn environment(disk: &Disk) -> Environment {
    Environment { reduced_motion: true, entropy: disk.storage.borrow().len() as u64, ..Environment::default() }
}

fn deliver<S: Screen>(instance: &mut Option<Instance<S>>, event: Event<S::News>, clock: Clock) {
    if let Some(instance) = instance {
        instance.handle(event, clock);
    }
}

impl Browser {
    pub fn open(disk: Disk, fragment: &str) -> Self {
        let mut browser = Self {
            site: Site::new(environment(&disk), Box::new(disk.clone())),
            disk,
            clock: Clock::default(),
            game: None,
            life: None,
            advisor: AdvisorSession::default(),
            life_session: LifeSession::new(|_| None),
            painter: Painter::default(),
            described: Described::default(),
            budget: None,
        };
        browser.send(Input::Site(SiteEvent::Route(fragment.to_owned())));
        browser.settle();
        browser
    }

    pub fn disk(&self) -> Disk {
        self.disk.clone()
    }

    pub fn screen(&self) -> ScreenName {
        self.site.screen()
    }

    pub fn game(&self) -> &GameScreen {
        self.game.as_ref().expect("2048 has been shown").screen()
    }

    pub fn pixels(&self) -> &[u8] {
        self.painter.bytes()
    }

    pub fn force_budget(&mut self, mebibytes: u32) {
        self.budget = Some(mebibytes);
    }

    /// Delivers an input, then lets a few frames pass.
    pub fn send(&mut self, input: Input) {
        self.send_together([input]);
    }

    /// The same, with no worker answering in between.
    pub fn send_together(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            match input {
                Input::Control(control) => {
                    self.tell_shown(|| Event::Control(control.clone()), || Event::Control(control.clone()));
                    self.site.handle(SiteEvent::Control(control));
                }
                Input::Key(key) => self.tell_shown(|| Event::Key(key.clone()), || Event::Key(key.clone())),
                Input::Pointer(pointer) => self.tell_shown(|| Event::Pointer(pointer), || Event::Pointer(pointer)),
                Input::Site(event) => self.site.handle(event),
                Input::Life(news) => deliver(&mut self.life, Event::News(news), self.clock),
            }
        }
        self.pass_frames();
    }

    pub fn act(&mut self, name: &str, value: &str) {
        self.send(Input::Control(Control::new(name, value)));
    }

    pub fn press(&mut self, key: &str) {
        self.send(Input::Key(Key { key: key.to_owned(), ..Key::default() }));
    }

    pub fn touch(&mut self, id: i32, phase: Phase, (x, y): (f64, f64)) {
        self.send(Input::Pointer(Pointer { id, phase, at: Point { x, y }, is_touch: true, is_secondary: false }));
    }

    /// An element's text or value, once things have had time to settle.
    pub fn text(&mut self, id: &str) -> String {
        self.settle();
        self.described.texts[id].clone()
    }

    /// Whether an element has an attribute, likewise.
    pub fn has(&mut self, id: &'static str, attribute: &'static str) -> bool {
        self.settle();
        !self.described.attributes[&(id, attribute)].is_empty()
    }

    /// Life's generation and population, once every pointer is up and the worker has finished.
    pub fn paused_field(&mut self) -> [String; 2] {
        self.act("screen", "life");
        for id in 0..2 {
            self.touch(id, Phase::Cancel, (0.0, 0.0));
        }
        self.act("life.stop", "");
        for _ in 0..3 {
            self.settle();
            while self.life_session.has_work() {
                self.life_session.work();
            }
        }
        ["generation", "population"].map(|id| self.text(id))
    }

    fn tell_shown(
        &mut self,
        for_game: impl FnOnce() -> Event<twenty48::context::News>,
        for_life: impl FnOnce() -> Event<life::context::News>,
    ) {
        match self.screen() {
            ScreenName::Twenty48 => deliver(&mut self.game, for_game(), self.clock),
            ScreenName::Life => deliver(&mut self.life, for_life(), self.clock),
        }
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.tell_shown(|| Event::Timer, || Event::Timer);
            self.pass_frames();
        }
    }

    fn pass_frames(&mut self) {
        for _ in 0..5 {
            self.clock = Clock { now: self.clock.now + 16.0, epoch: self.clock.epoch + 16 };
            self.serve_site();
            self.serve_game();
            self.serve_life();
            self.tell_shown(|| Event::Tick, || Event::Tick);
        }
        self.site.show_on(&mut self.described);
        if let Some(game) = self.game.as_ref().filter(|game| game.is_shown()) {
            game.show_on(&mut self.described);
        }
        if let Some(life) = self.life.as_ref().filter(|life| life.is_shown()) {
            life.show_on(&mut self.described);
            if let Some(picture) = life.screen().picture(life.context()) {
                self.painter.paint(picture.frame, picture.style);
            }
        }
    }

    fn records(&self) -> Vec<(String, Vec<u8>)> {
        self.disk.database.clone().into_iter().collect()
    }

    fn serve_site(&mut self) {
        for effect in self.site.take_effects() {
            match effect {
                SiteEffect::Load(screen) => {
                    self.mount(screen);
                    self.site.handle(SiteEvent::Loaded(screen));
                }
                SiteEffect::Order(ScreenName::Twenty48, order) => {
                    deliver(&mut self.game, Event::Order(order), self.clock)
                }
                SiteEffect::Order(ScreenName::Life, order) => deliver(&mut self.life, Event::Order(order), self.clock),
                SiteEffect::ReadRecords => self.site.handle(SiteEvent::Records(self.records())),
                SiteEffect::WriteRecord(key, bytes) => drop(self.disk.database.insert(key, bytes)),
                _ => {}
            }
        }
    }

    fn mount(&mut self, screen: ScreenName) {
        let environment = environment(&self.disk);
        let backend = Box::new(self.disk.clone());
        if screen == ScreenName::Twenty48 {
            self.game = Some(Instance::new(environment, backend, self.clock));
            return;
        }
        self.life = Some(Instance::new(environment, backend, self.clock));
        let resize = life::context::News::Resize(Viewport { width: 330, height: 200, ratio: 1.0 });
        deliver(&mut self.life, Event::News(resize), self.clock);
    }

    fn serve_game(&mut self) {
        use twenty48::context::{Errand, News};
        let Some(game) = &mut self.game else { return };
        for effect in game.take_effects() {
            if let Effect::Errand(Errand::Ask(question)) = effect {
                game.handle(Event::News(News::Answer(self.advisor.answer(question))), self.clock);
            }
        }
    }

    fn serve_life(&mut self) {
        use life::context::{Errand, News};
        for effect in self.life.as_mut().map(Instance::take_effects).unwrap_or_default() {
            let Effect::Errand(errand) = effect else { continue };
            match errand {
                Errand::Ask(mut request) => {
                    if let (Request::Budget(asked), Some(forced)) = (&mut request.message, self.budget) {
                        *asked = forced;
                    }
                    self.life_session.handle(request);
                }
                Errand::ReadRecords => {
                    let records = News::Records(self.records());
                    deliver(&mut self.life, Event::News(records), self.clock);
                }
                Errand::WriteRecord(key, Some(bytes)) => drop(self.disk.database.insert(key, bytes)),
                Errand::WriteRecord(key, None) => drop(self.disk.database.remove(&key)),
                _ => {}
            }
        }
        self.life_session.work();
        for reply in self.life_session.take_replies() {
            deliver(&mut self.life, Event::News(News::Reply(reply)), self.clock);
        }
    }
}
