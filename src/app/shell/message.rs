//! All that the site tells a screen. The two may be in different WebAssembly files, so the messages travel as postcard.

use serde::{Deserialize, Serialize};

use crate::app::ui::Text;

/// From the site to a screen. A screen that stands alone gets only [`SiteMessage::Show`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SiteMessage {
    /// Appear, and take the keyboard and the address.
    Show,
    /// Make way for the other screen, and stop moving.
    Hide,
    /// Use these settings, by name and value. The site has stored them.
    Adopt(Vec<(String, String)>),
    /// Open what a fragment names, although the address does not.
    Follow(String),
    /// Open the help.
    OpenHelp,
    /// Show a notice for a few seconds.
    Tell(Text),
    /// Show a notice until it is closed.
    Warn(Text),
    /// Storage has refused something.
    StorageFailed,
    /// An import has added to what is stored.
    Imported,
}
