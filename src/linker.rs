//! Links the kernels that Life generates into this WebAssembly instance.

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

/// Has Life generate a kernel for each rule from now on. Where the host forbids compiling, or the program was linked
/// without `--growable-table`, it goes on with the kernels that it was built with.
pub fn generate_kernels() {
    // SAFETY: `link` returns an index only once all the exports are in the table there.
    unsafe { crate::life::generate_kernels_with(Some(|module, index| link(module, index).ok())) }
}

fn link(module: &[u8], index: Option<usize>) -> Result<usize, JsValue> {
    let (imports, host) = (Object::new(), Object::new());
    Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory())?;
    Reflect::set(&imports, &"host".into(), &host)?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(module))?, &imports)?;
    let table: Table = wasm_bindgen::function_table().unchecked_into();
    let functions = Object::values(&instance.exports());
    let first = index.map_or_else(|| table.grow(functions.length()), |index| Ok(index as u32))?;
    for (index, function) in (first..).zip(functions) {
        table.set(index, function.unchecked_ref())?;
    }
    Ok(first as usize)
}
