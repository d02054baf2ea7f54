//! The WebAssembly of the `<gridplay-life>` element.

#[cfg(target_arch = "wasm32")]
mod exports {
    use gridplay::app::life::viewer::{ViewerCommand, ViewerEvent};
    use gridplay::web::life::viewer::embed;
    use gridplay::web::mailbox::Mailbox;
    use js_sys::{Array, Function};
    use wasm_bindgen::prelude::*;
    use web_sys::{CssStyleSheet, ShadowRoot};

    const STYLES: &str =
        concat!(include_str!("../../www/styles/viewer.css"), include_str!("../../www/styles/life/labels.css"));

    thread_local! {
        /// Every element shares this. It is made here, so that a change to the styles compiles only this file again.
        static SHEET: CssStyleSheet = {
            let sheet = CssStyleSheet::new().unwrap_throw();
            sheet.replace_sync(STYLES).unwrap_throw();
            sheet
        };
    }

    /// `embed.js` makes one for each element. In the library, this class would be in every WebAssembly file.
    #[wasm_bindgen]
    pub struct Viewer(Mailbox<ViewerEvent>);

    #[wasm_bindgen]
    impl Viewer {
        #[wasm_bindgen(constructor)]
        pub fn new(
            shadow: &ShadowRoot,
            source: &JsValue,
            fragment: Option<String>,
            make_worker: Function,
            notify: Function,
        ) -> Self {
            let of_element = Array::from(&shadow.adopted_style_sheets()).get(0);
            SHEET.with(|sheet| shadow.set_adopted_style_sheets(&Array::of2(&of_element, sheet)));
            Self(embed(shadow, source, fragment, make_worker, notify))
        }

        pub fn play(&self, plays: bool) {
            self.0.sender().send(ViewerEvent::Command(if plays { ViewerCommand::Play } else { ViewerCommand::Pause }));
        }

        pub fn step(&self, generations: u64) {
            self.0.sender().send(ViewerEvent::Command(ViewerCommand::Advance(generations)));
        }

        pub fn see(&self, is_seen: bool) {
            self.0.sender().send(ViewerEvent::Seen(is_seen));
        }
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}
