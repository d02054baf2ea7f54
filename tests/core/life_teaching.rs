//! What teaches Life: a cell's reasons, the lesson, exhibits on the field, and the population graph.

use gridplay::app::life::canvas::camera::Viewport;
use gridplay::app::life::context::ScreenEvent;
use gridplay::app::ui::{Control, Point, Pointer, PointerPhase};
use gridplay::life::{DEFAULT_BUDGET, Life};
use proptest::collection::vec;

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::Disk;
use crate::life_model::{Cells, Grid, Law, Model, cells_of, grids, laws, soups};
use crate::property::for_all;

const GLIDER: [(u8, u8); 5] = [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)];
const BLOCK: [(u8, u8); 4] = [(2, 2), (3, 2), (2, 3), (3, 3)];

#[check]
fn a_cells_fate_is_what_happens_to_it_in_any_rule_and_shape() {
    for_all(150, soups(laws(), grids(60), 8), |mut model| {
        let life = model.to_life(DEFAULT_BUDGET);
        let before = model.cells.clone();
        model.step(1);
        let around = before.iter().flat_map(|&(x, y)| [(x, y), (x - 1, y), (x + 1, y + 1), (x, y - 1)]);
        for (x, y) in around.take(40) {
            let Some(fate) = life.fate((x.into(), y.into())) else {
                assert!(!model.grid.holds((x, y)));
                continue;
            };
            assert_eq!((fate.is_live, fate.will_live), (before.contains(&(x, y)), model.cells.contains(&(x, y))));
            for near in &fate.neighbours {
                assert_eq!(near.is_live, before.contains(&(near.cell.0 as i64, near.cell.1 as i64)));
            }
            let count = fate.neighbours.iter().filter(|near| near.is_live).count();
            if fate.sometimes >> count & 1 == 0 {
                assert_eq!(fate.always >> count & 1 == 1, fate.will_live, "the count is the whole reason");
            }
        }
    });
}

/// What is said of the middle cell of three rows.
fn reason(rule: &str, rows: &str) -> String {
    let mut browser = Browser::open(Disk::default(), &format!("#/life?rle=x=3,y=3,rule={rule}%0A{rows}!"));
    browser.text("population");
    browser.press("ArrowLeft");
    browser.text("why-text")
}

#[check]
fn a_cell_says_why_in_the_terms_of_its_rule() {
    for (rule, rows, words) in [
        ("B3/S23", "o$bo$2bo", "This cell lives on: it has 2 live neighbours, and survival takes 2 or 3."),
        ("B3/S23", "obo$bo$obo", "This cell dies: it has 4 live neighbours, and survival takes 2 or 3."),
        ("B3/S23", "obo2$o", "A cell is born here: it has 3 live neighbours, and birth takes 3."),
        ("B368/S", "obo2$obo", "This cell stays dead: it has 4 live neighbours, and birth takes 3, 6 or 8."),
        ("B2/S", "o$bo$2bo", "This cell dies: it has 2 live neighbours, which in this rule never gives survival."),
        ("B1/S1V", "3o$bo$obo", "This cell lives on: it has 1 live neighbour, and survival takes 1."),
        ("B2/S34H", "obo2$obo", "A cell is born here: it has 2 live neighbours, and birth takes 2."),
        (
            "B2n/S",
            "o2$2bo",
            "A cell is born here: it has 2 live neighbours, and in this rule the way they stand allows birth.",
        ),
        (
            "B2i/S",
            "o2$2bo",
            "This cell stays dead: it has 2 live neighbours, and in this rule the way they stand prevents birth.",
        ),
    ] {
        assert_eq!(reason(rule, rows), words, "{rule}");
    }
    assert!(reason("B0/S", "o2$2bo").ends_with("“live” means unlike the background."));
}

#[check]
fn asking_by_touch_changes_no_cell_and_starts_with_no_answer() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.text("population");
    let tap =
        |browser: &mut Browser, at| [PointerPhase::Down, PointerPhase::Up].map(|phase| browser.touch(0, phase, at));
    tap(&mut browser, (20.0, 20.0));
    browser.act("life.tool", "ask");
    assert!(browser.text("why-text").starts_with("Point at a cell"));
    tap(&mut browser, (165.0, 100.0));
    assert!(browser.text("why-text").starts_with("This cell lives on"));
    assert_eq!(browser.attribute("mark-live", "d").matches('M').count(), 2);
    assert_eq!(browser.attribute("mark-dead", "d").matches('M').count(), 6);
    assert_eq!(browser.text("population"), "4");
    browser.act("life.play", "");
    assert_eq!(browser.text("why-text"), "", "a running field has moved on");
}

/// The verdict and the words on a drawing.
fn judged(browser: &mut Browser, cells: &[(u8, u8)]) -> (String, String) {
    browser.text("lesson-title");
    browser.act("life.lesson", "clear");
    for &(x, y) in cells {
        let share = |cell: u8| (f64::from(cell) + 0.5) / 7.0;
        browser.send(Input::Life(ScreenEvent::BoardPressed(Point { x: share(x), y: share(y) })));
    }
    browser.act("life.lesson", "check");
    (browser.attribute("lesson", "data-verdict"), browser.text("lesson-feedback"))
}

#[check]
fn the_lesson_checks_each_drawing_and_leaves_the_field_alone() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.act("life.step", "");
    browser.act("life.step", "");
    let field = browser.paused_field();
    browser.act("life.learn", "");
    let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    type PuzzleAttempt<'a> = (&'a [(u8, u8)], &'a str, &'a str);
    let steps: [&[PuzzleAttempt]; 6] = [
        &[
            (&[], "wrong", "Press some cells"),
            (&[(2, 3)], "wrong", "Take the mark off the framed cell. This cell dies: it has 1 live neighbour,"),
            (&[(3, 2)], "wrong", "Mark the framed cell too. A cell is born here"),
            (&[(3, 2), (3, 3)], "right", "one cell survived, two died and one was born"),
        ],
        &[
            (&BLOCK[..3], "wrong", "A cell is born here"),
            (&[(1, 0), (0, 1), (2, 1), (1, 2)], "right", "Its name: Tub."),
        ],
        &[
            (&BLOCK, "wrong", "never changes"),
            (&GLIDER, "wrong", "flies away"),
            (&[(6, 0), (6, 1), (6, 2)], "right", "every 2"),
        ],
        &[(&[(0, 0)], "wrong", "dies out"), (&GLIDER.map(|(x, y)| (y, 6 - x)), "right", "every 4 generations")],
        &[(&[], "wrong", "wrecks itself"), (&GLIDER, "wrong", "still breaks"), (&BLOCK, "right", "every 30")],
        &[
            (&BLOCK, "wrong", "You have 4"),
            (&GLIDER, "wrong", "last longer"),
            (&r_pentomino, "right", "1,103 generations"),
        ],
    ];
    for (attempts, number) in steps.into_iter().zip(1..) {
        assert!(browser.text("lesson-title").starts_with(&format!("{number} of 6")));
        for &(cells, verdict, words) in attempts {
            let (given, said) = judged(&mut browser, cells);
            assert!(given == verdict && said.contains(words), "step {number}: {given}: {said}");
        }
        if number < 6 {
            browser.act("life.lesson", "next");
        }
    }
    assert_eq!(browser.text("lesson-counters"), "Generation 1,103 · Population 116");
    browser.press("Escape");
    assert!(browser.has("lesson", "hidden"));
    assert_eq!(browser.paused_field(), field);
    browser.act("panel", "library");
    assert_eq!(browser.rows("recent").len(), 0);
}

#[check]
fn the_lesson_shows_the_rule_before_it_asks_for_a_prediction() {
    let mut browser = Browser::open(Disk::default(), "#/life?lesson=1");
    let counts = |browser: &mut Browser| {
        ["lesson-live", "lesson-dying", "lesson-born"].map(|id| browser.attribute(id, "d").matches('M').count())
    };
    assert_eq!(counts(&mut browser), [3, 1, 3]);
    browser.send(Input::Life(ScreenEvent::BoardPressed(Point { x: 2.5 / 7.0, y: 2.5 / 7.0 })));
    assert!(browser.text("lesson-feedback").starts_with("This cell dies: it has 1 live neighbour"));
    browser.act("life.lesson", "check");
    assert!(browser.text("lesson-task").starts_with("Three cells lived on, the lonely one died, and three were born"));
    assert_eq!(counts(&mut browser), [6, 0, 0]);
    browser.act("life.lesson", "check");
    assert!(browser.text("lesson-task").starts_with("Your turn"));
    assert_eq!((counts(&mut browser), browser.attribute("lesson-marks", "d")), ([3, 0, 0], String::new()));
}

#[check]
fn the_lesson_judges_any_drawing_as_the_plain_model_does() {
    let mut browsers = [2, 3, 4].map(|step| Browser::open(Disk::default(), &format!("#/life?lesson={step}")));
    for_all(120, vec((2..5u8, 2..5u8), 2..9), |mut cells| {
        cells.sort_unstable();
        cells.dedup();
        let start = cells.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        let mut model = Model { law: Law::conway(), grid: Grid::UNBOUNDED, cells: start, generation: 0 };
        let start = model.cells.clone();
        let step_that_it_passes = (1..=4).find_map(|generation| {
            model.step(1);
            let (now, then) = (model.cells.first()?, start.first()?);
            let shift = (now.0 - then.0, now.1 - then.1);
            let is_back = model.cells.iter().copied().eq(start.iter().map(|(x, y)| (x + shift.0, y + shift.1)));
            is_back.then_some(if shift != (0, 0) { 2 } else { usize::from(generation > 1) })
        });
        for (step, browser) in browsers.iter_mut().enumerate() {
            assert_eq!(judged(browser, &cells).0 == "right", step_that_it_passes == Some(step));
        }
    });
}

#[check]
fn a_lesson_step_that_does_not_exist_is_named() {
    for step in ["0", "7", "-1", "x"] {
        let mut browser = Browser::open(Disk::default(), &format!("#/life?lesson={step}"));
        assert_eq!(browser.text("lesson-feedback"), "The steps are 1 to 6. Here is the first.");
    }
}

#[check]
fn showpieces_give_the_users_field_back_and_stay_out_of_recent() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.text("population");
    for phase in [PointerPhase::Down, PointerPhase::Up] {
        browser.touch(0, phase, (20.0, 20.0));
    }
    let field = browser.paused_field();
    for title in ["A trillion generations", "Gliders build a gun", "AND gate"] {
        browser.act("life.amaze", "");
        assert_eq!(browser.text("caption-title"), title);
    }
    browser.act("life.input", "1");
    assert_eq!(["input-a", "input-b"].map(|id| browser.attribute(id, "aria-pressed")), ["true", "false"]);

    let mut reloaded = Browser::open(browser.disk().copy(), "#/life");
    assert_eq!(reloaded.paused_field(), field);
    reloaded.act("panel", "library");
    assert_eq!(reloaded.rows("recent").len(), 0);

    browser.act("life.leave-exhibits", "");
    assert_eq!(browser.paused_field(), field);
    assert!(browser.has("caption", "hidden"));
}

#[check]
fn a_showpiece_pauses_at_its_end_and_may_go_on() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.act("life.open-entry", "highlife-replicator");
    browser.text("generation");
    browser.act("life.speed", "8");
    for _ in 0..5 {
        browser.settle();
    }
    assert_eq!([browser.text("generation"), browser.text("population")], ["84", "96"]);
    browser.act("life.play", "");
    assert_ne!(browser.text("generation"), "84");
}

#[check]
fn a_guide_that_fails_to_load_is_asked_again() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.is_broken = |_| true;
    browser.act("life.amaze", "");
    assert!(browser.text("notice-text").contains("could not be loaded"));
    assert_eq!(browser.text("population"), "3");
    browser.is_broken = |_| false;
    browser.act("notice", "");
    assert_eq!(browser.text("caption-title"), "A trillion generations");
}

#[check]
fn the_opening_scene_has_large_cells_in_any_window() {
    for (width, height, least) in [(360, 740, 6.0), (740, 360, 10.0), (1280, 800, 16.0)] {
        let mut browser = Browser::open(Disk::default(), "#/life");
        browser.send(Input::Life(ScreenEvent::Resize(Viewport { width, height, ratio: 1.0, ..Default::default() })));
        let population: u32 = browser.text("population").parse().unwrap();
        browser.touch(0, PointerPhase::Move, (5.0, 5.0));
        let scale = browser.text("coordinates");
        let pixels: f64 = scale.rsplit(' ').next().unwrap().trim_end_matches(":1").parse().unwrap();
        assert!(pixels >= least, "{width}×{height}: {scale}");
        assert_eq!(population, 95);
    }
}

#[check]
fn a_tap_launches_a_glider_only_while_the_scene_is_otherwise_untouched() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.text("population");
    browser.act("life.speed", "0");
    // No frame passes while it plays, so the cells that are new are those of the tap.
    let tap = |browser: &mut Browser, x: f64| {
        let before = exported(browser);
        let at = Point { x, y: 190.0 };
        let touch = |phase| {
            Input::Pointer(Pointer { id: 0, phase, at, is_touch: true, is_secondary: false, with_shift: false })
        };
        let control = |name| Input::Control(Control::new(name, ""));
        browser.send_together([
            control("life.play"),
            touch(PointerPhase::Down),
            touch(PointerPhase::Up),
            control("life.stop"),
        ]);
        let cells = &exported(browser) - &before;
        Model { law: Law::conway(), grid: Grid::UNBOUNDED, cells, generation: 0 }.to_life(DEFAULT_BUDGET)
    };
    for x in [329.0, 100.0] {
        assert_eq!(tap(&mut browser, x).identify().unwrap().apgcode.as_deref(), Some("xq4_153"));
        assert!(browser.text("notice-text").starts_with("You launched a glider"));
    }
    browser.act("life.rule", "B2/S");
    assert_eq!(tap(&mut browser, 200.0).population(), 1u8.into());
}

fn exported(browser: &mut Browser) -> Cells {
    browser.settle();
    browser.act("life.download", "");
    browser.settle();
    cells_of(&mut Life::parse(&browser.downloads.pop().unwrap()).unwrap())
}

#[check]
fn a_running_field_waits_for_the_lesson() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.text("population");
    browser.act("life.play", "");
    browser.act("life.learn", "");
    let generation = browser.text("generation");
    assert_eq!(browser.text("generation"), generation);
    browser.act("life.lesson", "leave");
    assert_ne!(browser.text("generation"), generation);
}

#[check]
fn a_visit_that_ends_in_a_showpiece_comes_back_to_the_users_field() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    let field = browser.paused_field();
    browser.act("life.amaze", "");
    while browser.text("generation").len() < 2 {}
    browser.reload("#/life");
    browser.settle();
    assert_eq!([browser.text("generation"), browser.text("population")], field);
    assert_eq!(browser.text("speed-text"), "10 a second");
}

#[check]
fn the_graph_forgets_a_field_that_has_gone() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=3o!");
    browser.text("population");
    browser.act("life.go-to", "600");
    browser.act("life.open-entry", "spacefiller");
    while browser.text("generation").len() < 2 {}
    browser.act("life.leave-exhibits", "");
    browser.act("panel", "study");
    browser.settle();
    assert_eq!([browser.text("graph-last"), browser.text("graph-middle")], ["600", "3"]);
}

#[check]
fn the_graph_covers_the_whole_run_by_generation() {
    let mut browser = Browser::open(Disk::default(), "#/life?rle=b2o$2o$bo!");
    browser.act("panel", "study");
    browser.act("life.go-to", "1100");
    for _ in 0..20 {
        browser.settle();
    }
    let cells = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].into();
    let mut model = Model { law: Law::conway(), grid: Grid::UNBOUNDED, cells, generation: 0 };
    let mut most = 0;
    for _ in 0..1100 {
        model.step(1);
        most = most.max(model.cells.len());
    }
    let ticks = ["graph-first", "graph-halfway", "graph-last", "graph-least", "graph-most"].map(|id| browser.text(id));
    assert_eq!(ticks, ["0", "550", "1,100", "5", &most.to_string()]);
    assert!(browser.attribute("population-line", "points").split(' ').count() > 1100);
    assert!(browser.has("graph-note", "hidden"));
}

#[check]
fn a_bounded_grid_is_named_unless_it_is_the_window() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    assert_eq!(browser.text("grid-words"), "");
    for (suffix, words) in
        [(":T200,150", "200×150 torus"), (":T0,1200", "∞×1,200 tube"), (":P30,20", "30×20 plane"), ("", "")]
    {
        browser = Browser::open(Disk::default(), &format!("#/life?rle=x=3,y=1,rule=B3/S23{suffix}%0A3o!"));
        assert_eq!(browser.text("grid-words"), words);
    }
}

#[check]
fn the_flight_ends_at_a_trillion_and_gives_the_speed_back() {
    let mut browser = Browser::open(Disk::default(), "#/life");
    browser.act("life.play", "");
    for address in ["glider", "a-trillion-generations"] {
        browser.act("life.open-entry", address);
        browser.settle();
    }
    assert!((0..400).any(|_| !browser.has("life-play", "data-on")));
    assert_eq!(browser.text("generation"), "1,000,000,000,000");
    browser.act("life.leave-exhibits", "");
    browser.act("life.stamp", "glider");
    assert_eq!(browser.text("speed-text"), "10 a second");
    assert!(browser.text("generation").len() < 3);
}

#[check]
fn turning_a_phone_lays_the_scene_again_unless_it_is_paused() {
    for (action, generation) in [("life.stop", "500"), ("life.play", "0")] {
        let mut browser = Browser::open(Disk::default(), "#/life");
        browser.text("population");
        browser.act("life.speed", "0");
        browser.act("life.go-to", "500");
        browser.settle();
        browser.act(action, "");
        browser.send(Input::Life(ScreenEvent::Resize(Viewport {
            width: 200,
            height: 500,
            ratio: 1.0,
            ..Default::default()
        })));
        assert_eq!(browser.paused_field()[0], generation);
    }
}
