//! Which fields are stored, and how much of their past.
use gridplay::app::life::canvas::camera::Viewport;
use gridplay::app::life::context::ScreenEvent;
use gridplay::app::life::storage::format::StoredField;
use gridplay::app::site::effect::SiteEvent;
use gridplay::app::ui::PointerPhase::{Down, Move, Up};
use proptest::collection::vec;

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::{Disk, Faults};
use crate::property::for_all;

fn open_link(browser: &mut Browser, name: &str) {
    browser.send(Input::Site(SiteEvent::Route(format!("#/life?rle=%23N {name}%0A2o$2o!"))));
    browser.settle();
}

fn tap(browser: &mut Browser, at: (f64, f64)) {
    browser.touch(1, Down, at);
    browser.touch(1, Up, at);
    browser.settle();
}

fn recent(disk: &Disk) -> Vec<String> {
    let mut browser = Browser::open(disk.copy(), "#/life");
    browser.act("panel", "library");
    browser.act("life.category", "recent");
    browser.text("recent").split_terminator('|').map(str::to_owned).collect()
}

fn downloaded(browser: &mut Browser) -> String {
    browser.settle();
    browser.act("life.download", "");
    browser.settle();
    String::from_utf8(browser.downloads.pop().unwrap()).unwrap()
}

/// Reloads, and returns the last edit of the latest field under Recent.
fn last_edit_under_recent(browser: &mut Browser) -> String {
    browser.reload("#/life");
    browser.act("panel", "library");
    let key = browser.rows("recent")[0].buttons[0].value.clone();
    browser.act("life.reopen", &key);
    browser.settle();
    if !browser.has("life-back", "aria-disabled") {
        browser.act("life.reset", "");
    }
    downloaded(browser)
}

#[check]
fn browsing_and_soups_push_no_edited_field_out_of_recent() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    open_link(&mut browser, "mine");
    tap(&mut browser, (20.0, 20.0));
    for number in 0..60 {
        open_link(&mut browser, &format!("seen {number}"));
        browser.act("life.fill", "");
        browser.settle();
    }
    let listed = recent(&browser.disk());
    assert_eq!((listed.len(), listed[0].as_str()), (5, "mine"));
}

#[check]
fn recent_holds_the_last_fifty_edited_fields() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    for number in 0..55 {
        open_link(&mut browser, &number.to_string());
        tap(&mut browser, (20.0, 20.0));
    }
    browser.act("life.opening-scene", "");
    browser.settle();
    assert_eq!(recent(&browser.disk()), (5..55).rev().map(|number| number.to_string()).collect::<Vec<_>>());
}

#[check]
fn large_fields_push_out_only_each_other() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    for number in 0..6 {
        open_link(&mut browser, &number.to_string());
        tap(&mut browser, (20.0, 20.0));
    }
    let disk = browser.disk().copy();
    for bytes in disk.database.borrow_mut().values_mut().skip(1) {
        let mut kept = StoredField::decode(bytes).unwrap();
        kept.thumbnail.path = " ".repeat(2 << 20);
        *bytes = kept.encode();
    }
    let mut browser = Browser::open(disk, "#/life");
    browser.settle();
    browser.act("life.clear", "");
    browser.settle();
    // The open one has been stored anew, at its true size.
    assert_eq!(recent(&browser.disk()), ["5", "4", "3", "2", "0"]);
}

#[check]
fn reloads_and_new_tabs_leave_no_copies_behind() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    open_link(&mut browser, "mine");
    for visit in 0..30 {
        tap(&mut browser, (20.0 + 24.0 * f64::from(visit % 10), 20.0));
        browser.reload("#/life");
        browser.settle();
    }
    assert_eq!(browser.disk().database.borrow().len(), 1);
    for _ in 0..30 {
        Browser::open(browser.disk(), "#/life").settle();
    }
    assert_eq!((recent(&browser.disk()).len(), browser.disk().database.borrow().len()), (0, 10));
}

#[check]
fn a_setup_that_reset_no_longer_leads_to_is_under_recent() {
    for generation in ["0", "3"] {
        let mut browser = Browser::open(Disk::default(), "#/life");
        open_link(&mut browser, "mine");
        browser.act("life.go-to", generation);
        tap(&mut browser, (20.0, 20.0));
        let setup = downloaded(&mut browser);
        browser.act("life.play", "");
        for _ in 0..30 {
            browser.settle();
            tap(&mut browser, (44.0, 20.0));
        }
        assert_eq!(last_edit_under_recent(&mut browser), setup, "touches to the running field do not push it out");
    }
}

#[check]
fn a_drawing_that_has_died_out_is_not_lost_with_the_empty_field() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.settle();
    browser.act("life.clear", "");
    tap(&mut browser, (120.0, 100.0));
    let drawing = downloaded(&mut browser);
    for (name, value) in [("life.step", ""), ("life.rule", "B36/S23"), ("life.opening-scene", "")] {
        browser.act(name, value);
        browser.settle();
    }
    assert_eq!(last_edit_under_recent(&mut browser), drawing);
}

#[check]
fn a_drawing_that_one_stroke_erases_is_under_recent() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=11o!");
    browser.settle();
    tap(&mut browser, (20.0, 20.0));
    let drawing = downloaded(&mut browser);
    browser.act("life.tool", "erase");
    for (phase, x) in [(Down, 1.0), (Move, 329.0), (Up, 329.0)] {
        browser.touch(1, phase, (x, 100.0));
    }
    assert_eq!(browser.text("population"), "1");
    assert_eq!(last_edit_under_recent(&mut browser), drawing);
}

#[check]
fn many_later_edits_do_not_push_the_first_setup_out() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    open_link(&mut browser, "mine");
    tap(&mut browser, (20.0, 20.0));
    let setup = downloaded(&mut browser);
    for _ in 0..25 {
        browser.act("life.step", "");
        tap(&mut browser, (44.0, 20.0));
    }
    browser.act("panel", "library");
    browser.act("life.category", "recent");
    let rows = browser.rows("recent");
    assert_eq!(rows.len(), 21);
    browser.act("life.reopen", &rows[20].buttons[0].value);
    browser.settle();
    browser.act("life.reset", "");
    assert_eq!(downloaded(&mut browser), setup);
}

#[check]
fn cells_that_a_moved_selection_lands_on_are_under_recent() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=7o2$7o!");
    let before = downloaded(&mut browser);
    browser.act("life.tool", "select");
    for (from, to) in [((90.0, 76.0), (240.0, 76.0)), ((165.0, 76.0), (165.0, 124.0))] {
        for (phase, at) in [(Down, from), (Move, to), (Up, to)] {
            browser.touch(1, phase, at);
        }
    }
    assert_eq!(browser.text("population"), "7");
    assert_eq!(last_edit_under_recent(&mut browser), before);
}

#[check]
fn saved_and_copied_do_not_hide_that_cells_were_cut_off() {
    for (command, success) in [("life.save", "Saved"), ("life.copy", "Copied")] {
        let mut browser = Browser::open(Disk::default(), "#/life?rle=x=12,y=1,rule=B3/S23:P12,4%0A12o!");
        browser.settle();
        for (name, value) in [("life.select-all", ""), ("life.turn", "rotate"), (command, "")] {
            browser.act(name, value);
        }
        let notice = browser.text("notice-text");
        assert!(notice.contains("cut off: 8") && notice.contains(success), "{notice}");
    }
}

#[check]
fn each_replaced_field_that_cannot_be_stored_is_warned_of() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.disk().faults.set(Faults { writes_fail: true, ..Faults::default() });
    for name in ["one", "two", "three"] {
        open_link(&mut browser, name);
        tap(&mut browser, (20.0, 20.0));
        browser.act("dismiss", "");
        browser.act("life.opening-scene", "");
        assert!(browser.text("notice-text").contains("last field is under Recent, but may be lost"));
    }
}

#[check]
fn a_field_that_was_only_opened_from_an_import_does_not_come_back_as_new() {
    let transfer = |from: &mut Browser, to: &mut Browser| {
        from.act("export", "");
        to.send(Input::Site(SiteEvent::DataFile(from.downloads.pop().unwrap())));
        to.text("notice-text")
    };
    let [mut here, mut there] = [(); 2].map(|()| Browser::open(Disk::default(), "#/life"));
    open_link(&mut here, "mine");
    tap(&mut here, (20.0, 20.0));
    here.act("life.go-to", "5");
    here.settle();
    assert!(transfer(&mut here, &mut there).ends_with("New patterns: 1."));
    there.act("panel", "library");
    let key = there.rows("saved")[0].buttons[0].value.clone();
    for (name, value) in [("life.open-entry", key.as_str()), ("life.reset", "")] {
        there.act(name, value);
        there.settle();
    }
    assert!(transfer(&mut there, &mut here).ends_with("New patterns: 0."));
}

#[check]
fn a_field_that_the_worker_cannot_open_stays_under_recent() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    open_link(&mut browser, "mine");
    let disk = browser.disk().copy();
    for bytes in disk.database.borrow_mut().values_mut() {
        let mut kept = StoredField::decode(bytes).unwrap();
        kept.cells.present = b"unreadable".to_vec().into();
        *bytes = kept.encode();
    }
    let mut browser = Browser::open(disk, "#/life");
    assert_eq!(browser.text("population"), "95");
    assert!(browser.text("notice-text").starts_with("Could not open"));
    assert_eq!(recent(&browser.disk()), ["mine"]);
}

#[check]
fn reset_never_empties_a_field_that_was_drawn_from_nothing() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.settle();
    browser.act("life.clear", "");
    for x in [20.0, 44.0, 68.0] {
        tap(&mut browser, (x, 20.0));
    }
    browser.act("life.step", "");
    for _ in 0..3 {
        browser.act("life.reset", "");
        assert_eq!([browser.text("generation"), browser.text("population")], ["0", "3"]);
    }
}

#[check]
fn an_edit_that_changes_nothing_keeps_the_timeline() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.settle();
    browser.act("life.go-to", "5");
    browser.act("life.tool", "erase");
    tap(&mut browser, (20.0, 20.0));
    browser.act("life.rule", "B3/S23");
    browser.act("life.back", "");
    assert_eq!(browser.text("generation"), "4");
}

#[check]
fn each_generation_stays_the_same_through_resizes_and_a_reload() {
    let leg = (1..60_u32, 330..700_u32, 100..300_u32);
    for_all(12, (vec(leg, 1..5), vec(0..240_usize, 6)), |(legs, visits)| {
        let mut browser = Browser::open(Disk::default(), "#/life");
        browser.settle();
        browser.act("life.fill", "");
        let mut seen = Vec::new();
        let mut generation = 0;
        for (length, width, height) in legs.into_iter().chain([(9, 330, 200)]) {
            for later in [1, length] {
                browser.act("life.go-to", &(generation + later).to_string());
                seen.retain(|(earlier, _)| *earlier < generation + later);
                seen.push((generation + later, downloaded(&mut browser)));
            }
            generation += length;
            browser.send(Input::Life(ScreenEvent::Resize(Viewport {
                width,
                height,
                ratio: 1.0,
                ..Default::default()
            })));
            *seen.last_mut().unwrap() = (generation, downloaded(&mut browser));
        }
        for (turn, visit) in visits.into_iter().enumerate() {
            if turn == 3 {
                browser.act("life.go-to", &generation.to_string());
                browser.settle();
                browser.reload("#/life");
                browser.settle();
                *seen.last_mut().unwrap() = (generation, downloaded(&mut browser));
            }
            let (generation, field) = &seen[visit % seen.len()];
            browser.act("life.go-to", &generation.to_string());
            assert_eq!(downloaded(&mut browser), *field);
        }
    });
}
