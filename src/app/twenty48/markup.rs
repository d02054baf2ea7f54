//! Joins the features' HTML, which is built into the screen's WebAssembly.

use strum::{IntoStaticStr, VariantNames};

use crate::app::shell::{NOTICE_MARKUP, Tab, screen_markup};

/// The side panel's tabs, and the elements that the browser's side looks for.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    PanelGame,
    PanelDaily,
    PanelReplay,
    PanelAdvice,
    PanelHistory,
    GameMore,
    WatchMore,
    PlayArea,
    Board,
    BoardRows,
    Ghosts,
}

pub const TABS: &[(Tab, Id)] = &[
    (Tab::Game, Id::PanelGame),
    (Tab::Daily, Id::PanelDaily),
    (Tab::Replay, Id::PanelReplay),
    (Tab::Advice, Id::PanelAdvice),
    (Tab::History, Id::PanelHistory),
];

pub fn whole() -> String {
    let main = format!(
        include_str!("screen.html"),
        icons = include_str!("icons.html"),
        card = include_str!("play/card.html"),
        replay_controls = include_str!("replay/controls.html"),
        editor_controls = include_str!("editor/controls.html"),
        puzzle_controls = include_str!("review/puzzle-controls.html"),
        notice = NOTICE_MARKUP,
    );
    let panels = [
        &format!(include_str!("play/panel.html"), position = include_str!("editor/position.html")),
        include_str!("daily/panel.html"),
        include_str!("replay/panel.html"),
        &format!(include_str!("coach/panel.html"), review = include_str!("review/review.html")),
        include_str!("history/panel.html"),
    ];
    screen_markup(&main, include_str!("tabs.html"), &panels, include_str!("help.html"))
}
