//! Small helpers over web-sys.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, EventTarget, HtmlElement, Window};

pub fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect_throw("the window has a document")
}

/// An element of `index.html`. A wrong id is a fault in the program, and ends in the failure notice.
pub fn by_id<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect_throw(id).unchecked_into()
}

pub fn all(selector: &str) -> impl Iterator<Item = Element> + use<> {
    let nodes = document().query_selector_all(selector).expect_throw(selector);
    (0..nodes.length()).filter_map(move |index| nodes.item(index)).map(JsCast::unchecked_into)
}

/// A new last child.
pub fn append(parent: &Element, tag: &str, class: &str) -> Element {
    let namespace =
        if matches!(tag, "svg" | "path") { "http://www.w3.org/2000/svg" } else { "http://www.w3.org/1999/xhtml" };
    let child = document().create_element_ns(Some(namespace), tag).unwrap_throw();
    set_attribute(&child, "class", class);
    parent.append_child(&child).unwrap_throw();
    child
}

/// The empty string removes the attribute.
pub fn set_attribute(element: &Element, name: &str, value: &str) {
    let _ = if value.is_empty() { element.remove_attribute(name) } else { element.set_attribute(name, value) };
}

/// Through the style object, since the Content-Security-Policy forbids `style` attributes.
pub fn set_variable(element: &Element, name: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(name, value);
}

/// A property that several kinds of element have, or that some browsers lack.
pub fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn get_text(object: &JsValue, name: &str) -> String {
    get(object, name).as_string().unwrap_or_default()
}

pub fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    let _ = Reflect::set(object, &name.into(), &value.into());
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// The nearest element, from an event's target outwards, that matches.
pub fn closest(event: &web_sys::Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Calls a method that several kinds of element have, or that some browsers lack.
pub fn call(object: &JsValue, name: &str, argument: &JsValue) -> Option<JsValue> {
    get(object, name).dyn_ref::<Function>()?.call1(object, argument).ok()
}

/// Listens for as long as the target lives. The handler is `Fn` because it can be entered again while it runs, as
/// when one click causes another.
pub fn listen<E: JsCast>(target: &EventTarget, kind: &'static str, handler: impl Fn(&E) + 'static) {
    listen_boxed(target, kind, Box::new(move |event| handler(event.unchecked_ref())));
}

/// Not generic, so that the closure's glue is in the download once.
#[inline(never)]
fn listen_boxed(target: &EventTarget, kind: &'static str, handler: Box<dyn Fn(web_sys::Event)>) {
    let _ = target.add_event_listener_with_callback(kind, Closure::wrap(handler).into_js_value().unchecked_ref());
}
