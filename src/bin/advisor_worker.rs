//! The advisor's WebAssembly.

fn main() {
    #[cfg(target_arch = "wasm32")]
    gridplay::web::workers::scope::serve::<gridplay::app::twenty48::coach::worker::AdvisorSession>();
}
