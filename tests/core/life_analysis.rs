//! Identify, census, settling, and the library's claims.

use gridplay::life::library::{self, Category, ENTRIES};
use gridplay::life::{Census, Kind, Life, Pace, Rule, Settled};
use proptest::prelude::*;
use serde_json::Value;

use crate::check;
use crate::life_model::{cells_of, parse};
use crate::property::for_all;

fn counts(census: &Census) -> Vec<(&str, u32)> {
    assert_eq!(census.unsettled, 0);
    census
        .entries
        .iter()
        .map(|entry| (entry.identity.entry.map_or("?", |at| ENTRIES[at].names[0]), entry.count))
        .collect()
}

fn settle(life: &mut Life) -> Option<(u64, Census)> {
    match Pace::finish(async |pace| life.settle(pace).await).unwrap() {
        Settled::After { lifespan, census } => Some((lifespan, census)),
        Settled::NotWithin(_) => None,
    }
}

#[check]
fn objects_get_their_published_apgcodes() {
    for (pattern, apgcode, kind) in [
        ("2o$2o!", "xs4_33", Kind::StillLife),
        ("bo$obo$obo$bo!", "xs6_696", Kind::StillLife),
        ("3o!", "xp2_7", Kind::Oscillator { period: 2 }),
        ("bo$2bo$3o!", "xq4_153", Kind::Spaceship { period: 4, dx: 1, dy: 1 }),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc", Kind::Spaceship { period: 4, dx: -2, dy: 0 }),
        ("2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4", Kind::Oscillator { period: 15 }),
        ("#CXRLE Pos=1000000000000000000000000,0\n3o!", "xp2_7", Kind::Oscillator { period: 2 }),
    ] {
        let identity = parse(pattern).identify().unwrap();
        assert_eq!((identity.apgcode.as_deref(), identity.kind), (Some(apgcode), kind));
    }
    assert_eq!(parse("6bo$2o$bo3b3o!").identify().unwrap().kind, Kind::Dies { after: 130 });
    assert!(matches!(parse("2o$o!").identify().unwrap().kind, Kind::Unknown { .. }), "it only becomes a block");
    assert_eq!(parse("x = 2, y = 2, rule = B36/S23\n2o$2o!").identify().unwrap().entry, None);
    assert_eq!(Kind::Spaceship { period: 6, dx: -1, dy: 2 }.speed().unwrap(), "(2,1)c/6");
}

#[check]
fn a_long_period_is_counted_beside_something_still_active() {
    let census = library::opening_scene(Rule::default()).unwrap().census().unwrap();
    assert!(census.unsettled > 0, "the gun never repeats");
    assert!(census.entries.iter().any(|entry| entry.identity.kind == Kind::Oscillator { period: 8 }), "{census:?}");
}

#[check]
fn every_library_entry_does_what_it_says() {
    assert!(ENTRIES.len() >= 50);
    for (index, entry) in ENTRIES.iter().enumerate() {
        let (name, mut life) = (entry.names[0], parse(entry.pattern));
        assert!(entry.names.iter().chain(&entry.descriptions).all(|text| !text.is_empty()), "{name}");
        match entry.category {
            Category::Methuselah => assert_eq!(settle(&mut life).unwrap().0, entry.generations, "{name}"),
            Category::Growth => {
                life.step(1u32 << 16).unwrap();
                let before = life.population();
                assert!(before > 2000u32.into(), "{name} grows");
                life.step(entry.generations).unwrap();
                assert!(
                    entry.generations == 0 || life.population() == before + 5u8,
                    "{name} adds a glider each period"
                );
            }
            category => {
                let identity = life.identify().unwrap();
                let found = match identity.kind {
                    Kind::StillLife => Category::StillLife,
                    Kind::Oscillator { .. } => Category::Oscillator,
                    _ => Category::Spaceship,
                };
                assert_eq!(
                    (found, identity.kind.period(), identity.entry),
                    (category, Some(entry.generations), Some(index)),
                    "{name}"
                );
                assert_eq!(identity.kind.speed().unwrap_or_default(), entry.speed, "{name}");
                assert_eq!(
                    parse(identity.apgcode.as_ref().unwrap()).identify().unwrap().apgcode,
                    identity.apgcode,
                    "{name}"
                );
            }
        }
    }
}

#[check]
fn the_22_originals_are_in_the_library_with_their_populations() {
    let originals: Vec<Value> = serde_json::from_str(include_str!("../data/original-patterns.json")).unwrap();
    assert_eq!(originals.len(), 22);
    for original in originals {
        let entry = ENTRIES.iter().find(|entry| original["name"] == entry.names[0]).unwrap();
        assert!(entry.aliases.contains(original["alias"].as_str().unwrap_or("")));
        let mut life = parse(entry.pattern);
        assert_eq!(cells_of(&mut life), cells_of(&mut parse(original["rle"].as_str().unwrap())));
        assert_eq!(life.population(), original["population"].as_u64().unwrap().into());
        life.step(1000u32).unwrap();
        assert_eq!(life.population(), original["populationAt1000"].as_u64().unwrap().into());
    }
    let mut scene = library::opening_scene("B3/S23:T80,24".parse().unwrap()).unwrap();
    assert_eq!(cells_of(&mut scene), cells_of(&mut parse(include_str!("../data/opening-scene.rle"))));
}

#[check]
fn snakes_of_any_length_are_still() {
    for extra in [0, 1, 2, 31, 1000] {
        let mut snake = library::snake(extra).unwrap();
        assert_eq!((snake.population(), snake.identify().unwrap().kind), ((6 + extra).into(), Kind::StillLife));
    }
}

#[check]
fn the_r_pentomino_settles_at_1103_into_its_known_ash() {
    let mut life = parse("b2o$2o$bo!");
    assert!(life.census().unwrap().unsettled > 0);
    let (lifespan, census) = settle(&mut life).unwrap();
    assert_eq!((lifespan, life.generation()), (1103, &1103u32.into()));
    assert_eq!(
        counts(&census),
        [("Block", 8), ("Glider", 6), ("Blinker", 4), ("Beehive", 4), ("Boat", 1), ("Ship", 1), ("Loaf", 1)]
    );
    assert_eq!(life.census().unwrap(), census);
}

#[check]
fn a_census_parts_only_what_runs_apart() {
    for (pattern, expected) in [
        ("2ob2o$2ob2o!", vec![("Block", 2)]),
        ("2o$o2bo$2b2o!", vec![("Aircraft carrier", 1)]),
        ("2o$o$3bo$2b2o!", vec![("Beacon", 1)]),
        ("x = 10, y = 10, rule = B3/S23:T10,10\no8bo9$o8bo!", vec![("Block", 1)]),
        ("x = 0, y = 0\n!", vec![]),
    ] {
        assert_eq!(counts(&parse(pattern).census().unwrap()), expected, "{pattern}");
    }
    for entry in
        ENTRIES.iter().filter(|entry| entry.category == Category::Oscillator && entry.names[0] != "Traffic light")
    {
        assert_eq!(counts(&parse(entry.pattern).census().unwrap()), [(entry.names[0], 1)]);
    }
}

#[check]
fn a_census_knows_an_object_in_every_phase_whatever_its_sparks() {
    let repeats = |entry: &&library::Entry| matches!(entry.category, Category::Oscillator | Category::Spaceship);
    for entry in ENTRIES.iter().filter(repeats).filter(|entry| entry.names[0] != "Traffic light") {
        let mut life = parse(entry.pattern);
        for phase in 0..entry.generations {
            let census = life.census().unwrap();
            assert_eq!(census.unsettled, 0, "{}, phase {phase}", entry.names[0]);
            assert_eq!(counts(&census), [(entry.names[0], 1)], "phase {phase}");
            life.step(1_u8).unwrap();
        }
    }
}

#[check]
fn a_glider_on_course_to_hit_something_has_not_settled() {
    let mut life = parse("bo$2bo$3o300$302b2o$302b2o!");
    assert!((1150..1500).contains(&settle(&mut life).unwrap().0));
    assert_eq!(settle(&mut parse("bo$2bo$3o!")).unwrap().0, 0);
    assert_eq!(settle(&mut parse(ENTRIES.iter().find(|entry| entry.aliases == "gun").unwrap().pattern)), None);
}

#[check]
fn soups_settle_no_sooner_and_no_later_than_reported() {
    for_all(12, any::<[u16; 16]>(), |rows| {
        let square = (0..16).flat_map(|y| (0..16).map(move |x| (x, y)));
        let cells: Vec<(i128, i128)> = square.filter(|&(x, y)| (rows[y as usize] >> x) & 1 == 1).collect();
        let mut life = Life::new(Rule::default());
        life.set_cells(&cells, true).unwrap();
        let start = life.snapshot();
        let (lifespan, census) = settle(&mut life).unwrap();
        life.step(1u32 << 20).unwrap();
        assert_eq!(life.census().unwrap(), census);
        if lifespan > 0 {
            life.restore(&start);
            life.step(lifespan - 1).unwrap();
            assert_ne!(life.census().unwrap(), census);
        }
    });
}
