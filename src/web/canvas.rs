//! Life's canvas: one bulk transfer of pixels for each frame, at exactly one canvas pixel for each device pixel.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData, ResizeObserver};

use super::dom::{self, by_id, window};
use super::files;
use super::host::dispatch;
use crate::app::life::paint::{Painter, Style};
use crate::app::life::protocol::Frame;
use crate::app::{Event, Viewport};

#[derive(Default)]
pub struct Canvas {
    painter: Painter,
    viewport: Viewport,
}

impl Canvas {
    pub fn paint(&mut self, frame: &Frame, style: Style) {
        let (canvas, viewport) = (by_id::<HtmlCanvasElement>("field"), frame.layout.viewport);
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            canvas.set_width(viewport.width);
            canvas.set_height(viewport.height);
            for (name, value) in [
                ("--width", f64::from(viewport.width)),
                ("--height", f64::from(viewport.height)),
                ("--ratio", viewport.ratio),
            ] {
                dom::set_variable(
                    &canvas,
                    name,
                    &String::from(js_sys::Number::from(value).to_string_with_radix(10).unwrap_throw()),
                );
            }
        }
        let (rows, row_bytes) = (self.painter.paint(frame, style), viewport.width as usize * 4);
        let Some(context) = canvas.get_context("2d").ok().flatten().filter(|_| !rows.is_empty()) else { return };
        let pixels = Clamped(&self.painter.bytes()[rows.start * row_bytes..rows.end * row_bytes]);
        let _ = ImageData::new_with_u8_clamped_array(pixels, viewport.width).and_then(|image| {
            context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&image, 0.0, rows.start as f64)
        });
    }
}

pub fn watch_size() {
    let on_resize = Closure::<dyn Fn()>::new(report_size).into_js_value();
    ResizeObserver::new(on_resize.unchecked_ref()).unwrap_throw().observe(&by_id("field-box"));
    watch_ratio();
}

/// The ratio can change with no resize, as when the window moves to another screen.
fn watch_ratio() {
    let ratio = js_sys::Number::from(window().device_pixel_ratio()).to_string_with_radix(10).unwrap_throw();
    if let Ok(Some(query)) = window().match_media(&format!("(resolution: {}dppx)", String::from(ratio))) {
        let on_change = Closure::<dyn Fn(web_sys::Event)>::new(|event: web_sys::Event| {
            event.target().inspect(|query| dom::set(query, "onchange", JsValue::NULL));
            report_size();
            watch_ratio();
        });
        dom::set(&query, "onchange", on_change.into_js_value());
    }
}

fn report_size() {
    let (space, ratio) = (by_id::<Element>("field-box").get_bounding_client_rect(), window().device_pixel_ratio());
    dispatch(Event::Resize(Viewport {
        width: (space.width() * ratio + 0.01) as u32,
        height: (space.height() * ratio + 0.01) as u32,
        ratio,
    }));
}

pub fn download() {
    let on_picture = Closure::once_into_js(|picture: Option<Blob>| {
        picture.map_or((), |picture| files::download("life.png", &picture))
    });
    let _ = by_id::<HtmlCanvasElement>("field").to_blob(on_picture.unchecked_ref());
}
