//! The WebAssembly of the Life screen, and of the site around it.

#[cfg(target_arch = "wasm32")]
gridplay::export_screen!(gridplay::web::LifeDriver);

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::report_panics();
}
