//! The Life worker's WebAssembly.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::workers::life_worker::start_life_worker();
}
