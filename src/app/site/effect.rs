//! All that passes between the site and the browser: events in, effects out.

use super::import::{Inventory, Merged};
use crate::app::order::Order;
use crate::app::stored::database::{Outcome, Query};
use crate::app::stored::settings::ScreenName;
use crate::app::ui::control::Control;
use crate::app::ui::input::FileFault;

/// Something that happened.
#[derive(Clone, Debug)]
pub enum SiteEvent {
    Control(Control),
    /// The address's fragment changed, or the page started with this one.
    Route(String),
    /// A screen's code has arrived, and it is mounted.
    Loaded(ScreenName),
    LoadFailed(ScreenName),
    /// A screen's code is of another build, as after a deploy.
    Outdated(ScreenName),
    /// The user gave a pattern file, which is on its way to Life.
    PatternFile,
    /// The user gave a file of exported data, which went to a worker of its own.
    BackupAttached,
    /// The first such worker's answer, or `None` if it has died.
    Merged(Option<Merged>),
    /// The user gave some other file as data. It should be a replay.
    DataFile(Vec<u8>),
    FileRefused(FileFault),
    Database(Outcome),
    /// A newer build is waiting.
    UpdateReady,
    /// The newer build cannot start while other tabs use this one.
    UpdateBlocked,
}

/// Something for the browser to do.
#[derive(Debug, PartialEq)]
pub enum SiteEffect {
    /// Fetch a screen's code and mount it.
    Load(ScreenName),
    Order(ScreenName, Order),
    /// Change the address's fragment without adding to the history.
    SetFragment(String),
    OpenSettings,
    CloseSettings,
    ChooseDataFile,
    Database(Query),
    /// Ask the first import's worker what its file would add.
    Merge(Inventory),
    /// Let that worker go.
    EndImport,
    /// Offer a file, by name and contents.
    Download(String, Vec<u8>),
    Reload,
    /// Start the newer build.
    ApplyUpdate,
}
