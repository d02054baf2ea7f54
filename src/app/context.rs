//! What a screen's owners share: the time, settings, storage, the panel and the notice, and the effects asked for.

use super::environment::{Clock, Environment};
use super::notice::{self, Notice};
use super::requests::RequestId;
use super::stored::database::{Change, Query};
use super::stored::keys::{self, Entropy};
use super::stored::settings::{Setting, Settings};
use super::stored::storage::{Backend, Storage};
use super::surround::{Id, Tab};
use super::ui::choice::Choice;
use super::ui::surface::{ElementId, View};
use super::ui::text::{Language, Text, text};

/// How long a passing notice stays.
const NOTICE_MS: f64 = 7000.0;
/// A timer may fire a little before the clock agrees.
const TIMER_SLACK_MS: u32 = 50;

/// Something for the browser to do. `E` is what only one screen asks for.
#[derive(Debug, PartialEq)]
pub enum Effect<E> {
    Errand(E),
    Database(Query),
    /// Offer a file, by name and contents.
    Download(String, Vec<u8>),
    /// Put text on the clipboard.
    Copy(String),
    /// Change the address's fragment without adding to the history.
    SetFragment(String),
    /// Add the present address to the history, so that Back undoes the next change of it.
    KeepAddress,
    /// Add the markup of this file to the screen.
    FetchMarkup(&'static str),
    /// Move the keyboard's focus to an element.
    Focus(&'static str),
    /// Scroll an element to the top of its panel.
    Reveal(&'static str),
    OpenDialog(&'static str),
    CloseDialog(&'static str),
    /// Open the file chooser of this input.
    ChooseFile(&'static str),
    /// Send a timer event after this many milliseconds.
    WakeAfter(u32),
}

/// `C` is the screen's command, and `E` its errand.
pub struct Context<C, E> {
    environment: Environment,
    clock: Clock,
    entropy: Entropy,
    settings: Settings,
    storage: Storage,
    last_write: RequestId,
    has_told_of_storage: bool,
    is_shown: bool,
    panel: Option<Tab>,
    notice: Option<Notice<C>>,
    /// The last warning of a loss.
    loss: Option<Text>,
    /// For screen readers only.
    announcement: Text,
    effects: Vec<Effect<E>>,
}

impl<C, E> Context<C, E> {
    pub(super) fn new(environment: Environment, backend: Box<dyn Backend>, clock: Clock) -> Self {
        let mut storage = Storage::new(backend);
        let settings = Settings::read(&mut storage);
        Self {
            entropy: Entropy::new(environment.entropy),
            environment,
            clock,
            settings: settings.unwrap_or_default(),
            storage,
            last_write: RequestId::default(),
            has_told_of_storage: false,
            is_shown: false,
            panel: None,
            notice: settings.err().map(|why| Notice::new(why.set_aside_notice(), None, None)),
            loss: None,
            announcement: Text::default(),
            effects: Vec::new(),
        }
    }

    pub(super) fn environment(&self) -> &Environment {
        &self.environment
    }

    pub(super) fn set_clock(&mut self, clock: Clock) {
        self.clock = clock;
    }

    /// Milliseconds on a steady clock.
    pub(super) fn now(&self) -> f64 {
        self.clock.now
    }

    /// Milliseconds since 1970.
    pub(super) fn epoch(&self) -> u64 {
        self.clock.epoch
    }

    pub(super) fn entropy(&mut self) -> &mut Entropy {
        &mut self.entropy
    }

    pub(super) fn storage(&mut self) -> &mut Storage {
        &mut self.storage
    }

    /// Asks for every record of the database whose key starts with this.
    pub(super) fn read_records(&mut self, start: &str) {
        self.request(Effect::Database(Query::Read(start.to_owned())));
    }

    /// The screen hears later, by this id, whether the database took the changes.
    pub(super) fn write_records(&mut self, changes: Vec<Change>) -> RequestId {
        self.last_write = self.last_write.next();
        self.request(Effect::Database(Query::Write(self.last_write, changes)));
        self.last_write
    }

    /// Moves a record of the database to a key where nothing overwrites it.
    pub(super) fn set_record_aside(&mut self, key: &str, bytes: Vec<u8>) {
        self.write_records(vec![(keys::set_aside(key, &bytes), Some(bytes)), (key.to_owned(), None)]);
    }

    /// Asks for a timer event once the steady clock has passed this time.
    pub(super) fn wake_at(&mut self, time: f64) {
        self.request(Effect::WakeAfter((time - self.now()) as u32 + TIMER_SLACK_MS));
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn language(&self) -> Language {
        self.environment.language_for(self.settings.language())
    }

    /// Changes a setting and stores it.
    pub(super) fn choose(&mut self, setting: Setting) {
        self.settings.choose(setting, &mut self.storage);
    }

    /// Takes over a setting that the site has stored. Returns whether it was different.
    pub(super) fn adopt(&mut self, setting: Setting) -> bool {
        self.settings.adopt(setting)
    }

    pub(super) fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub(super) fn appear(&mut self) {
        self.is_shown = true;
    }

    pub(super) fn disappear(&mut self) {
        self.is_shown = false;
        self.panel = None;
        self.expire_notice(f64::INFINITY);
    }

    /// The side panel's open tab.
    pub(super) fn panel(&self) -> Option<Tab> {
        self.panel
    }

    pub(super) fn set_panel(&mut self, tab: Option<Tab>) {
        self.panel = tab;
    }

    /// Shows a notice for a few seconds.
    pub(super) fn tell(&mut self, text: Text) {
        self.show_passing(text, None);
    }

    /// The same, with a button.
    pub(super) fn offer(&mut self, text: Text, label: Text, command: C) {
        self.show_passing(text, Some((label, command)));
    }

    fn show_passing(&mut self, text: Text, offer: Option<(Text, C)>) {
        let expires = self.now() + NOTICE_MS;
        self.notice = Some(Notice::new(text, offer, Some(expires)));
        self.wake_at(expires);
    }

    /// Shows a notice until it is closed.
    pub(super) fn warn(&mut self, text: Text) {
        self.notice = Some(Notice::new(text, None, None));
    }

    /// The same, with a button.
    pub(super) fn warn_and_offer(&mut self, text: Text, label: Text, command: C) {
        self.notice = Some(Notice::new(text, Some((label, command)), None));
    }

    /// Says, once, that storage has refused something.
    pub(super) fn warn_of_storage(&mut self) {
        if !self.has_told_of_storage {
            self.has_told_of_storage = true;
            self.warn(storage_warning());
        }
    }

    /// Closes the notice if it says this.
    pub(super) fn withdraw(&mut self, text: &Text) {
        self.notice.take_if(|notice| notice.says(text));
    }

    /// Storage works again, so its next refusal is news.
    pub(super) fn withdraw_storage_warning(&mut self) {
        self.withdraw(&storage_warning());
        self.has_told_of_storage = false;
    }

    /// Warns that an edit has cost some cells.
    pub(super) fn warn_of_loss(&mut self, text: Text) {
        self.loss = Some(text.clone());
        self.warn(text);
    }

    /// The same of what has been written out, with a button.
    pub(super) fn warn_of_loss_and_offer(&mut self, text: Text, label: Text, command: C) {
        self.loss = Some(text.clone());
        self.warn_and_offer(text, label, command);
    }

    /// Says that something has been saved or copied, without hiding a loss that it holds.
    pub(super) fn confirm(&mut self, text: Text) {
        match self.loss.take().filter(|loss| self.notice.as_ref().is_some_and(|notice| notice.says(loss))) {
            Some(_) => self.notice.iter_mut().for_each(|notice| notice.add(&text)),
            None => self.tell(text),
        }
    }

    /// Says that the clipboard has taken some text.
    pub(super) fn tell_of_copy(&mut self) {
        self.confirm(text!("Copied to the clipboard.", "クリップボードにコピーしました。"));
    }

    pub(super) fn has_notice(&self) -> bool {
        self.notice.is_some()
    }

    /// What the notice's button would do.
    pub(super) fn offered(&self) -> Option<&C> {
        self.notice.as_ref()?.offer()
    }

    /// The user has moved on from what the notice was about. A warning that nothing is being stored still holds.
    pub(super) fn retire_notice(&mut self) {
        self.notice.take_if(|notice| !notice.says(&storage_warning()));
    }

    /// Closes the notice, and returns what it offered.
    pub(super) fn dismiss(&mut self) -> Option<C> {
        self.notice.take()?.into_offer()
    }

    pub(super) fn expire_notice(&mut self, time: f64) {
        if self.notice.as_ref().is_some_and(|notice| notice.is_over_by(time)) {
            self.notice = None;
        }
    }

    pub(super) fn announce(&mut self, text: Text) {
        self.announcement = text;
    }

    pub(super) fn request(&mut self, effect: Effect<E>) {
        self.effects.push(effect);
    }

    pub(super) fn errand(&mut self, errand: E) {
        self.request(Effect::Errand(errand));
    }

    pub(super) fn focus(&mut self, id: impl ElementId) {
        self.request(Effect::Focus(id.into()));
    }

    /// The address belongs to the screen that is shown.
    pub(super) fn set_fragment(&mut self, fragment: String) {
        if self.is_shown {
            self.request(Effect::SetFragment(fragment));
        }
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect<E>> {
        std::mem::take(&mut self.effects)
    }

    pub(super) fn show(&self, view: &mut View) {
        view.show(Id::Panel, self.panel.is_some());
        view.chosen(Id::Tabs, self.panel.map_or("", Tab::name));
        notice::show(self.notice.as_ref(), view);
        view.text(Id::Announcement, &self.announcement);
    }
}

fn storage_warning() -> Text {
    text!(
        "Storage is blocked or full. New work may be lost when this page closes, unless you export it from Settings.",
        "保存領域が使えないか満杯です。設定から書き出さないと、ページを閉じたときに新しい作業が失われることがあります。"
    )
}

pub(super) fn clipboard_refusal() -> Text {
    text!(
        "The browser refused the clipboard. Download a file, or copy a link from its box.",
        "クリップボードを使えませんでした。ダウンロードするか、欄からリンクをコピーしてください。"
    )
}
