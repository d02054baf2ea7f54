//! The markup and the code know the same names: of elements, of commands and of their values.
#![cfg(not(target_arch = "wasm32"))]

mod scan;

use gridplay::app::life::{LifeScreen, viewer};
use gridplay::app::screen::Screen;
use gridplay::app::stored::settings::{Home, Setting};
use gridplay::app::twenty48::GameScreen;
use gridplay::app::ui::choice::Choice;
use gridplay::app::ui::control::{Commands, Control};
use gridplay::app::{site, surround};
use strum::VariantNames;

const INDEX: &str = include_str!("../../index.html");
const BOOT: &str = include_str!("../../www/boot.js");
const SHARED_CSS: &str = concat!(include_str!("../../www/styles/base.css"), include_str!("../../www/styles/panel.css"));
const GAME_CSS: &str = concat!(
    include_str!("../../www/styles/2048.css"),
    include_str!("../../www/styles/2048-later.css"),
    include_str!("../../www/styles/2048-console.css"),
    include_str!("../../www/styles/2048-palettes.css"),
);
const LIFE_CSS: &str = concat!(
    include_str!("../../www/styles/life.css"),
    include_str!("../../www/styles/life-guide.css"),
    include_str!("../../www/styles/life-later.css"),
    include_str!("../../www/styles/life-lab.css"),
    include_str!("../../www/styles/labels.css"),
);

/// With the part that is loaded later.
fn all_markup<S: Screen>(folder: &str) -> String {
    let later = std::fs::read_dir(format!("src/app/{folder}/markup/later")).unwrap();
    later.fold(S::MARKUP.whole(), |all, file| all + &std::fs::read_to_string(file.unwrap().path()).unwrap())
}

fn game_markup() -> String {
    all_markup::<GameScreen>("twenty48")
}

fn life_markup() -> String {
    all_markup::<LifeScreen>("life")
}

/// What the code knows of one piece of markup.
struct Known {
    ids: Vec<&'static str>,
    /// Each command or setting, with the values that must be on offer.
    names: Vec<(&'static str, Vec<&'static str>)>,
    understands: fn(&Control) -> bool,
    css: &'static str,
}

fn settings(home: Home) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let own = Setting::every().into_iter().filter(move |setting| setting.home() == home);
    own.map(Setting::written).map(|(name, value)| (name, vec![value]))
}

fn site() -> Known {
    Known {
        ids: site::command::Id::VARIANTS.to_vec(),
        names: site::command::Command::in_markup().into_iter().chain(settings(Home::Site)).collect(),
        understands: |control| {
            site::command::Command::parse(control).is_some() || Setting::from_control(control, Home::Site).is_some()
        },
        css: "",
    }
}

fn screen<S: Screen>(css: &'static str) -> Known {
    // Of the tabs, a screen has only its own.
    let around = surround::Command::in_markup().into_iter().map(|(name, _)| (name, Vec::new()));
    let tabs = ("panel", S::TABS.iter().map(|(tab, _)| tab.name()).collect());
    Known {
        ids: [S::Id::VARIANTS, surround::Id::VARIANTS].concat(),
        names: S::Command::in_markup().into_iter().chain(around).chain([tabs]).chain(settings(S::HOME)).collect(),
        understands: |control| match surround::Command::parse(control) {
            Some(surround::Command::Panel(Some(tab)) | surround::Command::TogglePanel(tab)) => {
                S::TABS.iter().any(|&(own, _)| own == tab)
            }
            Some(_) => true,
            None => {
                S::Command::parse(control).is_some()
                    || Setting::from_control(control, S::HOME).is_some()
                    || site::command::Command::parse(control) == Some(site::command::Command::Import)
            }
        },
        css,
    }
}

fn ids(markup: &str) -> Vec<&str> {
    scan::tags(markup).into_iter().filter_map(|tag| tag.attribute("id")).collect()
}

fn id_faults(markup: &str, known: &Known) -> Vec<String> {
    let present = ids(markup);
    let references = scan::tags(markup).into_iter().flat_map(|tag| {
        let icon = tag.attribute("href").and_then(|address| address.strip_prefix('#'));
        [icon, tag.attribute("aria-labelledby"), tag.attribute("aria-controls")]
    });
    let wanted: Vec<&str> =
        known.ids.iter().copied().chain(references.flatten()).chain(scan::styled_ids(known.css)).collect();
    let is_used = |id: &str| {
        wanted.contains(&id) || scan::styled_ids(SHARED_CSS).contains(&id) || BOOT.contains(&format!("ById(\"{id}\")"))
    };
    let mut faults = Vec::new();
    faults.extend(wanted.iter().filter(|id| !present.contains(id)).map(|id| format!("the markup has no #{id}")));
    faults.extend(present.iter().filter(|id| !is_used(id)).map(|id| format!("nothing uses #{id}")));
    let repeated = present.iter().enumerate().filter(|&(at, id)| present[..at].contains(id));
    faults.extend(repeated.map(|(_, id)| format!("there are two of #{id}")));
    faults
}

fn control_faults(markup: &str, known: &Known) -> Vec<String> {
    let controls = scan::controls(markup);
    let unknown = controls.iter().filter(|control| !(known.understands)(control));
    let mut faults: Vec<_> =
        unknown.map(|control| format!("no command is {} with {:?}", control.name, control.fields)).collect();
    for (name, values) in &known.names {
        let named: Vec<_> = controls.iter().filter(|control| control.name == *name).collect();
        let is_offered =
            |value: &str| named.iter().flat_map(|control| &control.fields).any(|(_, offered)| offered == value);
        if named.is_empty() {
            faults.push(format!("no control has data-do=\"{name}\""));
        }
        faults.extend(
            values.iter().filter(|value| !is_offered(value)).map(|value| format!("no control offers {name}={value}")),
        );
    }
    faults
}

#[track_caller]
fn assert_agree(markup: &str, known: &Known) {
    let found = faults(markup, known);
    assert!(found.is_empty(), "\n{found}\n");
}

fn faults(markup: &str, known: &Known) -> String {
    [id_faults(markup, known), control_faults(markup, known)].concat().join("\n")
}

#[test]
fn the_site_and_its_markup_agree() {
    assert_agree(INDEX, &site());
}

#[test]
fn the_2048_screen_and_its_markup_agree() {
    assert_agree(&game_markup(), &screen::<GameScreen>(GAME_CSS));
}

#[test]
fn the_life_screen_and_its_markup_agree() {
    assert_agree(&life_markup(), &screen::<LifeScreen>(LIFE_CSS));
}

#[test]
fn the_viewer_and_its_markup_agree() {
    let known = Known {
        ids: viewer::Id::VARIANTS.to_vec(),
        names: viewer::Command::in_markup(),
        understands: |control| viewer::Command::parse(control).is_some(),
        css: concat!(include_str!("../../www/styles/viewer.css"), include_str!("../../www/styles/labels.css")),
    };
    assert_agree(viewer::MARKUP, &known);
}

#[test]
fn the_shared_styles_name_only_ids_that_exist_and_no_screen_has_an_id_of_the_site() {
    let screens = game_markup() + &life_markup();
    let site_ids = ids(INDEX);
    let screen_ids = ids(&screens);
    for id in scan::styled_ids(SHARED_CSS) {
        assert!(site_ids.contains(&id) || screen_ids.contains(&id), "no markup has #{id}");
    }
    for id in site_ids {
        assert!(!screen_ids.contains(&id), "both the site and a screen have #{id}");
    }
}

#[test]
fn the_only_brace_in_a_screen_is_the_place_of_its_notice() {
    for markup in [GameScreen::MARKUP, LifeScreen::MARKUP] {
        assert!(markup.main.contains("{notice}") && !markup.whole().contains(['{', '}']));
    }
}

#[test]
fn a_slip_on_either_side_is_noticed() {
    let markup = life_markup();
    for (right, wrong, expected) in [
        ("data-do=\"life.reset\"", "data-do=\"life.rest\"", "no command is life.rest"),
        ("data-do=\"life.reset\"", "", "no control has data-do=\"life.reset\""),
        ("value=\"erase\"", "value=\"eraser\"", "no command is life.tool"),
        ("value=\"erase\"", "value=\"draw\"", "no control offers life.tool=erase"),
        ("value=\"safe\"", "value=\"age\"", "no control offers colouring=safe"),
        ("value=\"klein\"", "value=\"bottle\"", "no control offers life.grid=klein"),
        ("value=\"study\"", "value=\"history\"", "no command is panel"),
        ("name=\"width\"", "name=\"wide\"", "no command is life.grid"),
        ("id=\"memory\"", "id=\"memry\"", "the markup has no #memory"),
        ("id=\"memory\"", "id=\"memry\"", "nothing uses #memry"),
        ("id=\"memory\"", "id=\"field\"", "there are two of #field"),
        ("href=\"#i-fit\"", "href=\"#i-fat\"", "the markup has no #i-fat"),
    ] {
        let found = faults(&markup.replace(right, wrong), &screen::<LifeScreen>(LIFE_CSS));
        assert!(found.contains(expected), "{wrong:?} gave {found:?}");
    }
}
