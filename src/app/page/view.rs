//! Describes what is around both screens: the theme, the side panel and the notice.

use super::Page;
use crate::app::settings::CHOICES;
use crate::app::surface::{Surface, View};
use crate::app::text::Text;

/// The side panel's tabs, each with the id of its section.
const PANELS: [(&str, &str); 9] = [
    ("game", "panel-game"),
    ("replay", "panel-replay"),
    ("advice", "panel-advice"),
    ("history", "panel-history"),
    ("library", "panel-library"),
    ("file", "panel-file"),
    ("rule", "panel-rule"),
    ("study", "panel-study"),
    ("view", "panel-view"),
];

impl Page {
    /// Describes everything that is shown, apart from the board's tiles and the field's pixels.
    pub fn show_on(&self, surface: &mut dyn Surface) {
        let (context, settings) = (&self.context, &self.context.settings);
        let view = &mut View { surface, language: context.language() };
        view.attribute("root", "lang", context.language().into());
        for (name, attribute) in
            [("screen", "data-screen"), ("theme", "data-theme"), ("look", "data-look"), ("colouring", "data-colouring")]
        {
            view.attribute("root", attribute, settings.get(name));
        }
        view.attribute(
            "root",
            "data-animation",
            if context.environment.reduced_motion { "off" } else { settings.get("animation") },
        );
        CHOICES.iter().for_each(|(name, _)| view.choice(name, settings.get(name)));
        view.show("game", !self.shows_life());
        view.show("life", self.shows_life());
        view.show("update", self.has_update);

        view.show("panel", context.panel.is_some());
        view.choice("panel", context.panel.as_deref().unwrap_or("none"));
        PANELS.iter().for_each(|(tab, id)| view.show(id, context.has_panel(tab)));
        for more in ["game-more", "watch-more", "life-more"] {
            view.attribute(more, "aria-expanded", if context.panel.is_some() { "true" } else { "false" });
        }

        let (notice, silence) = (context.notice.as_ref(), Text::default());
        let button = notice.and_then(|notice| notice.button.as_ref());
        view.flag("notice", "data-shown", notice.is_some());
        view.flag("notice", "data-lasting", notice.is_some_and(|notice| notice.expires.is_none()));
        view.text("notice-text", notice.map_or(&silence, |notice| &notice.text));
        view.text("notice-action", button.map_or(&silence, |button| &button.label));
        view.show("notice-action", button.is_some());
        view.show("notice-close", notice.is_some());
        view.text("announcement", &context.announcement);

        if self.shows_life() {
            self.life.show(view, context);
        } else {
            self.game.show(view, context);
        }
    }
}
