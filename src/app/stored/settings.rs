//! The user's choices. They are stored as `v=1&theme=dark&…`, so that a later build can add to them freely.

use super::sealed::Unreadable;
use super::storage::Storage;
use crate::app::ui::choice::{Choice, choices};
use crate::app::ui::control::Control;
use crate::app::ui::surface::View;
use crate::twenty48::Rules;
use crate::twenty48::advisor::Effort;

/// The storage key.
pub const KEY: &str = "settings";

/// Defines [`Setting`] and [`Settings`]. A setting's name is its key in storage, its control's `data-do` and its
/// getter.
macro_rules! settings {
    ($($name:ident: $variant:ident($choice:ty) = $default:expr, in $home:ident;)+) => {
        /// One setting, with a value.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting {
            $($variant($choice),)+
        }

        impl Setting {
            /// From a name and a value as text.
            pub fn parse(name: &str, value: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Choice::named(value).map(Self::$variant),)+
                    _ => None,
                }
            }

            /// The inverse of [`parse`](Self::parse).
            pub fn written(self) -> (&'static str, &'static str) {
                match self {
                    $(Self::$variant(value) => (stringify!($name), Choice::name(value)),)+
                }
            }

            /// Where its control is.
            pub fn home(self) -> Home {
                match self {
                    $(Self::$variant(_) => Home::$home,)+
                }
            }

            /// Every setting with every value.
            pub fn every() -> Vec<Self> {
                [$(<$choice as Choice>::ALL.iter().copied().map(Self::$variant).collect::<Vec<_>>()),+].concat()
            }
        }

        /// Every setting's value.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $($name: $choice,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Settings {
            $(pub fn $name(&self) -> $choice {
                self.$name
            })+

            /// Each setting, with its present value.
            pub fn each(&self) -> impl Iterator<Item = Setting> + use<> {
                [$(Setting::$variant(self.$name)),+].into_iter()
            }

            /// Changes a setting without storing it. Returns whether it was different.
            pub fn adopt(&mut self, setting: Setting) -> bool {
                match setting {
                    $(Setting::$variant(value) => std::mem::replace(&mut self.$name, value) != value,)+
                }
            }
        }
    };
}

settings! {
    screen: Screen(ScreenName) = ScreenName::Twenty48, in Site;
    language: Language(LanguageChoice) = LanguageChoice::Automatic, in Site;
    theme: Theme(Theme) = Theme::Automatic, in Site;
    animation: Animation(Animation) = Animation::Normal, in Site;
    arrows: Arrows(bool) = false, in Site;
    budget: Budget(Budget) = Budget::Automatic, in Site;
    look: Look(Look) = Look::Tiles, in Twenty48;
    palette: Palette(Palette) = Palette::Cycle, in Twenty48;
    size: Size(BoardSize) = BoardSize::Four, in Twenty48;
    rules: Rules(Rules) = Rules::Classic, in Twenty48;
    effort: Effort(Effort) = Effort::Normal, in Twenty48;
    coach: Coach(bool) = false, in Twenty48;
    timer: Timer(bool) = false, in Twenty48;
    target: Target(Target) = Target::Usual, in Twenty48;
    hjkl: Hjkl(bool) = false, in Twenty48;
    colouring: Colouring(Colouring) = Colouring::Original, in Life;
    grid: GridLines(bool) = true, in Life;
    reasons: Reasons(bool) = true, in Life;
    squares: Squares(bool) = false, in Life;
}

/// Whose markup has a setting's control. The site tells the screens of a change to one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Site,
    Twenty48,
    Life,
}

choices! {
    /// The names are those of the routes too.
    pub enum ScreenName {
        Twenty48 = "2048",
        Life = "life",
    }
}

choices! {
    pub enum LanguageChoice {
        Automatic = "auto",
        English = "en",
        Japanese = "ja",
    }
}

choices! {
    pub enum Theme {
        Automatic = "auto",
        Light = "light",
        Dark = "dark",
    }
}

choices! {
    /// How fast tiles slide.
    pub enum Animation {
        Normal = "normal",
        Off = "off",
        Fast = "fast",
        Slow = "slow",
    }
}

choices! {
    /// Life's memory.
    pub enum Budget {
        Automatic = "auto",
        Mib64 = "64",
        Mib256 = "256",
        Mib512 = "512",
        Mib1024 = "1024",
        Mib2048 = "2048",
    }
}

impl Budget {
    /// `None` leaves it to the device.
    pub fn mebibytes(self) -> Option<u32> {
        match self {
            Self::Automatic => None,
            Self::Mib64 => Some(64),
            Self::Mib256 => Some(256),
            Self::Mib512 => Some(512),
            Self::Mib1024 => Some(1024),
            Self::Mib2048 => Some(2048),
        }
    }
}

choices! {
    /// Of the 2048 board.
    pub enum Look {
        Tiles = "tiles",
        Console = "console",
    }
}

choices! {
    /// Of 2048's tiles.
    pub enum Palette {
        Cycle = "cycle",
        Warm = "warm",
        ColourBlindSafe = "safe",
    }
}

choices! {
    /// The tile that wins.
    pub enum Target {
        Usual = "usual",
        Tile128 = "128",
        Tile256 = "256",
        Tile512 = "512",
        Tile1024 = "1024",
        Tile2048 = "2048",
        Tile4096 = "4096",
        Tile8192 = "8192",
        Tile16384 = "16384",
    }
}

impl Target {
    /// On a board with this many cells along a side. One that cannot be made there gives way to the usual.
    pub fn tile(self, side: usize) -> u64 {
        match self as usize {
            place @ 1.. if 6 + place <= side * side + 1 => 64 << place,
            _ if side == 3 => 256,
            _ => 2048,
        }
    }
}

choices! {
    pub enum BoardSize {
        Three = "3",
        Four = "4",
        Five = "5",
        Six = "6",
        Seven = "7",
        Eight = "8",
    }
}

impl BoardSize {
    /// The number of cells along a side.
    pub fn side(self) -> usize {
        3 + self as usize
    }

    /// The inverse of [`side`](Self::side).
    pub fn of(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.side() == side)
    }
}

choices! {
    /// Of Life's cells.
    pub enum Colouring {
        Original = "original",
        Plain = "plain",
        Age = "age",
        ColourBlindSafe = "safe",
    }
}

impl Choice for Rules {
    const ALL: &'static [Self] = &[Self::Classic, Self::Console];

    fn name(self) -> &'static str {
        Rules::name(self)
    }
}

impl Choice for Effort {
    const ALL: &'static [Self] = &Effort::ALL;

    fn name(self) -> &'static str {
        Effort::name(self)
    }
}

impl Setting {
    /// The setting that a control stands for, if its home is this one.
    pub fn from_control(control: &Control, home: Home) -> Option<Self> {
        Self::parse(&control.name, control.value()?).filter(|setting| setting.home() == home)
    }
}

impl Settings {
    /// Reads the stored form.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        let mut settings = Self::default();
        for setting in chosen(text)? {
            settings.adopt(setting);
        }
        Ok(settings)
    }

    /// Describes what every part of the page shows of them: the language, the theme, and its own controls.
    pub(crate) fn show(&self, home: Home, view: &mut View) {
        view.style("lang", view.language());
        view.style("data-theme", self.theme);
        for setting in self.each().filter(|setting| setting.home() == home) {
            let (name, value) = setting.written();
            view.setting(name, value);
        }
    }

    /// What is stored. A record that cannot be read is set aside.
    pub(crate) fn read(storage: &mut Storage) -> Result<Self, Unreadable> {
        let Some(stored) = storage.get(KEY) else { return Ok(Self::default()) };
        Self::decode(&stored).inspect_err(|_| storage.set_aside(KEY))
    }

    /// Changes a setting and stores it.
    pub(crate) fn choose(&mut self, setting: Setting, storage: &mut Storage) {
        if self.adopt(setting) {
            storage.set(KEY, Some(&with(setting, storage.get(KEY).as_deref())));
        }
    }
}

/// The settings that the stored form names. The others have never been changed.
pub(crate) fn chosen(text: &str) -> Result<Vec<Setting>, Unreadable> {
    Ok(stored_pairs(text)?.iter().filter_map(|(name, value)| Setting::parse(name, value)).collect())
}

/// The stored form with one setting changed. It leaves what another tab or a later build has stored beside that.
pub(crate) fn with(setting: Setting, stored: Option<&str>) -> String {
    let (name, value) = setting.written();
    let stored = stored.and_then(|stored| stored_pairs(stored).ok()).unwrap_or_default();
    let others = stored.iter().filter(|(other, _)| other != name).map(|(name, value)| (name.as_str(), value.as_str()));
    let pairs = [("v", "1")].into_iter().chain(others).chain([(name, value)]);
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

fn stored_pairs(text: &str) -> Result<Vec<(String, String)>, Unreadable> {
    let mut pairs: Vec<_> = form_urlencoded::parse(text.as_bytes()).into_owned().collect();
    let version = pairs.iter().rfind(|(name, _)| name == "v").and_then(|(_, version)| version.parse::<u32>().ok());
    pairs.retain(|(name, _)| name != "v");
    match version {
        Some(1) => Ok(pairs),
        Some(2..) => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}
