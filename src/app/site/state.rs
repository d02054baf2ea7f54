//! The site's state, and how events change it.

use std::collections::VecDeque;

use super::backup::Backup;
use super::command::{Command, Id};
use super::effect::{SiteEffect, SiteEvent};
use super::merge;
use super::screens::{Presence, Screens};
use crate::app::environment::Environment;
use crate::app::order::Order;
use crate::app::route::{self, Route};
use crate::app::stored::keys::Entropy;
use crate::app::stored::sealed::Unreadable;
use crate::app::stored::settings::{self, Home, ScreenName, Setting, Settings};
use crate::app::stored::storage::{Backend, Storage};
use crate::app::twenty48::record::{REPLAY_OPTION, Replay};
use crate::app::ui::choice::Choice;
use crate::app::ui::control::{Commands, Control};
use crate::app::ui::surface::{Surface, View};
use crate::app::ui::text::{Language, text};

/// What a reading of the database has been asked for.
enum Transfer {
    Export,
    Import(Backup),
}

/// The header, the address, the settings and the user's data.
pub struct Site {
    environment: Environment,
    entropy: Entropy,
    settings: Settings,
    /// Why the stored settings were set aside, until there is a screen to say so.
    settings_fault: Option<Unreadable>,
    storage: Storage,
    screens: Screens,
    transfers: VecDeque<Transfer>,
    has_update: bool,
    effects: Vec<SiteEffect>,
}

impl Site {
    /// Reads the settings. Follow it with [`SiteEvent::Route`].
    pub fn new(environment: Environment, backend: Box<dyn Backend>) -> Self {
        let mut storage = Storage::new(backend);
        let settings = Settings::read(&mut storage);
        Self {
            entropy: Entropy::new(environment.entropy),
            environment,
            settings: settings.unwrap_or_default(),
            storage,
            screens: Screens::default(),
            transfers: VecDeque::new(),
            has_update: false,
            effects: Vec::new(),
            settings_fault: settings.err(),
        }
    }

    /// The screen that is shown, or will be once it has loaded.
    pub fn screen(&self) -> ScreenName {
        self.settings.screen()
    }

    /// What the events so far have asked the browser to do. A screen hears of a record after it has been written.
    pub fn take_effects(&mut self) -> Vec<SiteEffect> {
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(self.screens.take_effects());
        effects
    }

    pub fn handle(&mut self, event: SiteEvent) {
        match event {
            SiteEvent::Control(control) => self.use_control(&control),
            SiteEvent::Route(fragment) => self.follow(fragment),
            SiteEvent::Loaded(screen) => self.screens.note_loaded(screen, &self.settings),
            SiteEvent::LoadFailed(screen) => self.screens.note_failed(screen),
            SiteEvent::Outdated(screen) => self.screens.note_outdated(screen),
            SiteEvent::PatternFile => self.show(ScreenName::Life),
            SiteEvent::DataFile(file) => self.open_data(&file),
            SiteEvent::FileRefused(fault) => self.order_shown(Order::Warn(fault.explain())),
            SiteEvent::Records(records) => match self.transfers.pop_front() {
                Some(Transfer::Export) => self.export(records),
                Some(Transfer::Import(backup)) => self.import(backup, &records),
                None => {}
            },
            SiteEvent::DatabaseFailed => self.order_shown(Order::StorageFailed),
            SiteEvent::UpdateReady => self.has_update = true,
            SiteEvent::UpdateBlocked => self.order_shown(Order::Warn(text!(
                "Close Gridplay's other tabs, then update.",
                "Gridplayのほかのタブを閉じてから更新してください。"
            ))),
        }
        if let Some(why) = self.settings_fault.take() {
            self.order_shown(Order::Warn(why.set_aside_notice()));
        }
        if self.storage.take_failure() {
            self.order_shown(Order::StorageFailed);
        }
    }

    pub fn show_on(&self, surface: &mut dyn Surface) {
        let view = &mut View::new(surface, self.language());
        view.style("lang", self.language());
        view.style("data-theme", self.settings.theme());
        view.style("data-screen", self.screen());
        for setting in self.settings.each().filter(|setting| setting.home() == Home::Site) {
            let (name, value) = setting.written();
            view.setting(name, value);
        }
        view.show(Id::Update, self.has_update);

        let presence = self.screens.presence(self.screen());
        let words = match presence {
            Presence::Failed => text!(
                "This game could not be loaded. Check the connection.",
                "ゲームを読み込めませんでした。接続を確認してください。"
            ),
            Presence::Outdated => text!(
                "Gridplay has been updated since this page was opened. Trying again reloads it.",
                "このページを開いた後にGridplayが更新されました。再試行するとページを再読み込みします。"
            ),
            _ => text!("Loading…", "読み込み中…"),
        };
        view.show(Id::Loading, presence != Presence::Mounted);
        view.text(Id::LoadingText, &words);
        view.show(Id::LoadingRetry, matches!(presence, Presence::Failed | Presence::Outdated));
    }

    fn language(&self) -> Language {
        self.environment.language_for(self.settings.language())
    }

    fn use_control(&mut self, control: &Control) {
        if let Some(command) = Command::parse(control) {
            self.run(command);
        } else if let Some(setting) = Setting::from_control(control, Home::Site) {
            self.settings.choose(setting, &mut self.storage);
            self.screens.pass_on(&[setting]);
        }
    }

    fn run(&mut self, command: Command) {
        match command {
            Command::Show(screen) => {
                self.show(screen);
                self.effects.push(SiteEffect::SetFragment(route::fragment(screen, &[])));
            }
            Command::LoadAgain if self.screens.presence(self.screen()) == Presence::Outdated => {
                self.effects.push(SiteEffect::Reload)
            }
            Command::LoadAgain => self.show(self.screen()),
            Command::OpenSettings => self.effects.push(SiteEffect::OpenSettings),
            // Kept waiting, it could open long after, over the other screen.
            Command::OpenHelp if self.screens.presence(self.screen()) != Presence::Mounted => {}
            Command::OpenHelp => self.order_shown(Order::OpenHelp),
            Command::Export => self.read_records(Transfer::Export),
            Command::Import => self.effects.push(SiteEffect::ChooseDataFile),
            Command::Update => self.effects.push(SiteEffect::ApplyUpdate),
        }
    }

    fn show(&mut self, screen: ScreenName) {
        self.settings.choose(Setting::Screen(screen), &mut self.storage);
        self.screens.show(&self.settings);
    }

    fn follow(&mut self, fragment: String) {
        self.show(Route::parse(&fragment).map_or(self.screen(), |route| route.screen));
        self.order_shown(Order::Follow(fragment));
    }

    fn order_shown(&mut self, order: Order) {
        self.screens.order(self.screen(), order);
    }

    fn read_records(&mut self, transfer: Transfer) {
        self.transfers.push_back(transfer);
        self.effects.push(SiteEffect::ReadRecords);
    }

    fn export(&mut self, records: Vec<(String, Vec<u8>)>) {
        let database = records.into_iter().map(|(key, bytes)| (key, bytes.into())).collect();
        let backup = Backup { storage: self.storage.records(""), database };
        self.effects.push(SiteEffect::Download("gridplay-data.gridplay".to_owned(), backup.encode()));
    }

    fn open_data(&mut self, file: &[u8]) {
        self.effects.push(SiteEffect::CloseSettings);
        if !Backup::is_one(file) {
            return self.open_replay(&String::from_utf8_lossy(file));
        }
        match Backup::decode(file) {
            Ok(backup) => self.read_records(Transfer::Import(backup)),
            Err(why) => self.order_shown(Order::Warn(
                why.explain(text!("The file", "このファイル"))
                    .then(&text!("Nothing was imported.", "何も読み込んでいません。")),
            )),
        }
    }

    fn open_replay(&mut self, text: &str) {
        if text.contains(REPLAY_OPTION) || Replay::decode(text).is_ok() {
            return self.follow(route::fragment(ScreenName::Twenty48, &[("replay", Replay::option_in(text))]));
        }
        self.order_shown(Order::Warn(text!(
            "This is neither exported data nor a 2048 replay. A pattern opens in Life, under More, File.",
            "書き出したデータでも2048のリプレイでもありません。パターンはライフの「その他」の「入出力」から開きます。"
        )));
    }

    fn import(&mut self, backup: Backup, stored: &[(String, Vec<u8>)]) {
        let imported_settings = merge::settings(&backup);
        for &setting in &imported_settings {
            self.settings.adopt(setting);
            settings::store(setting, &mut self.storage);
        }
        let games = merge::games(&backup, &mut self.storage, &mut self.entropy);
        let (writes, patterns) = merge::patterns(backup.database, stored, self.language());
        self.effects.extend(writes.into_iter().map(|(key, bytes)| SiteEffect::WriteRecord(key, bytes)));
        self.screens.pass_on(&imported_settings);
        for &screen in ScreenName::ALL {
            self.screens.order(screen, Order::Imported);
        }
        self.order_shown(Order::Tell(text!(
            "Imported. New games: {games}. Patterns: {patterns}.",
            "読み込みました。新しいゲーム：{games}、パターン：{patterns}。"
        )));
    }
}
