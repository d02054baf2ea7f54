//! What both screens share: the time, settings, storage, the notice, and the effects asked for so far.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::event::Effect;
use super::settings::{self, Settings};
use super::storage::{Backend, Storage, Unreadable};
use super::surface::Button;
use super::text::{Language, Text, text};

/// How long a passing notice stays.
const NOTICE_MS: u32 = 7000;

/// What the browser says about itself.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// The language that it prefers, of those offered.
    pub language: Language,
    /// Whether the user has asked for less motion.
    pub reduced_motion: bool,
    /// Whether memory is likely to be scarce.
    pub is_phone: bool,
    /// The page's address without its fragment.
    pub address: String,
    /// The seed of all fresh seeds.
    pub entropy: u64,
}

/// The time of an event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Milliseconds on a steady clock.
    pub now: f64,
    /// Milliseconds since 1970.
    pub epoch: u64,
}

pub(super) struct Notice {
    pub text: Text,
    pub button: Option<Button>,
    /// `None` for one that stays until it is closed.
    pub expires: Option<f64>,
}

pub(super) struct Context {
    pub environment: Environment,
    pub clock: Clock,
    pub settings: Settings,
    pub storage: Storage,
    pub notice: Option<Notice>,
    /// For screen readers only.
    pub announcement: Text,
    /// The side panel's open tab.
    pub panel: Option<String>,
    pub effects: Vec<Effect>,
    random: SplitMix64,
}

impl Context {
    pub fn new(environment: Environment, backend: Box<dyn Backend>, clock: Clock) -> Self {
        let (random, storage) = (SplitMix64::seed_from_u64(environment.entropy), Storage::new(backend));
        let (settings, announcement) = Default::default();
        let mut context = Self {
            environment,
            clock,
            settings,
            storage,
            notice: None,
            announcement,
            panel: None,
            effects: Vec::new(),
            random,
        };
        match context.storage.get(settings::KEY).map(|stored| Settings::decode(&stored)) {
            Some(Ok(settings)) => context.settings = settings,
            Some(Err(why)) => context.set_aside(settings::KEY, why),
            None => {}
        }
        context
    }

    pub fn random(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// A storage key that no other tab will make, and that sorts by `epoch`.
    pub fn new_key(&mut self, start: &str, epoch: u64) -> String {
        format!("{start}{epoch:012x}{:06x}", self.random() >> 40)
    }

    pub fn language(&self) -> Language {
        self.settings.get("language").parse().unwrap_or(self.environment.language)
    }

    pub fn shows_life(&self) -> bool {
        self.settings.get("screen") == "life"
    }

    pub fn has_panel(&self, tab: &str) -> bool {
        self.panel.as_deref() == Some(tab)
    }

    /// Changes and stores a setting. Returns whether there is such a setting with such a choice.
    pub fn choose(&mut self, name: &str, value: &str) -> bool {
        let is_news = self.settings.get(name) != value;
        let is_known = self.settings.set(name, value);
        if is_known && is_news {
            // Another tab may have changed other settings since this one read them.
            let stored = self.storage.get(settings::KEY).and_then(|stored| Settings::decode(&stored).ok());
            let mut stored = stored.unwrap_or_default();
            stored.set(name, value);
            self.storage.set(settings::KEY, Some(&stored.encode()));
        }
        is_known
    }

    pub fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Shows a notice for a few seconds.
    pub fn tell(&mut self, text: Text, button: Option<Button>) {
        self.notice = Some(Notice { text, button, expires: Some(self.clock.now + f64::from(NOTICE_MS)) });
        self.request(Effect::WakeAfter(NOTICE_MS + 50));
    }

    /// Shows a notice until it is closed.
    pub fn warn(&mut self, text: Text) {
        self.notice = Some(Notice { text, button: None, expires: None });
    }

    pub fn set_aside(&mut self, key: &str, why: Unreadable) {
        self.storage.set_aside(key);
        self.warn(set_aside_notice(why));
    }
}

pub(super) fn set_aside_notice(why: Unreadable) -> Text {
    explain_unreadable(text!("A saved record", "保存データの1つ"), why).then(&text!(
        "It has been set aside, and everything else is kept.",
        "別に保管しました。ほかのデータはそのままです。"
    ))
}

pub(super) fn explain_unreadable(what: Text, why: Unreadable) -> Text {
    what.then(&match why {
        Unreadable::Damaged => text!("is damaged or cut off.", "は壊れているか、途中で切れています。"),
        Unreadable::Newer => {
            text!("comes from a newer version of Gridplay.", "は新しいバージョンのGridplayで作られています。")
        }
    })
}
