//! The screen's HTML, which is built into its WebAssembly.

use super::ids::Id;
use crate::app::surround::{Markup, Tab};

pub const MARKUP: Markup = Markup {
    icons: include_str!("icons.html"),
    main: include_str!("main.html"),
    tabs: include_str!("tabs.html"),
    panels: concat!(
        include_str!("panel-game.html"),
        include_str!("panel-replay.html"),
        include_str!("panel-advice.html"),
        include_str!("panel-history.html"),
    ),
    help: include_str!("help.html"),
    dialogs: "",
};

pub const TABS: &[(Tab, Id)] = &[
    (Tab::Game, Id::PanelGame),
    (Tab::Replay, Id::PanelReplay),
    (Tab::Advice, Id::PanelAdvice),
    (Tab::History, Id::PanelHistory),
];
