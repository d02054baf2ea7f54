//! The site's two screens: which are mounted, which is shown, and the orders that wait for one to load.

use super::effect::SiteEffect;
use crate::app::order::Order;
use crate::app::stored::settings::{Home, ScreenName, Setting, Settings};
use crate::app::ui::choice::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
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
    presence: Presence,
    waiting: Vec<Order>,
}

#[derive(Default)]
pub struct Screens {
    slots: [ScreenSlot; 2],
    /// It is shown as soon as it is mounted.
    wanted: Option<ScreenName>,
    effects: Vec<SiteEffect>,
}

impl Screens {
    pub fn presence(&self, screen: ScreenName) -> Presence {
        self.slots[screen as usize].presence
    }

    pub fn take_effects(&mut self) -> Vec<SiteEffect> {
        std::mem::take(&mut self.effects)
    }

    /// Shows the screen that the settings name, and loads it first if need be.
    pub fn show(&mut self, settings: &Settings) {
        let screen = settings.screen();
        let before = self.wanted.replace(screen);
        if let Some(other) = before.filter(|&other| other != screen && self.presence(other) == Presence::Mounted) {
            self.order(other, Order::Hide);
        }
        match self.presence(screen) {
            Presence::NotWanted | Presence::Failed => {
                self.slots[screen as usize].presence = Presence::Loading;
                self.effects.push(SiteEffect::Load(screen));
            }
            Presence::Mounted if before != Some(screen) => self.order(screen, Order::Show),
            Presence::Mounted | Presence::Loading | Presence::Outdated => {}
        }
    }

    pub fn note_loaded(&mut self, screen: ScreenName, settings: &Settings) {
        self.slots[screen as usize].presence = Presence::Mounted;
        // It has read what is stored, which another tab may have changed since this one started.
        self.order(screen, adoption(settings.each().filter(|setting| setting.home() == Home::Site)));
        if self.wanted == Some(screen) {
            self.order(screen, Order::Show);
        }
        for order in std::mem::take(&mut self.slots[screen as usize].waiting) {
            self.order(screen, order);
        }
    }

    /// A screen has failed to load, or is outdated.
    pub fn note_missing(&mut self, screen: ScreenName, why: Presence) {
        self.slots[screen as usize].presence = why;
    }

    pub fn order(&mut self, screen: ScreenName, order: Order) {
        if self.presence(screen) == Presence::Mounted {
            self.effects.push(SiteEffect::Order(screen, order));
        } else {
            self.slots[screen as usize].waiting.push(order);
        }
    }

    pub fn pass_on(&mut self, settings: &[Setting]) {
        self.order_mounted(&adoption(settings.iter().copied()));
    }

    /// For news of what is stored, which a screen that is not mounted yet will find for itself.
    pub fn order_mounted(&mut self, order: &Order) {
        for &screen in ScreenName::ALL {
            if self.presence(screen) == Presence::Mounted {
                self.order(screen, order.clone());
            }
        }
    }
}

fn adoption(settings: impl Iterator<Item = Setting>) -> Order {
    Order::Adopt(settings.map(Setting::written).map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
}
