//! A script's labels, as text over the canvas.

use web_sys::Element;

use crate::app::life::script::PlacedLabel;
use crate::web::dom;

pub struct Labels {
    layer: Element,
    /// Each label's element, its text, and its place and size.
    shown: Vec<(Element, String, [i32; 3])>,
}

impl Labels {
    pub fn new(layer: Element) -> Self {
        Self { layer, shown: Vec::new() }
    }

    pub fn show(&mut self, labels: &[PlacedLabel]) {
        self.shown.drain(labels.len().min(self.shown.len())..).for_each(|(element, ..)| element.remove());
        self.shown.resize_with(labels.len(), || (dom::append(&self.layer, "span", ""), String::new(), [0; 3]));
        for ((element, text, place), label) in self.shown.iter_mut().zip(labels) {
            if text != label.text {
                label.text.clone_into(text);
                element.set_text_content(Some(text));
            }
            let new = [label.middle.x, label.middle.y, label.size].map(|pixels| pixels.clamp(-1e5, 1e5) as i32);
            if std::mem::replace(place, new) != new {
                for (name, pixels) in ["--x", "--y", "--size"].into_iter().zip(new) {
                    dom::set_variable(element, name, &pixels.to_string());
                }
            }
        }
    }
}
