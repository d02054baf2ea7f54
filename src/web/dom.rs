//! Finding and making elements.

use gloo_utils::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

/// An element under `root`. Ids are looked for there alone, so that two screens can share a page. A missing one is a
/// fault in the program, and ends in the failure notice.
pub fn find<T: JsCast>(root: &Element, id: impl Into<&'static str>) -> T {
    let id = id.into();
    root.query_selector(&format!("#{id}")).ok().flatten().expect_throw(id).unchecked_into()
}

pub fn all(root: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let nodes = root.query_selector_all(selector).expect_throw(selector);
    (0..nodes.length()).filter_map(move |index| nodes.item(index)).map(JsCast::unchecked_into)
}

/// The nearest element, from an event's target outwards, that matches.
pub fn closest(event: &web_sys::Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn create(tag: &str, class: &str) -> Element {
    let namespace =
        if matches!(tag, "svg" | "path") { "http://www.w3.org/2000/svg" } else { "http://www.w3.org/1999/xhtml" };
    let element = document().create_element_ns(Some(namespace), tag).unwrap_throw();
    set_attribute(&element, "class", class);
    element
}

/// A new last child.
pub fn append(parent: &Element, tag: &str, class: &str) -> Element {
    let child = create(tag, class);
    parent.append_child(&child).unwrap_throw();
    child
}

/// The empty string removes the attribute.
pub fn set_attribute(element: &Element, name: &str, value: &str) {
    let _ = if value.is_empty() { element.remove_attribute(name) } else { element.set_attribute(name, value) };
}

/// This goes through the style object, since the Content-Security-Policy forbids `style` attributes.
pub fn set_variable(element: &Element, name: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(name, value);
}
