//! The WebAssembly of the Life screen, and of the site around it.

#[cfg(target_arch = "wasm32")]
gridplay::export_screen!(gridplay::web::life::driver::LifeDriver);

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::environment::report_panics();
}
