//! The whole page: it hands each event to the screen that it concerns, and looks after what is around both.

mod data;
mod view;

use super::context::{Clock, Context, Environment};
use super::event::{Effect, Event, Key, Worker};
use super::life::LifeScreen;
use super::life::paint::Style;
use super::life::protocol::Frame;
use super::route::{self, Route};
use super::storage::Backend;
use super::surface::Button;
use super::text::text;
use super::twenty48::GameScreen;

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
        self.context.shows_life()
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
            Event::PasteRefused => context.warn(text!(
                "The browser refused the clipboard. Paste with the keyboard, or into the box under More, File.",
                "クリップボードを読めませんでした。キーボードで貼り付けるか、「その他」の「入出力」にある欄に貼り付けてください。"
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
        self.life.keep_field(&mut self.context);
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
        let more = if self.shows_life() { "life-more" } else { self.game.more_button() };
        let context = &mut self.context;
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
            self.life.let_go();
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
}
