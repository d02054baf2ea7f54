//! `slide` and `Game2048`.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::freeable::Freeable;
use super::{board_from_js, named, object, property, whole_number};
use crate::twenty48::{Board, Direction, Game, MAX_SEED_BYTES, Rules, Setup, seed_from_number};

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = r#"
export interface Game2048Options {
  /** Any text of up to 256 bytes. The same seed and moves give the same game. Random if left out. */
  seed?: string;
  /** From 3 to 8; 4 if left out. */
  size?: number;
  rules?: "classic" | "console";
  /** A starting board, to which no tile is added. */
  cells?: ArrayLike<number>;
}"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Game2048Options")]
    pub type Options;
}

fn direction_from_js(direction: &JsValue) -> Result<Direction, JsError> {
    named(direction, Direction::from_name, r#"the direction must be "left", "right", "up" or "down""#)
}

fn board_to_js(board: &Board) -> Array {
    board.values().map(|value| JsValue::from(value as f64)).collect()
}

/// Slides a board of face values, given row by row with 0 for an empty cell. No tile is added.
#[wasm_bindgen(unchecked_return_type = "{ cells: number[]; gained: number }")]
pub fn slide(
    #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] cells: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &JsValue,
) -> Result<JsValue, JsError> {
    let slide = board_from_js(cells)?.slide(direction_from_js(direction)?);
    Ok(object([("cells", board_to_js(&slide.board).into()), ("gained", (slide.gained as f64).into())]))
}

/// A game of 2048 with unlimited undo.
#[wasm_bindgen]
pub struct Game2048(Freeable<Game>);

#[wasm_bindgen]
impl Game2048 {
    /// Starts a game.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Options>) -> Result<Game2048, JsError> {
        let options = options.map_or_else(|| object([]), JsValue::from);
        if !options.is_object() {
            return Err(JsError::new("the options must be an object"));
        }
        let seed = match property(&options, "seed")? {
            Some(seed) => seed.as_string().ok_or_else(|| JsError::new("the seed must be a string"))?,
            None => seed_from_number(getrandom::u64().map_err(|error| JsError::new(&error.to_string()))?),
        };
        if seed.len() > MAX_SEED_BYTES {
            return Err(JsError::new(&format!(
                "the seed can be at most {MAX_SEED_BYTES} bytes long, not {}",
                seed.len()
            )));
        }
        let rules = property(&options, "rules")?.map_or(Ok(Rules::Classic), |rules| {
            named(&rules, Rules::from_name, r#"the rules must be "classic" or "console""#)
        })?;
        let size = property(&options, "size")?.map(|size| {
            whole_number(&size)
                .and_then(|size| usize::try_from(size).ok())
                .ok_or_else(|| JsError::new("the size must be a whole number from 3 to 8"))
        });
        let setup = match (property(&options, "cells")?.as_ref().map(board_from_js).transpose()?, size.transpose()?) {
            (Some(start), Some(size)) if size != start.size() => {
                return Err(JsError::new(&format!(
                    "a board of size {size} cannot have {} cells",
                    start.exponents().len()
                )));
            }
            (Some(start), _) => Setup::from_position(&seed, rules, start),
            (None, size) => Setup::new(&seed, rules, size.unwrap_or(4))?,
        };
        Ok(Self(Freeable::new("Game2048", Game::new(setup))))
    }

    /// Gives its memory back at once.
    #[wasm_bindgen(skip_typescript)]
    pub fn free(&mut self) {
        self.0.free();
    }

    /// Slides the tiles and adds one. Returns whether the board changed.
    #[wasm_bindgen(js_name = "move")]
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &JsValue,
    ) -> Result<bool, JsError> {
        Ok(self.0.get_mut()?.play(direction_from_js(direction)?).is_some())
    }

    /// Takes back one move. Returns whether there was one.
    pub fn undo(&mut self) -> Result<bool, JsError> {
        Ok(self.0.get_mut()?.undo())
    }

    /// Plays an undone move again. Returns whether there was one.
    pub fn redo(&mut self) -> Result<bool, JsError> {
        Ok(self.0.get_mut()?.redo().is_some())
    }

    /// Face values, row by row, with 0 for an empty cell.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn cells(&self) -> Result<Array, JsError> {
        Ok(board_to_js(self.0.get()?.board()))
    }

    /// The text that decides every new tile.
    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> Result<String, JsError> {
        Ok(self.0.get()?.setup().seed.clone())
    }

    /// The score under this game's rules.
    #[wasm_bindgen(getter)]
    pub fn score(&self) -> Result<f64, JsError> {
        Ok(self.0.get()?.score() as f64)
    }

    /// Whether the board holds 2048 or more.
    #[wasm_bindgen(getter)]
    pub fn won(&self) -> Result<bool, JsError> {
        Ok(self.0.get()?.won())
    }

    /// Whether no direction changes the board.
    #[wasm_bindgen(getter)]
    pub fn over(&self) -> Result<bool, JsError> {
        Ok(self.0.get()?.over())
    }
}
