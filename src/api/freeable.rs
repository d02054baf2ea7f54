//! What an exported object holds until it is freed.

use wasm_bindgen::prelude::*;

/// wasm-bindgen's own `free` leaves an object whose methods throw "null pointer passed to rust", from inside the wasm
/// and without giving its stack back. So each class has a `free` of its own, which empties this.
pub struct Freeable<T> {
    value: Option<Box<T>>,
    class: &'static str,
}

impl<T> Freeable<T> {
    pub fn new(class: &'static str, value: T) -> Self {
        Self { value: Some(Box::new(value)), class }
    }

    pub fn get(&self) -> Result<&T, JsError> {
        self.value.as_deref().ok_or_else(|| freed(self.class))
    }

    pub fn get_mut(&mut self) -> Result<&mut T, JsError> {
        self.value.as_deref_mut().ok_or_else(|| freed(self.class))
    }

    pub fn free(&mut self) {
        self.value = None;
    }
}

fn freed(class: &str) -> JsError {
    JsError::new(&format!("this {class} has been freed"))
}
