//! What every screen has around it: the side panel, the notice and the help.

use strum::{IntoStaticStr, VariantNames};

use super::ui::choice::choices;
use super::ui::control::commands;

choices! {
    /// A tab of the side panel.
    pub enum Tab {
        Game = "game",
        Daily = "daily",
        Replay = "replay",
        Advice = "advice",
        History = "history",
        Library = "library",
        File = "file",
        Rule = "rule",
        Study = "study",
        Soups = "soups",
        View = "view",
    }
}

commands! {
    /// What the controls around a screen do.
    pub enum Command {
        /// Open a tab, or close the panel.
        "panel" => Panel(Option<Tab>),
        /// Close the panel if it is open, and else open this tab.
        "more" => TogglePanel(Tab),
        /// Do what the notice offers.
        "notice" => AcceptOffer,
        "dismiss" => Dismiss,
    }
    others {
        OpenHelp,
    }
}

/// The elements of `markup/`.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    Panel,
    Tabs,
    Notice,
    NoticeText,
    NoticeAction,
    NoticeClose,
    Announcement,
    Help,
}

/// A screen's own markup, by where it goes.
pub struct Markup {
    pub icons: &'static str,
    /// With `{notice}` where the notice goes, and no other brace.
    pub main: &'static str,
    pub tabs: &'static str,
    pub panels: &'static str,
    pub help: &'static str,
    pub dialogs: &'static str,
}

impl Markup {
    /// All of the screen's HTML. It is fixed at build time, and holds no user's text.
    pub fn whole(&self) -> String {
        let (before, after) = self.main.split_once('{').unwrap_or((self.main, ""));
        format!(
            include_str!("markup/surround.html"),
            icons = self.icons,
            main =
                [before, include_str!("markup/notice.html"), after.strip_prefix("notice}").unwrap_or(after)].concat(),
            tabs = self.tabs,
            panels = self.panels,
            help = self.help,
            dialogs = self.dialogs,
        )
    }
}
