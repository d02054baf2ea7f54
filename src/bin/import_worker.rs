//! The WebAssembly that merges a backup.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::start_import_worker();
}
