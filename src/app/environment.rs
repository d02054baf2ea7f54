//! What the state is told of the world outside it.

use super::stored::settings::LanguageChoice;
use super::ui::text::Language;

/// What the browser says about itself.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// The language that it prefers, of those offered.
    pub language: Language,
    /// Whether the user has asked for less motion.
    pub reduced_motion: bool,
    /// Whether memory is likely to be scarce.
    pub is_phone: bool,
    /// The address, without a fragment, that links start with.
    pub address: String,
    /// The seed of all fresh seeds.
    pub entropy: u64,
}

impl Environment {
    /// The language to speak.
    pub(crate) fn language_for(&self, choice: LanguageChoice) -> Language {
        match choice {
            LanguageChoice::Automatic => self.language,
            LanguageChoice::English => Language::English,
            LanguageChoice::Japanese => Language::Japanese,
        }
    }
}

/// The time of an event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Milliseconds on a steady clock.
    pub now: f64,
    /// Milliseconds since 1970.
    pub epoch: u64,
}
