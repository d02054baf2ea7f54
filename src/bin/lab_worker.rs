//! The WebAssembly of Life's laboratory: analysis, soup search and pictures.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::start_lab_worker();
}
