//! What `Life.identify` gives.

use js_sys::Array;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use wasm_bindgen::prelude::*;

use super::object;
use crate::life::{Cycle, Gun, Identity, Kind, Profile, library};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Identity {
  /** A gun, or a pattern that only later repeats, is "unknown". */
  kind: "still life" | "oscillator" | "spaceship" | "dies" | "unknown";
  period?: number;
  /** How far a spaceship moves in one period. */
  dx?: number;
  dy?: number;
  apgcode?: string;
  /** The common name, where one is known. */
  name?: string;
  /** The mean number of cells that change in a generation. */
  heat?: number;
  /** Unless it moves: the share of ever-live cells that change. */
  volatility?: number;
  /** The share that change at the full period. */
  strictVolatility?: number;
  /** Generations until it recurs in any orientation. */
  mod?: number;
  /** The isotropic rules between which it behaves the same. */
  minRule?: string;
  maxRule?: string;
  /** `emits` has the apgcode of each kind of spaceship. */
  gun?: { period: number; emits: string[] };
  /** The first generation that repeats, and what the pattern is then. */
  becomes?: { generation: number; identity: Identity };
}"#;

type Properties = Vec<(&'static str, Option<JsValue>)>;

/// Of a pattern at this generation.
pub fn profile_to_js(Profile { identity, cycle, gun, becomes, .. }: Profile, generation: &BigUint) -> JsValue {
    let becomes = becomes.map(|later| {
        let identity = present(properties(later.identity, later.cycle));
        object([("generation", (generation + later.after).to_f64().into()), ("identity", identity)])
    });
    let mut all = properties(identity, cycle);
    all.extend([("gun", gun.map(gun_to_js)), ("becomes", becomes)]);
    present(all)
}

fn present(properties: Properties) -> JsValue {
    object(properties.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

fn gun_to_js(Gun { period, emits }: Gun) -> JsValue {
    let emits: Array = emits.into_iter().map(|ship| JsValue::from(ship.identity.apgcode)).collect();
    object([("period", (period as f64).into()), ("emits", emits.into())])
}

fn properties(Identity { kind, apgcode, entry }: Identity, cycle: Option<Cycle>) -> Properties {
    let (name, movement) = match kind {
        Kind::StillLife => ("still life", None),
        Kind::Oscillator { .. } => ("oscillator", None),
        Kind::Spaceship { dx, dy, .. } => ("spaceship", Some((dx as f64, dy as f64))),
        Kind::Dies { .. } => ("dies", None),
        Kind::Unknown { .. } => ("unknown", None),
    };
    let mut properties = vec![
        ("kind", Some(name.into())),
        ("period", kind.period().map(|period| (period as f64).into())),
        ("dx", movement.map(|(dx, _)| dx.into())),
        ("dy", movement.map(|(_, dy)| dy.into())),
        ("apgcode", apgcode.map(JsValue::from)),
        ("name", entry.map(|entry| library::ENTRIES[entry].names[0].into())),
    ];
    if let Some(cycle) = cycle {
        let rule = |end: usize| cycle.rules.as_ref().map(|rules| rules[end].as_str().into());
        properties.extend([
            ("heat", Some(cycle.heat.into())),
            ("volatility", cycle.volatility.map(JsValue::from)),
            ("strictVolatility", cycle.strict_volatility.map(JsValue::from)),
            ("mod", Some((cycle.modulus as f64).into())),
            ("minRule", rule(0)),
            ("maxRule", rule(1)),
        ]);
    }
    properties
}
