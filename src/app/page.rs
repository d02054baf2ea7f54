//! The whole page: it hands each event to the screen that it concerns, and looks after what is around both.

use super::backup::Backup;
use super::context::{Clock, Context, Environment, explain_unreadable};
use super::event::{Effect, Event, Key, Worker};
use super::life::LifeScreen;
use super::life::paint::Style;
use super::life::protocol::Frame;
use super::route::{self, Route};
use super::settings::{self, CHOICES, Settings};
use super::storage::Backend;
use super::surface::{Button, Surface, View};
use super::text::{Text, text};
use super::twenty48::{GameScreen, record};

/// The side panel's tabs, each with the id of its section.
const PANELS: [(&str, &str); 9] = [
    ("game", "panel-game"),
    ("replay", "panel-replay"),
    ("advice", "panel-advice"),
    ("history", "panel-history"),
    ("library", "panel-library"),
    ("file", "panel-file"),
    ("rule", "panel-rule"),
    ("study", "panel-study"),
    ("view", "panel-view"),
];

/// The state of the page.
pub struct Page {
    context: Context,
    /// The 2048 screen.
    pub game: GameScreen,
    life: LifeScreen,
    is_exporting: bool,
    has_told_of_storage: bool,
    has_update: bool,
}

impl Page {
    /// Reads what is stored. Follow it with [`Event::Route`].
    pub fn new(environment: Environment, backend: Box<dyn Backend>, clock: Clock) -> Self {
        let mut context = Context::new(environment, backend, clock);
        let (game, life) = (GameScreen::new(&mut context), LifeScreen::default());
        Self { context, game, life, is_exporting: false, has_told_of_storage: false, has_update: false }
    }

    /// Whether Life is the screen shown.
    pub fn shows_life(&self) -> bool {
        self.context.settings.get("screen") == "life"
    }

    /// Whether something is moving, so that [`Event::Frame`] is needed.
    pub fn wants_frame(&self) -> bool {
        if self.shows_life() { self.life.wants_frame(&self.context) } else { self.game.wants_frame() }
    }

    /// The field's frame and how to colour it, if that has not been painted yet.
    pub fn take_picture(&mut self) -> Option<(&Frame, Style)> {
        self.life.take_picture(&self.context)
    }

    /// What the events so far have asked the browser to do.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.context.effects)
    }

    /// Applies an event. Returns whether the page had a use for it; if not, a key keeps its usual meaning.
    pub fn handle(&mut self, event: Event, clock: Clock) -> bool {
        self.context.clock = clock;
        let (shows_life, context, mut is_used) = (self.shows_life(), &mut self.context, true);
        match event {
            Event::Action(name, value) => self.act(&name, &value),
            Event::Key(key) => is_used = self.press(&key),
            Event::Route(fragment) => self.follow(&fragment),
            Event::Pointer(pointer) if shows_life => self.life.point(pointer, context),
            Event::Pointer(pointer) => self.game.point(pointer, context),
            Event::Frame if shows_life => self.life.tick(context),
            Event::Frame => self.game.tick(context),
            Event::Wheel(at, doublings) => self.life.zoom(Some(at), doublings),
            Event::Resize(viewport) => self.life.resize(viewport, context),
            Event::Timer => _ = context.notice.take_if(|notice| notice.expires.is_some_and(|time| time <= clock.now)),
            Event::StorageChanged => self.game.follow_other_tabs(context),
            Event::PatternAttached | Event::PasteAttached => {
                self.show("life");
                self.life.open_attachment(matches!(event, Event::PasteAttached), &mut self.context);
            }
            Event::DataFile(file) => self.import(&file),
            Event::FileTooLarge => context.warn(text!(
                "The file is too large: the limit is 128 MiB for a pattern and 256 MiB for data.",
                "ファイルが大きすぎます。上限はパターンが128 MiB、データが256 MiBです。"
            )),
            Event::FileUnreadable => {
                context.warn(text!("The file could not be read.", "ファイルを読み込めませんでした。"))
            }
            Event::Life(reply) => self.life.receive(reply, context),
            Event::Advisor(answer) => self.game.receive(answer, context),
            Event::WorkerDied(Worker::Life) => self.life.restart_worker(context),
            Event::WorkerDied(Worker::Advisor) => self.game.coach.lose_worker(context),
            Event::WeightsProgress(share) => self.game.coach.weights_progress(share),
            Event::WeightsFetched(is_attached) => self.game.coach.weights_fetched(is_attached, context),
            Event::Records(records) => self.receive_records(records),
            Event::DatabaseFailed => {
                context.storage.has_failed = true;
                self.receive_records(Vec::new());
            }
            Event::Copied(true) => {
                context.tell(text!("Copied to the clipboard.", "クリップボードにコピーしました。"), None)
            }
            Event::Copied(false) => context.warn(text!(
                "The browser refused the clipboard. Download a file instead, or copy a link from its box.",
                "クリップボードを使えませんでした。ファイルをダウンロードするか、欄からリンクをコピーしてください。"
            )),
            Event::UpdateReady => self.has_update = true,
            Event::UpdateBlocked => context.warn(text!(
                "Close Gridplay's other tabs, then update.",
                "Gridplayのほかのタブを閉じてから更新してください。"
            )),
        }
        self.after_event();
        is_used
    }

    fn after_event(&mut self) {
        if self.shows_life() {
            self.life.keep_up(&mut self.context);
        } else {
            self.game.keep_up(&mut self.context);
        }
        if self.context.storage.has_failed && !std::mem::replace(&mut self.has_told_of_storage, true) {
            self.context.warn(text!(
                "Storage is blocked or full. You can play on, but new progress will be lost when this page closes, unless you export it from Settings.",
                "保存領域が使えないか満杯です。このまま遊べますが、設定から書き出さないと、ページを閉じたときに新しい進行は失われます。"
            ));
        }
    }

    fn act(&mut self, name: &str, value: &str) {
        let context = &mut self.context;
        match name.split_once('.') {
            Some(("2048", action)) => action.parse().map_or((), |action| self.game.act(action, value, context)),
            Some(("life", action)) => action.parse().map_or((), |action| self.life.act(action, value, context)),
            _ => self.act_on_page(name, value),
        }
    }

    fn act_on_page(&mut self, name: &str, value: &str) {
        let (more, context) = (if self.shows_life() { "life-more" } else { "game-more" }, &mut self.context);
        match (name, value) {
            ("screen", _) => {
                self.show(value);
                self.context.request(Effect::SetFragment(route::fragment(value, &[])));
            }
            ("panel", "") => context.effects.extend(context.panel.take().map(|_| Effect::Focus(more))),
            ("panel", _) => {
                let was_closed = context.panel.replace(value.to_owned()).is_none();
                context.effects.extend(was_closed.then_some(Effect::Focus("panel")));
            }
            ("more", _) => {
                let tab = if context.panel.is_some() { "" } else { value };
                self.act_on_page("panel", tab);
            }
            ("open-settings", _) => context.request(Effect::Dialog("settings", true)),
            ("open-help", _) => context.request(Effect::Dialog("help", true)),
            ("dismiss", _) => context.notice = None,
            ("notice", _) => {
                if let Some(Button { action, value, .. }) = context.notice.take().and_then(|notice| notice.button) {
                    self.act(action, &value);
                }
            }
            ("export", _) => {
                self.is_exporting = true;
                context.request(Effect::ReadRecords);
            }
            ("import", _) => context.request(Effect::ChooseFile("data-file")),
            ("update", _) => context.request(Effect::ApplyUpdate),
            _ if context.choose(name, value) => self.follow_settings(),
            _ => {}
        }
    }

    fn follow_settings(&mut self) {
        self.game.follow_settings(&mut self.context);
        self.life.follow_settings(&mut self.context);
    }

    fn press(&mut self, key: &Key) -> bool {
        let is_used = if self.shows_life() {
            self.life.press(key, &mut self.context)
        } else {
            self.game.press(key, &mut self.context)
        };
        match key.key.as_str() {
            _ if is_used || key.command => return is_used,
            "?" => self.act("open-help", ""),
            "Escape" if self.context.panel.is_some() => self.act("panel", ""),
            "Escape" if self.context.notice.is_some() => self.act("dismiss", ""),
            _ => return false,
        }
        true
    }

    fn show(&mut self, screen: &str) {
        if screen != self.context.settings.get("screen") && self.context.choose("screen", screen) {
            self.context.panel = None;
            self.context.notice.take_if(|notice| notice.expires.is_some());
            self.game.stop_moving();
        }
    }

    fn follow(&mut self, fragment: &str) {
        let route = Route::parse(fragment);
        self.show(route.screen);
        match route.screen {
            "2048" => self.game.follow(&route, &mut self.context),
            "life" => self.life.follow(&route, &mut self.context),
            _ => {}
        }
    }

    fn receive_records(&mut self, records: Vec<(String, Vec<u8>)>) {
        if std::mem::take(&mut self.is_exporting) {
            let storage = self.context.storage.records("").into_iter().collect();
            let backup = Backup { storage, database: self.life.shelf.with_unsaved(&records) };
            self.context.request(Effect::Download("gridplay-data.gridplay".to_owned(), backup.encode()));
        }
        self.life.receive_records(&records, &mut self.context);
    }

    /// Adds to what is here. No game or pattern is ever replaced.
    fn import(&mut self, file: &[u8]) {
        self.context.request(Effect::Dialog("settings", false));
        if !Backup::is_one(file) {
            self.show("2048");
            return self.game.open_replay(&String::from_utf8_lossy(file), &mut self.context);
        }
        let context = &mut self.context;
        let backup = match Backup::decode(file) {
            Ok(backup) => backup,
            Err(why) => {
                return context.warn(
                    explain_unreadable(text!("The file", "このファイル"), why)
                        .then(&text!("Nothing was imported.", "何も読み込んでいません。")),
                );
            }
        };
        let mut games = 0;
        for (key, value) in &backup.storage {
            if key.starts_with(record::KEY_START) {
                games += u32::from(self.game.archive.import(key, value, context));
            } else if let Some(settings) = Settings::decode(value).ok().filter(|_| key == settings::KEY) {
                CHOICES
                    .iter()
                    .filter(|(name, _)| *name != "screen")
                    .for_each(|(name, _)| _ = context.choose(name, settings.get(name)));
            } else if context.storage.get(key).is_none() {
                context.storage.set(key, Some(value));
            }
        }
        let patterns = self.life.shelf.import(backup.database, context);
        self.game.resume_after_import(context);
        context.tell(
            text!(
                "Imported. New games: {games}. Patterns: {patterns}.",
                "読み込みました。新しいゲーム：{games}、パターン：{patterns}。"
            ),
            None,
        );
        self.follow_settings();
    }

    /// Describes everything that is shown, apart from the board's tiles and the field's pixels.
    pub fn show_on(&self, surface: &mut dyn Surface) {
        let (context, settings) = (&self.context, &self.context.settings);
        let view = &mut View { surface, language: context.language() };
        view.attribute("root", "lang", context.language().into());
        for (name, attribute) in
            [("screen", "data-screen"), ("theme", "data-theme"), ("look", "data-look"), ("colouring", "data-colouring")]
        {
            view.attribute("root", attribute, settings.get(name));
        }
        view.attribute(
            "root",
            "data-animation",
            if context.environment.reduced_motion { "off" } else { settings.get("animation") },
        );
        CHOICES.iter().for_each(|(name, _)| view.choice(name, settings.get(name)));
        view.show("game", !self.shows_life());
        view.show("life", self.shows_life());
        view.show("update", self.has_update);

        view.show("panel", context.panel.is_some());
        view.choice("panel", context.panel.as_deref().unwrap_or("none"));
        PANELS.iter().for_each(|(tab, id)| view.show(id, context.has_panel(tab)));
        for more in ["game-more", "life-more"] {
            view.attribute(more, "aria-expanded", if context.panel.is_some() { "true" } else { "false" });
        }

        let (notice, silence) = (context.notice.as_ref(), Text::default());
        let button = notice.and_then(|notice| notice.button.as_ref());
        view.flag("notice", "data-shown", notice.is_some());
        view.flag("notice", "data-lasting", notice.is_some_and(|notice| notice.expires.is_none()));
        view.text("notice-text", notice.map_or(&silence, |notice| &notice.text));
        view.text("notice-action", button.map_or(&silence, |button| &button.label));
        view.show("notice-action", button.is_some());
        view.show("notice-close", notice.is_some());
        view.text("announcement", &context.announcement);

        if self.shows_life() {
            self.life.show(view, context);
        } else {
            self.game.show(view, context);
        }
    }
}
