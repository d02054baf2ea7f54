//! The WebAssembly of the `<gridplay-life>` element.

#[cfg(target_arch = "wasm32")]
mod exports {
    use gridplay::web::EmbeddedViewer;
    use js_sys::Function;
    use wasm_bindgen::prelude::*;

    #[global_allocator]
    static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

    /// For `embed.js`. In the library, this class would be in every WebAssembly file.
    #[wasm_bindgen]
    pub struct Viewer(EmbeddedViewer);

    #[wasm_bindgen]
    impl Viewer {
        #[wasm_bindgen(constructor)]
        pub fn new(
            shadow: &web_sys::ShadowRoot,
            source: &JsValue,
            fragment: Option<String>,
            make_worker: Function,
            notify: Function,
        ) -> Self {
            Self(gridplay::web::embed(shadow, source, fragment, make_worker, notify))
        }

        pub fn play(&self, plays: bool) {
            self.0.play(plays);
        }

        pub fn step(&self, generations: u64) {
            self.0.step(generations);
        }

        pub fn see(&self, is_seen: bool) {
            self.0.see(is_seen);
        }
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}
