//! The user's choices. They are stored as `v=1&theme=dark&…`, so that a later build can add to them freely.

use litemap::LiteMap;

use super::storage::Unreadable;

/// The storage key.
pub const KEY: &str = "settings";

/// Each setting's name, which is also its control's action, and its values with the default first.
pub const CHOICES: [(&str, &[&str]); 13] = [
    ("screen", &["2048", "life"]),
    ("language", &["auto", "en", "ja"]),
    ("theme", &["auto", "light", "dark"]),
    ("animation", &["normal", "off", "fast", "slow"]),
    ("arrows", &["off", "on"]),
    ("look", &["tiles", "console"]),
    ("size", &["4", "3", "5", "6", "7", "8"]),
    ("rules", &["classic", "console"]),
    ("effort", &["normal", "fast", "deep"]),
    ("coach", &["off", "on"]),
    ("colouring", &["original", "plain", "age", "safe"]),
    ("grid", &["on", "off"]),
    ("budget", &["auto", "64", "256", "512", "1024", "2048"]),
];

/// The settings that differ from their defaults, with any that only a later build knows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(LiteMap<String, String>);

impl Settings {
    /// Reads the stored form.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        let mut values = LiteMap::new();
        for (name, value) in form_urlencoded::parse(text.as_bytes()).into_owned() {
            values.insert(name, value);
        }
        match values.remove("v").and_then(|version| version.parse::<u32>().ok()) {
            Some(1) => Ok(Self(values)),
            Some(2..) => Err(Unreadable::Newer),
            _ => Err(Unreadable::Damaged),
        }
    }

    /// The stored form.
    pub fn encode(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).append_pair("v", "1").extend_pairs(self.0.iter()).finish()
    }

    /// A setting's value, which is always one of its choices.
    pub fn get(&self, name: &str) -> &'static str {
        let choices = choices(name);
        let chosen = self.0.get(name).and_then(|value| choices.iter().find(|&choice| choice == value));
        chosen.or(choices.first()).copied().unwrap_or("")
    }

    /// Whether an on-or-off setting is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == "on"
    }

    /// Changes a setting. Returns whether there is such a setting with such a choice.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        choices(name).contains(&value) && {
            self.0.insert(name.to_owned(), value.to_owned());
            true
        }
    }
}

fn choices(name: &str) -> &'static [&'static str] {
    CHOICES.iter().find(|(known, _)| *known == name).map_or(&[], |(_, choices)| choices)
}
