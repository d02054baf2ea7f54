//! `Advisor`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{board_from_js, named};
use crate::twenty48::advisor::{self, Effort, MAX_WEIGHTS_BYTES, WeightsError};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Uint8Array")]
    pub type Weights;
}

/// Finds good moves in 2048. Its answers depend only on the board, the effort and the weights.
#[wasm_bindgen]
pub struct Advisor(advisor::Advisor);

#[wasm_bindgen]
impl Advisor {
    /// Takes the bytes of `advisor.bin`. Without them it uses a built-in heuristic, which is weaker.
    #[wasm_bindgen(constructor)]
    pub fn new(weights: Option<Weights>) -> Result<Advisor, JsError> {
        let Some(weights) = weights else { return Ok(Self(advisor::Advisor::new())) };
        let bytes = weights.dyn_ref::<Uint8Array>().ok_or_else(|| JsError::new("the weights must be a Uint8Array"))?;
        // Checked before the copy, which could exhaust the memory. A detached array has no bytes, and cannot be copied.
        if !(1..=MAX_WEIGHTS_BYTES).contains(&(bytes.length() as usize)) {
            return Err(WeightsError::NotWeights.into());
        }
        Ok(Self(advisor::Advisor::with_weights(&bytes.to_vec())?))
    }

    /// The best move on a board of face values, or `undefined` if no direction moves a tile.
    /// The efforts take about 1, 10 and 100 ms.
    #[wasm_bindgen(js_name = bestMove, unchecked_return_type = "Direction | undefined")]
    pub fn best_move(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] cells: &JsValue,
        #[wasm_bindgen(unchecked_param_type = r#""fast" | "normal" | "deep""#)] effort: &JsValue,
    ) -> Result<JsValue, JsError> {
        let board = board_from_js(cells)?;
        let effort = named(effort, Effort::from_name, r#"the effort must be "fast", "normal" or "deep""#)?;
        Ok(self.0.advise(&board, effort).best().map_or(JsValue::UNDEFINED, |direction| direction.name().into()))
    }
}
