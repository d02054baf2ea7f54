//! `Life`.

use js_sys::{Array, BigInt, Uint8Array};
use num_bigint::BigUint;
use wasm_bindgen::prelude::*;

use super::{named, object, whole_number};
use crate::life::{self, Error, Format, Identity, Kind, MAX_TEXT_BYTES, Note, Pace, ReadOptions, Way, library};

const MIB: usize = 1 << 20;
const MAX_EXACT_NUMBER: u64 = (1 << 53) - 1;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Format = "rle" | "macrocell" | "plaintext" | "life106";
export interface Identity {
  kind: "still life" | "oscillator" | "spaceship" | "dies" | "unknown";
  period?: number;
  /** How far a spaceship moves in one period. */
  dx?: number;
  dy?: number;
  apgcode?: string;
  /** The common name, where one is known. */
  name?: string;
}"#;

fn to_bigint(number: &BigUint) -> Result<BigInt, JsError> {
    number.to_string().parse().map_err(|_| JsError::new("the number is too large for a bigint"))
}

/// A pattern under a two-state rule, on an unbounded or a bounded field.
#[wasm_bindgen]
pub struct Life {
    life: life::Life,
    notes: Vec<Note>,
}

#[wasm_bindgen]
impl Life {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, macrocell or an apgcode, gzipped or not.
    pub fn parse(
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] data: &JsValue,
    ) -> Result<Life, JsError> {
        let bytes = match (data.dyn_ref::<js_sys::JsString>(), data.dyn_ref::<Uint8Array>()) {
            (Some(text), _) => (text.length() as usize <= MAX_TEXT_BYTES).then(|| String::from(text).into_bytes()),
            (_, Some(bytes)) => (bytes.length() as usize <= MAX_TEXT_BYTES).then(|| bytes.to_vec()),
            _ => return Err(JsError::new("a pattern must be a string or a Uint8Array")),
        };
        let bytes = bytes.ok_or(Error::InputTooLarge)?;
        let (life, notes) = Pace::finish(async |pace| life::Life::read(&bytes, ReadOptions::default(), pace).await)?;
        Ok(Self { life, notes })
    }

    /// Advances by any number of generations. If memory runs out it throws, and keeps the last good generation.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number | bigint")] generations: &JsValue,
    ) -> Result<(), JsError> {
        let generations = match generations.dyn_ref::<BigInt>() {
            Some(big) => big.to_string(16).ok().and_then(|hex| BigUint::parse_bytes(String::from(hex).as_bytes(), 16)),
            None => generations
                .as_f64()
                .filter(|number| number.fract() == 0.0)
                .and_then(num_traits::FromPrimitive::from_f64),
        };
        Ok(self.life.step(generations.ok_or_else(|| JsError::new("generations must be a whole number, 0 or more"))?)?)
    }

    /// The present generation.
    #[wasm_bindgen(getter)]
    pub fn generation(&self) -> Result<BigInt, JsError> {
        to_bigint(self.life.generation())
    }

    /// The number of live cells.
    #[wasm_bindgen(getter)]
    pub fn population(&mut self) -> Result<BigInt, JsError> {
        to_bigint(&self.life.population())
    }

    /// The rule as Golly writes it, such as "B36/S23" or "B3/S23:T80,24".
    #[wasm_bindgen(getter)]
    pub fn rule(&self) -> String {
        self.life.rule().to_string()
    }

    /// The name given in the pattern's text, or "".
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.life.info().name.clone()
    }

    /// The author given in the pattern's text, or "".
    #[wasm_bindgen(getter)]
    pub fn author(&self) -> String {
        self.life.info().author.clone()
    }

    /// The comments in the pattern's text, one for each line.
    #[wasm_bindgen(getter)]
    pub fn comments(&self) -> Vec<String> {
        self.life.info().comments.clone()
    }

    /// What was dropped or doubtful when the pattern was read.
    #[wasm_bindgen(getter)]
    pub fn notes(&self) -> Vec<String> {
        self.notes.iter().map(Note::to_string).collect()
    }

    /// The bytes that the engine has taken.
    #[wasm_bindgen(getter)]
    pub fn memory(&self) -> usize {
        self.life.memory()
    }

    /// Sets the most memory that the engine may take, from 1 to 2048 MiB. It starts at 1024.
    #[wasm_bindgen(js_name = setMemoryBudget)]
    pub fn set_memory_budget(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] mebibytes: &JsValue,
    ) -> Result<(), JsError> {
        let mebibytes = whole_number(mebibytes).filter(|size| (1..=2048).contains(size));
        self.life
            .set_budget(mebibytes.ok_or_else(|| JsError::new("the budget must be from 1 to 2048 MiB"))? as usize * MIB);
        Ok(())
    }

    /// Fixes the way of stepping, for tests and benchmarks. Results are the same.
    #[wasm_bindgen(js_name = setMethod)]
    pub fn set_method(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = r#""auto" | "tiles" | "hashlife""#)] method: &JsValue,
    ) -> Result<(), JsError> {
        let from_name = |name: &str| match name {
            "auto" => Some(None),
            "tiles" => Some(Some(Way::Tiles)),
            "hashlife" => Some(Some(Way::HashLife)),
            _ => None,
        };
        self.life.force_way(named(method, from_name, r#"the method must be "auto", "tiles" or "hashlife""#)?);
        Ok(())
    }

    /// Every live cell, by y and then x. Throws past 2^24 cells, or where a coordinate would not be exact.
    #[wasm_bindgen(unchecked_return_type = "[x: number, y: number][]")]
    pub fn cells(&mut self) -> Result<Array, JsError> {
        let cells = self.life.cells()?;
        if cells.iter().any(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) > MAX_EXACT_NUMBER) {
            return Err(Error::TooWide.into());
        }
        Ok(cells.into_iter().map(|(x, y)| Array::of2(&(x as f64).into(), &(y as f64).into())).collect())
    }

    /// The smallest rectangle that holds every live cell, exact at any size.
    #[wasm_bindgen(unchecked_return_type = "{ left: bigint; top: bigint; width: bigint; height: bigint } | undefined")]
    pub fn bounds(&self) -> JsValue {
        self.life.bounds().map_or(JsValue::UNDEFINED, |bounds| {
            let sides =
                [("left", bounds.left), ("top", bounds.top), ("width", bounds.width), ("height", bounds.height)];
            object(sides.map(|(name, value)| (name, JsValue::bigint_from_str(&value.to_string()))))
        })
    }

    /// Whether the pattern as it stands is a still life, an oscillator or a spaceship. The field is not changed.
    #[wasm_bindgen(unchecked_return_type = "Identity")]
    pub fn identify(&mut self) -> Result<JsValue, JsError> {
        let Identity { kind, apgcode, entry } = self.life.identify()?;
        let (name, movement) = match kind {
            Kind::StillLife => ("still life", None),
            Kind::Oscillator { .. } => ("oscillator", None),
            Kind::Spaceship { dx, dy, .. } => ("spaceship", Some((dx as f64, dy as f64))),
            Kind::Dies { .. } => ("dies", None),
            Kind::Unknown { .. } => ("unknown", None),
        };
        let properties = [
            ("kind", Some(name.into())),
            ("period", kind.period().map(|period| (period as f64).into())),
            ("dx", movement.map(|(dx, _)| dx.into())),
            ("dy", movement.map(|(_, dy)| dy.into())),
            ("apgcode", apgcode.map(JsValue::from)),
            ("name", entry.map(|entry| library::ENTRIES[entry].names[0].into())),
        ];
        Ok(object(properties.into_iter().filter_map(|(name, value)| Some((name, value?)))))
    }

    /// How many there are of each object, by apgcode. Throws if the pattern has not settled.
    #[wasm_bindgen(unchecked_return_type = "Record<string, number>")]
    pub fn census(&mut self) -> Result<JsValue, JsError> {
        let census = self.life.census()?;
        if census.unsettled > 0 {
            return Err(Error::NotSettled.into());
        }
        Ok(object(
            census.entries.iter().filter_map(|entry| Some((entry.identity.apgcode.as_deref()?, entry.count.into()))),
        ))
    }

    /// The pattern as text.
    pub fn encode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: &JsValue,
    ) -> Result<String, JsError> {
        let complaint = r#"the format must be "rle", "macrocell", "plaintext" or "life106""#;
        Ok(self.life.encode(named(format, Format::from_name, complaint)?)?)
    }
}
