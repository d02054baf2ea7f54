//! The library's moving thumbnails. A card gets its animation when it is first pointed at, and CSS plays it.

use gloo_events::EventListener;
use web_sys::Element;

use crate::app::life::guide::AnimatedThumbnail;
use crate::web::dom;
use crate::web::surface::add_thumbnail;

/// The value of a card's first button is the card's name.
fn name_of(card: &Element) -> Option<String> {
    dom::all(card, "button").next()?.get_attribute("value")
}

pub fn listen(library: &Element, report: impl Fn(String) + Clone + 'static) -> [EventListener; 2] {
    ["pointerover", "focusin"].map(|kind| {
        let report = report.clone();
        EventListener::new(library, kind, move |event| {
            let Some(card) = dom::closest(event, ".gallery li:not([data-browsed])") else { return };
            dom::set_attribute(&card, "data-browsed", "true");
            name_of(&card).into_iter().for_each(&report);
        })
    })
}

pub fn show_animation(library: &Element, name: &str, AnimatedThumbnail { frames, strip }: &AnimatedThumbnail) {
    for card in dom::all(library, ".gallery li:not(:has(.film))").filter(|card| name_of(card).as_deref() == Some(name))
    {
        let picture = add_thumbnail(&card, strip, "thumbnail film");
        dom::set_variable(&picture, "--frames", &frames.to_string());
        dom::set_variable(&picture, "--side", &strip.side.to_string());
    }
}
