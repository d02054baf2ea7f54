//! The site's state, and how events change it.

use std::collections::VecDeque;

use super::backup::Backup;
use super::command::{Command, Id};
use super::effect::{SiteEffect, SiteEvent};
use super::merge::{self, Merged};
use super::screens::{Presence, Screens};
use crate::app::environment::Environment;
use crate::app::order::Order;
use crate::app::requests::RequestId;
use crate::app::route::{self, Route};
use crate::app::stored::database::{Outcome, Query, Reading};
use crate::app::stored::sealed::Unreadable;
use crate::app::stored::settings::{self, Home, ScreenName, Setting, Settings};
use crate::app::stored::storage::{Backend, Storage};
use crate::app::twenty48::record::{REPLAY_OPTION, Replay};
use crate::app::ui::control::{Commands, Control};
use crate::app::ui::surface::{Surface, View};
use crate::app::ui::text::{Language, Text, text};

/// What a reading of the database has been asked for.
enum Transfer {
    Export,
    Import(Backup),
}

/// The header, the address, the settings and the user's data.
pub struct Site {
    environment: Environment,
    settings: Settings,
    /// Why the stored settings were set aside, until there is a screen to say so.
    settings_fault: Option<Unreadable>,
    storage: Storage,
    screens: Screens,
    transfers: VecDeque<Transfer>,
    /// What to say of each import once the database has taken it.
    imports: VecDeque<Text>,
    has_update: bool,
    effects: Vec<SiteEffect>,
}

impl Site {
    /// Reads the settings. Follow it with [`SiteEvent::Route`].
    pub fn new(environment: Environment, backend: Box<dyn Backend>) -> Self {
        let mut storage = Storage::new(backend);
        let settings = Settings::read(&mut storage);
        Self {
            environment,
            settings: settings.unwrap_or_default(),
            storage,
            screens: Screens::default(),
            transfers: VecDeque::new(),
            imports: VecDeque::new(),
            has_update: false,
            effects: Vec::new(),
            settings_fault: settings.err(),
        }
    }

    /// The screen that is shown, or will be once it has loaded.
    pub fn screen(&self) -> ScreenName {
        self.settings.screen()
    }

    /// What the events so far have asked the browser to do.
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
            SiteEvent::LoadFailed(screen) => self.screens.note_missing(screen, Presence::Failed),
            SiteEvent::Outdated(screen) => self.screens.note_missing(screen, Presence::Outdated),
            SiteEvent::PatternFile => self.show(ScreenName::Life),
            SiteEvent::DataFile(file) => self.open_data(&file),
            SiteEvent::FileRefused(fault) => self.order_shown(Order::Warn(fault.explain())),
            SiteEvent::Database(Outcome::Read(reading)) => match self.transfers.pop_front() {
                Some(Transfer::Export) => self.export(reading),
                Some(Transfer::Import(backup)) => self.import(backup, &reading),
                None => {}
            },
            SiteEvent::Database(Outcome::Written(_, is_stored)) => self.finish_import(is_stored),
            SiteEvent::Database(Outcome::Recovered | Outcome::Changed(_)) => {}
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
        self.settings.show(Home::Site, view);
        view.style("data-screen", self.screen());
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
        self.effects.push(SiteEffect::Database(Query::Read(String::new())));
    }

    fn export(&mut self, Reading { records, is_whole, .. }: Reading) {
        let backup = Backup::of(self.storage.records(""), records);
        self.effects.push(SiteEffect::Download("gridplay-data.gridplay".to_owned(), backup.encode()));
        if !is_whole {
            self.effects.push(SiteEffect::CloseSettings);
            self.order_shown(Order::Warn(text!(
                "Storage could not be read, so the file lacks any fields, patterns and past games that are stored there.",
                "保存領域を読めなかったため、そこにある盤面・パターン・過去のゲームはファイルに含まれていません。"
            )));
        }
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

    fn import(&mut self, backup: Backup, stored: &Reading) {
        let imported_settings = merge::settings(&backup, &self.storage);
        for &setting in &imported_settings {
            self.settings.adopt(setting);
            settings::store(setting, &mut self.storage);
        }
        let language = self.language();
        let Merged { games, patterns, changes } = merge::records(backup, stored, &mut self.storage, language);
        self.screens.pass_on(&imported_settings);
        self.imports.push_back(text!(
            "Imported. New games: {games}. New patterns: {patterns}.",
            "読み込みました。新しいゲーム：{games}、新しいパターン：{patterns}。"
        ));
        self.effects.push(SiteEffect::Database(Query::Write(RequestId::default(), changes)));
    }

    fn finish_import(&mut self, is_stored: bool) {
        let Some(summary) = self.imports.pop_front() else { return };
        self.screens.order_mounted(&Order::Imported);
        self.order_shown(if is_stored {
            Order::Tell(summary)
        } else {
            Order::Warn(text!(
                "Storage is blocked or full. What you imported is here now, but may be gone when this page closes.",
                "保存領域が使えないか満杯です。読み込んだデータは今は使えますが、ページを閉じると失われることがあります。"
            ))
        });
    }
}
