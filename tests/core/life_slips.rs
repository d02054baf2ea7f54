//! A slip, such as a second tap or a wrong tool, costs no work.

use gridplay::app::ui::Control;
use gridplay::app::ui::PointerPhase::{Down, Move, Up};

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::Disk;
use crate::life_model::{cells_of, parse};

fn opened(text: &str) -> Browser {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.act("life.open-text", text);
    browser.settle();
    browser
}

fn drag(browser: &mut Browser, from: (f64, f64), to: (f64, f64)) {
    for (phase, at) in [(Down, from), (Move, to), (Up, to)] {
        browser.touch(0, phase, at);
    }
}

fn draw_in_the_corner(browser: &mut Browser) {
    browser.act("life.tool", "draw");
    browser.touch(0, Down, (10.0, 10.0));
    browser.touch(0, Up, (10.0, 10.0));
}

#[check]
fn save_takes_the_field_when_the_selection_is_empty() {
    let mut browser = opened("3o!");
    browser.act("life.tool", "select");
    drag(&mut browser, (5.0, 5.0), (60.0, 30.0));
    browser.act("panel", "library");
    browser.act("life.save", "Mine");
    assert!(browser.text("notice-text").starts_with("Saved"));
    browser.act("life.clear", "");
    browser.act("life.save", "Nothing");
    assert!(browser.text("notice-text").contains("no cells"));
    let saved = browser.rows("saved").remove(0);
    browser.act(saved.buttons[0].name, &saved.buttons[0].value);
    assert_eq!(browser.text("population"), "3");
}

#[check]
fn an_empty_selection_leaves_the_clipboard_alone() {
    for second in ["life.cut", "life.copy-selection"] {
        let mut browser = opened("3o!");
        browser.act("life.select-all", "");
        browser.act("life.cut", "");
        assert_eq!(browser.text("population"), "0");
        browser.act(second, "");
        assert!(browser.text("notice-text").contains("no cells"));
        assert_eq!(cells_of(&mut parse(browser.clipboard.as_ref().unwrap())).len(), 3);
    }
}

#[check]
fn a_paste_floats_over_the_field_whatever_its_rule_or_size() {
    for (pasted, joined, alone) in [
        ("x = 3, y = 2, rule = LifeHistory\n3A$3B!", "7", "3"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "7", "3"),
        ("x = 40, y = 1\n40o!", "34", "40"),
    ] {
        for (ending, population) in [("life.place", joined), ("notice", alone)] {
            let mut browser = opened("x = 2, y = 8, rule = B3/S23:T30,30\n2o7$2o!");
            browser.paste(pasted);
            assert_eq!(browser.text("population"), "4", "{pasted}");
            assert!(browser.has("selection-bar", "data-piece"));
            assert_eq!(browser.text("notice-action"), "Open alone");
            browser.act(ending, "");
            assert_eq!(browser.text("population"), population, "{pasted}");
        }
    }
}

#[check]
fn an_aimed_piece_stays_through_panning_and_time() {
    let others = [("life.tool", "pan"), ("life.reset", ""), ("life.play", ""), ("life.back", ""), ("life.go-to", "8")];
    for (action, value) in others {
        let mut browser = opened("2o$2o!");
        browser.act("life.step", "");
        browser.act("life.stamp", "glider");
        browser.settle();
        drag(&mut browser, (165.0, 100.0), (60.0, 60.0));
        let aimed = browser.text("selection-words");
        browser.act(action, value);
        if value == "pan" {
            drag(&mut browser, (300.0, 150.0), (250.0, 120.0));
        }
        assert!(browser.has("selection-bar", "data-piece"), "{action}");
        assert_eq!(browser.text("selection-words"), aimed, "{action}");
        browser.act("life.stop", "");
        browser.act("life.place", "");
        assert_eq!(browser.text("population"), "9", "{action}");
    }
}

#[check]
fn a_piece_that_another_tool_puts_away_can_be_brought_back() {
    let mut browser = opened("2o$2o!");
    browser.act("life.stamp", "glider");
    browser.settle();
    drag(&mut browser, (165.0, 100.0), (60.0, 60.0));
    browser.act("life.tool", "erase");
    assert!(browser.has("selection-bar", "hidden"));
    browser.act("notice", "");
    browser.act("life.place", "");
    assert_eq!(browser.text("population"), "9");
}

/// A field of the user's own, with a view and a speed that no showpiece has.
fn with_own_field() -> (Browser, Vec<u8>) {
    let mut browser = opened("2o$2o!");
    draw_in_the_corner(&mut browser);
    browser.act("life.speed", "1");
    browser.act("life.tool", "pan");
    drag(&mut browser, (100.0, 100.0), (140.0, 130.0));
    browser.settle();
    let pixels = browser.pixels().to_vec();
    (browser, pixels)
}

#[track_caller]
fn assert_own_field(browser: &mut Browser, pixels: &[u8]) {
    assert_eq!(["population", "speed-text"].map(|id| browser.text(id)), ["5", "2 a second"]);
    assert!(browser.pixels() == pixels, "the view is not the one that the field had");
}

#[check]
fn a_paused_showpiece_does_not_take_over_the_field() {
    for (action, value) in [("life.speed", "8"), ("life.stop", "")] {
        let (mut browser, pixels) = with_own_field();
        browser.act("life.open-entry", "highlife-replicator");
        browser.settle();
        browser.act(action, value);
        assert!((0..20).any(|_| !browser.has("life-play", "data-on")));
        browser.settle();
        assert_own_field(&mut Browser::open(browser.disk().copy(), "#/life"), &pixels);
        let generation = browser.text("generation");
        browser.reload(&browser.fragment.clone());
        assert_eq!(browser.text("generation"), generation);
        assert!(!browser.has("caption", "hidden"));
        browser.act("life.leave-exhibits", "");
        assert_own_field(&mut browser, &pixels);
    }
}

#[check]
fn my_field_is_one_tap_away_after_an_edited_showpiece_is_reloaded() {
    let (mut browser, pixels) = with_own_field();
    browser.act("life.open-entry", "highlife-replicator");
    browser.settle();
    browser.act("life.stop", "");
    draw_in_the_corner(&mut browser);
    browser.settle();
    let edited = browser.text("population");
    for action in ["life.leave-exhibits", "life.redo"] {
        browser.act(action, "");
        browser.settle();
    }
    for _ in 0..2 {
        browser.reload("#/life");
        browser.settle();
        assert_eq!((browser.text("population"), browser.has("way-back", "hidden")), (edited.clone(), false));
    }
    browser.act("life.leave-exhibits", "");
    browser.settle();
    assert_own_field(&mut browser, &pixels);
    browser.reload("#/life");
    assert!(browser.has("way-back", "hidden"));
}

#[check]
fn my_field_is_one_tap_away_whatever_is_done_to_a_showpiece() {
    let slips: [fn(&mut Browser); 5] = [
        draw_in_the_corner,
        |browser| browser.act("life.close-caption", ""),
        |browser| browser.act("life.fill", ""),
        |browser| browser.act("life.clear", ""),
        |browser| {
            browser.act("life.open-entry", "pulsar");
            browser.settle();
            browser.act("life.undo", "");
        },
    ];
    for slip in slips {
        let (mut browser, pixels) = with_own_field();
        browser.act("life.open-entry", "highlife-replicator");
        browser.settle();
        browser.act("life.stop", "");
        slip(&mut browser);
        let left = browser.text("population");
        assert!(!browser.has("way-back", "hidden"));
        browser.act("life.leave-exhibits", "");
        assert_own_field(&mut browser, &pixels);
        assert!(browser.has("way-back", "hidden"));
        browser.act("life.redo", "");
        assert_eq!(browser.text("population"), left);
    }
}

#[check]
fn an_edit_of_a_showpiece_keeps_the_users_field_and_its_undo_brings_that_back() {
    let (mut browser, pixels) = with_own_field();
    browser.act("life.open-entry", "pulsar");
    browser.settle();
    browser.act("life.stop", "");
    draw_in_the_corner(&mut browser);
    browser.settle();
    let mut later = Browser::open(browser.disk().copy(), "#/life");
    later.act("panel", "library");
    let own = later.rows("recent").remove(0);
    later.act(own.buttons[0].name, &own.buttons[0].value);
    assert_eq!(later.text("population"), "5");

    browser.act("life.undo", "");
    browser.settle();
    assert_own_field(&mut Browser::open(browser.disk().copy(), "#/life"), &pixels);
}

#[check]
fn reset_goes_to_the_last_edit_and_leaves_a_turned_selection_floating() {
    let mut browser = opened("3o!");
    draw_in_the_corner(&mut browser);
    for (action, value) in [("life.step", ""), ("life.select-all", ""), ("life.turn", "rotate"), ("life.reset", "")] {
        browser.act(action, value);
    }
    assert_eq!(["generation", "population"].map(|id| browser.text(id)), ["0", "4"]);
    assert!(browser.has("selection-bar", "data-piece"));
}

#[check]
fn presses_during_a_replay_count_from_its_target_and_later_ones_need_no_replay() {
    let mut browser = opened("x = 3, y = 3, rule = B23/S23:T500,500\nb2o$2o$bo!");
    let press = |browser: &mut Browser, name: &str, value: &str| {
        browser.send_and_wait([Input::Control(Control::new(name, value))], 3);
    };
    let finish = |browser: &mut Browser| {
        while browser.has("life", "data-busy") {
            browser.settle();
        }
        browser.text("generation")
    };
    press(&mut browser, "life.go-to", "9000");
    assert_eq!(finish(&mut browser), "9,000");
    for name in ["life.back", "life.back", "life.step", "life.back"] {
        press(&mut browser, name, "");
        assert!(browser.has("life", "data-busy"), "the replay is still under way");
    }
    assert_eq!(finish(&mut browser), "8,998");
    press(&mut browser, "life.back", "");
    browser.send_and_wait([], 5);
    assert_eq!(browser.text("generation"), "8,997");
    for expected in ["8,998", "9,000"] {
        press(&mut browser, "life.undo", "");
        assert_eq!(finish(&mut browser), expected);
    }
    for typed in ["+9000", "-30"] {
        press(&mut browser, "life.go-to", typed);
        assert!(browser.has("life", "data-busy"), "the jump is still under way");
    }
    assert_eq!(finish(&mut browser), "17,970");
}
