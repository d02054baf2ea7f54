//! The one notice that a screen shows at a time.

use super::surround::Id;
use super::ui::surface::View;
use super::ui::text::Text;

/// `C` is the screen's command.
pub struct Notice<C> {
    text: Text,
    /// A button's label, and what it does.
    offer: Option<(Text, C)>,
    /// `None` for one that stays until it is closed.
    expires: Option<f64>,
}

impl<C> Notice<C> {
    pub fn new(text: Text, offer: Option<(Text, C)>, expires: Option<f64>) -> Self {
        Self { text, offer, expires }
    }

    /// Whether it will have gone by this time, without being closed.
    pub fn is_over_by(&self, time: f64) -> bool {
        self.expires.is_some_and(|expires| expires <= time)
    }

    pub fn add(&mut self, more: &Text) {
        self.text = std::mem::take(&mut self.text).then(more);
    }

    pub fn says(&self, text: &Text) -> bool {
        self.text == *text
    }

    pub fn offer(&self) -> Option<&C> {
        self.offer.as_ref().map(|(_, command)| command)
    }

    pub fn into_offer(self) -> Option<C> {
        self.offer.map(|(_, command)| command)
    }
}

pub fn show<C>(notice: Option<&Notice<C>>, view: &mut View) {
    let silence = Text::default();
    let label = notice.and_then(|notice| notice.offer.as_ref()).map(|(label, _)| label);
    view.flag(Id::Notice, "data-shown", notice.is_some());
    view.flag(Id::Notice, "data-lasting", notice.is_some_and(|notice| notice.expires.is_none()));
    view.text(Id::NoticeText, notice.map_or(&silence, |notice| &notice.text));
    view.text(Id::NoticeAction, label.unwrap_or(&silence));
    view.show(Id::NoticeAction, label.is_some());
    view.show(Id::NoticeClose, notice.is_some());
}
