//! Where on the field an event is, and how far the wheel has turned.

use web_sys::{Element, WheelEvent};

use crate::app::ui::Point;
use crate::web::input;

pub fn place_on(element: &Element, event: &web_sys::Event) -> Point {
    let edges = element.get_bounding_client_rect();
    let place = input::position(event);
    Point { x: place.x - edges.left(), y: place.y - edges.top() }
}

pub fn doublings(wheel: &WheelEvent) -> f64 {
    let pixels = wheel.delta_y() * [1.0, 32.0, 400.0][wheel.delta_mode().min(2) as usize];
    // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
    (-pixels / if wheel.ctrl_key() { 70.0 } else { 200.0 }).clamp(-2.0, 2.0)
}
