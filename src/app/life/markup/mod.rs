//! The screen's HTML, which is built into its WebAssembly. The build joins `later/` into a file of its own.

use super::ids::Id;
use crate::app::surround::{Markup, Tab};

pub const MARKUP: Markup = Markup {
    icons: include_str!("icons.html"),
    main: concat!(include_str!("main.html"), include_str!("lesson.html")),
    tabs: include_str!("tabs.html"),
    panels: include_str!("panel-library.html"),
    help: "",
    dialogs: include_str!("rename.html"),
};

pub const TABS: &[(Tab, Id)] = &[
    (Tab::Library, Id::PanelLibrary),
    (Tab::File, Id::PanelFile),
    (Tab::Rule, Id::PanelRule),
    (Tab::Study, Id::PanelStudy),
    (Tab::Soups, Id::PanelSoups),
    (Tab::View, Id::PanelView),
];
