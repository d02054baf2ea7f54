//! The site's two screens: which are mounted, which is shown, and the messages that wait for one to load.

use strum::VariantArray;

use super::effect::SiteEffect;
use crate::app::shell::SiteMessage;
use crate::app::stored::{ScreenName, Setting, SettingOwner, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LoadState {
    #[default]
    NotWanted,
    Loading,
    Failed,
    /// Only a reload brings the site and this screen from one build.
    Outdated,
    Mounted,
}

#[derive(Default)]
struct ScreenSlot {
    load_state: LoadState,
    waiting: Vec<SiteMessage>,
}

#[derive(Default)]
pub struct Screens {
    slots: [ScreenSlot; 2],
    /// The screen that is shown, or will be as soon as it is mounted.
    wanted: Option<ScreenName>,
    effects: Vec<SiteEffect>,
}

impl Screens {
    pub fn load_state(&self, screen: ScreenName) -> LoadState {
        self.slots[screen as usize].load_state
    }

    pub fn take_effects(&mut self) -> Vec<SiteEffect> {
        std::mem::take(&mut self.effects)
    }

    /// Shows the screen that the settings name, and loads it first if need be.
    pub fn show(&mut self, settings: &Settings) {
        let screen = settings.screen();
        let before = self.wanted.replace(screen);
        if let Some(other) = before.filter(|&other| other != screen && self.load_state(other) == LoadState::Mounted) {
            self.send(other, SiteMessage::Hide);
        }
        match self.load_state(screen) {
            LoadState::NotWanted | LoadState::Failed => {
                self.slots[screen as usize].load_state = LoadState::Loading;
                self.effects.push(SiteEffect::Load(screen));
            }
            LoadState::Mounted if before != Some(screen) => self.send(screen, SiteMessage::Show),
            LoadState::Mounted | LoadState::Loading | LoadState::Outdated => {}
        }
    }

    pub fn on_loaded(&mut self, screen: ScreenName, settings: &Settings) {
        self.slots[screen as usize].load_state = LoadState::Mounted;
        // It has read what is stored, which another tab may have changed since this one started.
        self.send(screen, adoption(settings.each().filter(|setting| setting.owner() == SettingOwner::Site)));
        if self.wanted == Some(screen) {
            self.send(screen, SiteMessage::Show);
        }
        for message in std::mem::take(&mut self.slots[screen as usize].waiting) {
            self.send(screen, message);
        }
    }

    /// A screen has failed to load, or is outdated.
    pub fn on_missing(&mut self, screen: ScreenName, why: LoadState) {
        self.slots[screen as usize].load_state = why;
    }

    pub fn send(&mut self, screen: ScreenName, message: SiteMessage) {
        if self.load_state(screen) == LoadState::Mounted {
            self.effects.push(SiteEffect::Message(screen, message));
        } else {
            self.slots[screen as usize].waiting.push(message);
        }
    }

    pub fn pass_on(&mut self, settings: &[Setting]) {
        self.send_to_mounted(&adoption(settings.iter().copied()));
    }

    /// Tells of a change to what is stored. A screen that is not mounted yet will find that for itself.
    pub fn send_to_mounted(&mut self, message: &SiteMessage) {
        for &screen in ScreenName::VARIANTS {
            if self.load_state(screen) == LoadState::Mounted {
                self.send(screen, message.clone());
            }
        }
    }
}

fn adoption(settings: impl Iterator<Item = Setting>) -> SiteMessage {
    SiteMessage::Adopt(
        settings.map(Setting::written).map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
    )
}
