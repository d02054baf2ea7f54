//! Tests of everything but the web layer. Each `#[check]` runs natively and, through wasm-pack, in a browser.
//! A slow test that is not of an engine is a plain `#[test]`, and runs natively alone.

mod browser;
mod disk;
mod family_engines;
mod family_formats;
mod family_model;
mod family_page;
mod large_data;
mod life_analysis;
mod life_archives;
mod life_arranging;
mod life_building;
mod life_censuses;
mod life_circuits;
mod life_editing;
mod life_engine;
mod life_exploring;
mod life_formats;
mod life_gestures;
mod life_gzip;
mod life_keeping;
#[cfg(target_arch = "wasm32")]
mod life_kernels;
mod life_lab;
mod life_lattices;
mod life_limits;
mod life_model;
mod life_outcomes;
mod life_overlay;
mod life_painting;
mod life_pastes;
mod life_pictures;
mod life_placements;
mod life_profiles;
mod life_rules;
mod life_scripts;
mod life_search;
mod life_slips;
mod life_soups;
mod life_teaching;
mod nothing_lost;
mod page;
mod property;
mod showpieces;
mod site;
mod stored;
mod twenty48_coach;
mod twenty48_daily;
mod twenty48_exact;
mod twenty48_experts;
mod twenty48_habits;
mod twenty48_learning;
mod twenty48_replays;
mod twenty48_rules;

#[cfg(not(target_arch = "wasm32"))]
use std::prelude::v1::test as check;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as check;

// On the main thread, a slow machine would keep ChromeDriver waiting until it gave up.
#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);
