//! The lab's WebAssembly. It does nothing until it is called, since Life's worker loads it too, for its decoder alone.

#[cfg(target_arch = "wasm32")]
mod exports {
    use gridplay::app::lab::LabSession;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub fn serve() {
        gridplay::linker::generate_kernels();
        gridplay::web::workers::scope::serve::<LabSession>();
    }

    #[wasm_bindgen(js_name = decodePattern)]
    pub fn decode_text(bytes: &[u8]) -> String {
        gridplay::life::decode_text(bytes).into_owned()
    }
}

fn main() {}
