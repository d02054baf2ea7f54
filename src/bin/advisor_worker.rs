//! The advisor's WebAssembly.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::start_advisor_worker();
}
