//! The WebAssembly of the 2048 screen, and of the site around it.

#[cfg(target_arch = "wasm32")]
gridplay::export_screen!(gridplay::web::twenty48::driver::GameDriver);

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::environment::report_panics();
}
