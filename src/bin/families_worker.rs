//! The Life worker's WebAssembly with every rule family. It takes over from the first worker when one is needed.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::start_life_worker();
}
