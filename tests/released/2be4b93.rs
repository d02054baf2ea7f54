//! Frozen: never edit this file. It is a user's program, written against release 2be4b93, and uses all that the
//! release documents. If it stops compiling or passing, the change that caused that would break users too.
//!
//! It asserts only what every later version must keep: no wording, no lengths of tables, no strength of play.
#![cfg(not(target_arch = "wasm32"))]
// Later lints and styles must not call for an edit either.
#![allow(warnings)]
#![cfg_attr(any(), rustfmt::skip)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

use gridplay::life::library::{self, Category, ENTRIES, Entry, MAX_SNAKE_EXTRA};
use gridplay::life::{
    Bounds, Cause, Census, CensusEntry, DEFAULT_BUDGET, Error, Format, Identity, Info, Kind, Life, MAX_FILL_AREA,
    MAX_LIFESPAN, MAX_LISTED_CELLS, MAX_PERIOD, MAX_TEXT_BYTES, NAMED_RULES, Note, Pace, Piece, REACH, ReadOptions,
    Rect, Rule, RuleError, Run, Settled, Snapshot, Symmetry, Topology, Way, Window, shade,
};
use gridplay::twenty48::advisor::{
    Advice, Advisor, Effort, Grade, MAX_WEIGHTS_BYTES, MoveReview, Reason, Trainer, WeightsError, accuracy, reason,
    worst_moves,
};
use gridplay::twenty48::{
    Board, BoardError, Direction, Game, MAX_EXPONENT, Moves, Rules, SIZES, Setup, Slide, Travel, Turn, seed_from_number,
};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;
use serde::de::DeserializeOwned;

const GLIDER: &str = "bo$2bo$3o!";
const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const R_PENTOMINO: &str = "b2o$2o$bo!";

/// Compiles only if each value has exactly this type.
macro_rules! typed {
    ($($value:expr => $type:ty),+ $(,)?) => {{ $(let _: $type = $value;)+ }};
}

/// Compiles only if each type meets the bounds.
macro_rules! implemented {
    ([$($bounds:tt)+] for $($type:ty),+ $(,)?) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

fn parse(text: &str) -> Life {
    Life::parse(text.as_bytes()).unwrap()
}

fn big(number: u64) -> BigUint {
    number.into()
}

fn board(values: &[u64]) -> Board {
    Board::from_values(values).unwrap()
}

fn values(board: &Board) -> Vec<u64> {
    board.values().collect()
}

#[test]
fn traits() {
    implemented!([Clone + Copy + Debug + Eq + Send + Sync] for
        Category, Format, Kind, Rect, Symmetry, Topology, Way, Window,
        Board, BoardError, Direction, Effort, Grade, Reason, Rules, Slide, Travel, WeightsError);
    implemented!([Clone + Debug + Eq + Send + Sync] for
        Bounds, Cause, Census, CensusEntry, Error, Identity, Info, Note, Rule, RuleError, Settled, Snapshot,
        Moves, Setup, Turn);
    implemented!([Clone + Copy + Debug + PartialEq + Send + Sync] for Advice, MoveReview);
    implemented!([Clone + Copy + Debug + Send + Sync] for Entry);
    implemented!([Clone + Copy + Send + Sync] for ReadOptions);
    implemented!([Clone + Debug + Send + Sync] for Piece, Game);
    implemented!([Debug + Send + Sync] for Run);
    implemented!([Debug + Send] for Pace);
    implemented!([Send + Sync] for Life, Advisor, Trainer);
    implemented!([Hash] for Rect, Board);
    implemented!([Ord] for Grade);
    implemented!([Default] for
        Census, Info, Pace, ReadOptions, Rect, Rule, Topology, Window, Advisor, Effort, Moves, Rules);
    implemented!([Serialize + DeserializeOwned] for
        Category, Cause, Census, CensusEntry, Error, Format, Identity, Info, Kind, Note, Rect, RuleError, Settled,
        Symmetry, Window,
        Advice, Board, Direction, Effort, Grade, MoveReview, Reason, Rules, Setup);
    implemented!([std::error::Error + 'static] for Cause, Error, Note, RuleError, BoardError, WeightsError);
    implemented!([Display] for Rule, Topology);
    implemented!([FromStr<Err = RuleError>] for Rule);
    implemented!([From<RuleError>] for Error);
    implemented!([From<Board>] for Vec<u8>);
    implemented!([TryFrom<Vec<u8>, Error = BoardError>] for Board);
}

/// Generic and `async` functions cannot be named as pointers, so the tests that call them give their types.
#[test]
fn life_signatures() {
    typed! {
        Life::new => fn(Rule) -> Life,
        Life::with_budget => fn(Rule, usize) -> Life,
        Life::budget => fn(&Life) -> usize,
        Life::set_budget => fn(&mut Life, usize),
        Life::memory => fn(&Life) -> usize,
        Life::advance => fn(&mut Life, &mut Run, u64) -> Result<(), Error>,
        Life::catch_up => fn(&mut Life) -> Result<(), Error>,
        Life::force_way => fn(&mut Life, Option<Way>),
        Life::work_done => fn(&Life) -> [u64; 2],
        Life::generation => fn(&Life) -> &BigUint,
        Life::rule => fn(&Life) -> &Rule,
        Life::info => fn(&Life) -> &Info,
        Life::set_info => fn(&mut Life, Info),
        Life::population => fn(&mut Life) -> BigUint,
        Life::is_empty => fn(&Life) -> bool,
        Life::bounds => fn(&Life) -> Option<Bounds>,
        Life::is_live => fn(&Life, i128, i128) -> bool,
        Life::cells => fn(&mut Life) -> Result<Vec<(i64, i64)>, Error>,
        Life::snapshot => fn(&Life) -> Snapshot,
        Life::restore => fn(&mut Life, &Snapshot),
        Life::set_rule => fn(&mut Life, Rule) -> Result<BigUint, Error>,
        Life::set_generation => fn(&mut Life, BigUint),
        Life::set_cells => fn(&mut Life, &[(i128, i128)], bool) -> Result<(), Error>,
        Life::clear => fn(&mut Life) -> Result<(), Error>,
        Life::erase => fn(&mut Life, Rect) -> Result<(), Error>,
        Life::fill_random => fn(&mut Life, Rect, u8, u64) -> Result<(), Error>,
        Life::copy => fn(&mut Life, Rect) -> Result<Piece, Error>,
        Life::piece_from => fn(&mut Life, &Life) -> Result<Piece, Error>,
        Life::turned => fn(&mut Life, &Piece, Symmetry) -> Result<Piece, Error>,
        Life::cropped => fn(&mut Life, &Piece, Rect) -> Result<Piece, Error>,
        Life::count_outside => fn(&mut Life, &Piece, Rect) -> Result<BigUint, Error>,
        Life::paste => fn(&mut Life, &Piece, i128, i128) -> Result<(), Error>,
        Life::replace_with => fn(&mut Life, &Life) -> Result<(), Error>,
        Life::fork => fn(&mut Life, Option<Rect>, usize) -> Result<Life, Error>,
        Life::sample => fn(&mut Life, Window) -> Vec<u8>,
        Life::sample_with_next => fn(&mut Life, Window) -> Vec<u8>,
        Life::preview => fn(&mut Life, &Piece, (i128, i128), Window, &mut [u8]),
        Life::parse => fn(&[u8]) -> Result<Life, Error>,
        Life::encode => fn(&mut Life, Format) -> Result<String, Error>,
        Life::census => fn(&mut Life) -> Result<Census, Error>,
        Life::identify => fn(&mut Life) -> Result<Identity, Error>,
        Snapshot::generation => fn(&Snapshot) -> &BigUint,
        Snapshot::rule => fn(&Snapshot) -> &Rule,
        Run::new => fn(BigUint) -> Result<Run, Error>,
        Run::is_done => fn(&Run) -> bool,
        Run::progress => fn(&Run) -> f32,
        Pace::progress => fn(&Pace) -> f32,
        Rule::topology => fn(&Rule) -> Topology,
        Rule::with_topology => fn(&Rule, Topology) -> Rule,
        Rule::is_conway => fn(&Rule) -> bool,
        Rule::alternates => fn(&Rule) -> bool,
        Topology::torus => fn(u16, u16) -> Topology,
        Topology::parse => fn(&str) -> Result<Topology, RuleError>,
        Topology::is_bounded => fn(&Topology) -> bool,
        Topology::size => fn(&Topology) -> (i64, i64),
        Topology::is_plain_torus => fn(&Topology) -> bool,
        Topology::grid => fn(&Topology) -> Rect,
        Topology::source => fn(&Topology, i64, i64) -> Option<(i64, i64)>,
        Rect::new => fn(i128, i128, i128, i128) -> Rect,
        Rect::spanning => fn((i128, i128), (i128, i128)) -> Rect,
        Rect::width => fn(&Rect) -> i128,
        Rect::height => fn(&Rect) -> i128,
        Rect::is_empty => fn(&Rect) -> bool,
        Rect::contains => fn(&Rect, i128, i128) -> bool,
        Rect::intersection => fn(&Rect, &Rect) -> Rect,
        Rect::moved => fn(&Rect, i128, i128) -> Rect,
        Rect::grown => fn(&Rect, i128) -> Rect,
        Bounds::rect => fn(&Bounds) -> Option<Rect>,
        Window::area => fn(&Window) -> Rect,
        Window::around => fn(Rect, usize) -> Window,
        shade::is_live => fn(u8) -> bool,
        Format::name => fn(Format) -> &'static str,
        Format::from_name => fn(&str) -> Option<Format>,
        Format::extension => fn(Format) -> &'static str,
        Kind::period => fn(Kind) -> Option<u64>,
        Kind::speed => fn(Kind) -> Option<String>,
        library::find => fn(&Rule, &str) -> Option<usize>,
        library::snake => fn(u32) -> Result<Life, Error>,
        library::opening_scene => fn(Rule) -> Result<Life, Error>,
        &ENTRIES => &'static LazyLock<Vec<Entry>>,
    }
}

#[test]
fn twenty48_signatures() {
    typed! {
        Direction::name => fn(Direction) -> &'static str,
        Direction::from_name => fn(&str) -> Option<Direction>,
        Board::empty => fn(usize) -> Result<Board, BoardError>,
        Board::from_values => fn(&[u64]) -> Result<Board, BoardError>,
        Board::from_exponents => fn(&[u8]) -> Result<Board, BoardError>,
        Board::size => fn(&Board) -> usize,
        Board::exponents => fn(&Board) -> &[u8],
        Board::value => fn(&Board, usize) -> u64,
        Board::top_tile => fn(&Board) -> u64,
        Board::with_exponent => fn(Board, usize, u8) -> Board,
        Board::slide => fn(&Board, Direction) -> Slide,
        Board::can_slide => fn(&Board, Direction) -> bool,
        Rules::name => fn(Rules) -> &'static str,
        Rules::from_name => fn(&str) -> Option<Rules>,
        Setup::new => fn(&str, Rules, usize) -> Result<Setup, BoardError>,
        Setup::from_position => fn(&str, Rules, Board) -> Setup,
        Setup::is_edited => fn(&Setup) -> bool,
        Game::new => fn(Setup) -> Game,
        Game::replay => fn(Setup, &Moves) -> Option<Game>,
        Game::setup => fn(&Game) -> &Setup,
        Game::moves => fn(&Game) -> &Moves,
        Game::cursor => fn(&Game) -> usize,
        Game::board => fn(&Game) -> &Board,
        Game::score => fn(&Game) -> u64,
        Game::won => fn(&Game) -> bool,
        Game::over => fn(&Game) -> bool,
        Game::play => fn(&mut Game, Direction) -> Option<Turn>,
        Game::undo => fn(&mut Game) -> bool,
        Game::redo => fn(&mut Game) -> Option<Turn>,
        Game::seek => fn(&mut Game, usize),
        Game::drop_redo => fn(&mut Game),
        seed_from_number => fn(u64) -> String,
        Moves::from_packed => fn(usize, &[u8]) -> Option<Moves>,
        Moves::packed => fn(&Moves) -> &[u8],
        Moves::len => fn(&Moves) -> usize,
        Moves::is_empty => fn(&Moves) -> bool,
        Moves::get => fn(&Moves, usize) -> Option<Direction>,
        Moves::push => fn(&mut Moves, Direction),
        Moves::truncate => fn(&mut Moves, usize),
        Advisor::new => fn() -> Advisor,
        Advisor::with_weights => fn(&[u8]) -> Result<Advisor, WeightsError>,
        Advisor::advise => fn(&mut Advisor, &Board, Effort) -> Advice,
        Advisor::review_move => fn(&mut Advisor, &Board, Direction) -> MoveReview,
        Effort::name => fn(Effort) -> &'static str,
        Effort::from_name => fn(&str) -> Option<Effort>,
        Grade::from_loss => fn(f32) -> Grade,
        Advice::best => fn(&Advice) -> Option<Direction>,
        Advice::value => fn(&Advice) -> f32,
        Advice::loss => fn(&Advice, Direction) -> Option<f32>,
        Advice::grade => fn(&Advice, Direction) -> Grade,
        reason => fn(&Board, Direction, Direction) -> Reason,
        accuracy => fn(&[MoveReview]) -> f32,
        worst_moves => fn(&[MoveReview], usize) -> Vec<usize>,
        Trainer::new => fn(u64, u64) -> Trainer,
        Trainer::train_until => fn(&mut Trainer, u64),
        Trainer::mean_game_length => fn(&mut Trainer, usize) -> usize,
        Trainer::weights_file => fn(&Trainer) -> Vec<u8>,
    }
}

/// Each stays a constant of its type. A limit may rise, and may not fall.
#[test]
fn constants() {
    const _: (usize, Rect, &[(&str, &str)]) = (DEFAULT_BUDGET, Rect::ALL, NAMED_RULES);
    const _: ([Category; 5], [Format; 4]) = (Category::ALL, Format::ALL);
    const _: ([Direction; 4], [Effort; 3], RangeInclusive<usize>) = (Direction::ALL, Effort::ALL, SIZES);
    const _: [u8; 4] = [shade::DEAD, shade::LIVE, shade::DYING, shade::BORN];
    const _: [u8; 4] = [shade::OUTSIDE, shade::PREVIEW, shade::AGE, shade::DENSITY];
    const _: () = assert!(REACH >= 1_i128 << 104 && MAX_FILL_AREA >= 1_i128 << 26);
    const _: () = assert!(MAX_LISTED_CELLS >= 1_u64 << 24 && MAX_LIFESPAN >= 1_u64 << 22 && MAX_PERIOD >= 200_000_u64);
    const _: () = assert!(MAX_TEXT_BYTES >= 128_usize << 20 && MAX_WEIGHTS_BYTES >= 10_000_000_usize);
    const _: () = assert!(MAX_SNAKE_EXTRA >= 100_000_u32 && MAX_EXPONENT >= 46_u8);
    assert!(SIZES.contains(&3) && SIZES.contains(&8));
}

/// No arm is a wildcard, so a new variant or field stops this compiling.
#[test]
fn life_enums() {
    let _ = |error: Error| match error {
        Error::Syntax { line, column, cause } => typed!(line => usize, column => usize, cause => Cause),
        Error::Rule(error) => typed!(error => RuleError),
        Error::OtherFile(kind) => typed!(kind => String),
        Error::TooManyCells(limit) => typed!(limit => u64),
        Error::NoPattern | Error::Gzip | Error::InputTooLarge | Error::OutputTooLarge | Error::OutOfMemory => {}
        Error::TooFar | Error::TooWide | Error::FillTooLarge | Error::NotSettled => {}
    };
    let _ = |cause: Cause| match cause {
        Cause::Character(mark) | Cause::State(mark) => typed!(mark => char),
        Cause::Rule(error) => typed!(error => RuleError),
        Cause::UnknownNode(node) | Cause::NodeSize(node) => typed!(node => u64),
        Cause::SpaceInRun | Cause::ZeroCount | Cause::DanglingCount | Cause::NumberTooLarge | Cause::Number => {}
        Cause::Depth | Cause::LeafSize | Cause::Indentation | Cause::Interrupted | Cause::Header => {}
        Cause::Start | Cause::Population => {}
    };
    let _ = |error: RuleError| match error {
        RuleError::Unknown(text) | RuleError::Neighbours(text) => typed!(text => String),
        RuleError::Map(text) | RuleError::Topology(text) => typed!(text => String),
        RuleError::Family { rule, family } => typed!(rule => String, family => String),
    };
    let _ = |note: Note| match note {
        Note::CutOff(count) => typed!(count => String),
        Note::Walls | Note::Unfinished | Note::MorePatterns | Note::IgnoredRule | Note::LongComments => {}
    };
    let _ = |kind: Kind| match kind {
        Kind::StillLife => {}
        Kind::Oscillator { period } => typed!(period => u64),
        Kind::Spaceship { period, dx, dy } => typed!(period => u64, dx => i64, dy => i64),
        Kind::Dies { after } | Kind::Unknown { after } => typed!(after => u64),
    };
    let _ = |settled: Settled| match settled {
        Settled::After { lifespan, census } => typed!(lifespan => u64, census => Census),
        Settled::NotWithin(generations) => typed!(generations => u64),
    };
    let _ = |format: Format| match format {
        Format::Rle | Format::Macrocell | Format::Plaintext | Format::Life106 => {}
    };
    let _ = |symmetry: Symmetry| match symmetry {
        Symmetry::FlipAcross | Symmetry::FlipDown | Symmetry::Rotate => {}
    };
    let _ = |way: Way| match way {
        Way::Tiles | Way::HashLife => {}
    };
    let _ = |category: Category| match category {
        Category::StillLife | Category::Oscillator | Category::Spaceship | Category::Methuselah | Category::Growth => {}
    };
}

#[test]
fn twenty48_enums() {
    let _ = |direction: Direction| match direction {
        Direction::Left | Direction::Right | Direction::Up | Direction::Down => {}
    };
    let _ = |error: BoardError| match error {
        BoardError::Size(number) | BoardError::CellCount(number) | BoardError::Tile(number) => typed!(number => usize),
    };
    let _ = |rules: Rules| match rules {
        Rules::Classic | Rules::Console => {}
    };
    let _ = |effort: Effort| match effort {
        Effort::Fast | Effort::Normal | Effort::Deep => {}
    };
    let _ = |grade: Grade| match grade {
        Grade::Best | Grade::Good | Grade::Inaccuracy | Grade::Mistake | Grade::Blunder => {}
    };
    let _ = |reason: Reason| match reason {
        Reason::RisksLosing { percent } => typed!(percent => u8),
        Reason::LeavesCorner { tile } | Reason::MissesMerge { tile } | Reason::ShiftsTile { tile } => {
            typed!(tile => u64)
        }
        Reason::FewerEmptyCells { played, best } => typed!(played => u8, best => u8),
        Reason::WeakerPosition => {}
    };
    let _ = |error: WeightsError| match error {
        WeightsError::NotWeights | WeightsError::Damaged => {}
        WeightsError::Version(version) => typed!(version => u8),
    };
}

/// Each is taken apart with no `..`, and built again by a literal.
#[test]
fn structs() {
    macro_rules! made_of {
        ($($name:ident { $($field:ident: $type:ty),+ $(,)? })+) => {$(
            let _ = |$name { $($field),+ }: $name| {
                $(let $field: $type = $field;)+
                $name { $($field),+ }
            };
        )+};
    }
    made_of! {
        Bounds { left: BigInt, top: BigInt, width: BigInt, height: BigInt }
        Census { entries: Vec<CensusEntry>, unsettled: u32 }
        CensusEntry { identity: Identity, count: u32 }
        Entry {
            category: Category, names: [&'static str; 2], aliases: &'static str, generations: u64,
            speed: &'static str, descriptions: [&'static str; 2], pattern: &'static str,
        }
        Identity { kind: Kind, apgcode: Option<String>, entry: Option<usize> }
        Info { name: String, author: String, comments: Vec<String> }
        ReadOptions { budget: usize, decode_legacy: fn(&[u8]) -> Option<String> }
        Rect { left: i128, top: i128, right: i128, bottom: i128 }
        Window { level: u32, left: i128, top: i128, columns: usize, rows: usize }
        Advice { prospects: [Option<f32>; 4] }
        MoveReview { grade: Grade, loss: f32, value: f32, best: Direction, reason: Option<Reason> }
        Setup { seed: String, rules: Rules, start: Board }
        Slide { board: Board, gained: u64 }
        Travel { from: usize, to: usize, merges: bool }
        Turn { direction: Direction, travels: Vec<Travel>, new_cell: usize }
    }
    let _ = |piece: Piece| typed!(piece.width => i128, piece.height => i128);
}

#[test]
fn stepping() -> Result<(), Error> {
    for way in [None, Some(Way::Tiles), Some(Way::HashLife)] {
        let mut life = parse(R_PENTOMINO);
        life.force_way(way);
        typed!(life.step(3_u8) => Result<(), Error>);
        life.step(100_u32)?;
        life.step(500_u64)?;
        life.step(big(500))?;
        assert_eq!((life.population(), life.generation()), (big(116), &big(1103)));
        assert!(life.work_done().iter().any(|&work| work > 0));
    }

    let mut glider = parse(GLIDER);
    let start = glider.snapshot();
    glider.step(big(1) << 200)?;
    let corner: BigInt = BigInt::from(1) << 198;
    let far = Bounds { left: corner.clone(), top: corner, width: 3.into(), height: 3.into() };
    assert_eq!((far.rect(), glider.bounds()), (None, Some(far)));
    assert_eq!(glider.cells(), Err(Error::TooWide));
    glider.restore(&start);
    assert_eq!((start.generation(), start.rule()), (&big(0), &Rule::default()));
    assert_eq!((glider.cells()?, glider.snapshot()), (GLIDER_CELLS.to_vec(), start));

    let mut run = Run::new(big(400))?;
    assert!(!run.is_done());
    while !run.is_done() {
        glider.advance(&mut run, 1000)?;
        glider.catch_up()?;
        assert!((0.0..=1.0).contains(&run.progress()));
    }
    assert_eq!(glider.bounds().and_then(|bounds| bounds.rect()), Some(Rect::new(100, 100, 3, 3)));
    glider.set_generation(big(7));
    assert_eq!((glider.generation(), glider.is_live(101, 100), glider.is_live(100, 100)), (&big(7), true, false));
    Ok(())
}

#[test]
fn budgets() -> Result<(), Error> {
    assert_eq!(Life::new(Rule::default()).budget(), DEFAULT_BUDGET);
    let mut life = Life::with_budget("B2/S".parse()?, 1 << 20);
    life.fill_random(Rect::new(0, 0, 20, 20), 50, 5)?;
    assert_eq!(life.step(1_000_000_u32), Err(Error::OutOfMemory));
    assert!(life.memory() > 0 && !life.is_empty());
    life.set_budget(256 << 20);
    assert_eq!(life.budget(), 256 << 20);
    life.step(1_u8)
}

#[test]
fn rules_and_topologies() -> Result<(), Error> {
    for written in ["B36/S23", "b36s23", "S23/B36", "23/36", "HighLife"] {
        assert_eq!(written.parse::<Rule>()?.to_string(), "B36/S23");
    }
    for rule in ["B2/S34H", "B2/S013V", "B2-a/S12", "MAPHmlphg", "B0123478/S01234678"] {
        assert_eq!(Rule::from_str(rule)?.to_string(), rule);
    }
    assert!(NAMED_RULES.contains(&("HighLife", "B36/S23")));
    assert!(Rule::default().is_conway() && !Rule::default().alternates());
    assert!(Rule::from_str("B03/S23")?.alternates() && !Rule::from_str("B03/S23")?.is_conway());
    assert!(Rule::from_str("not a rule").is_err());

    for suffix in ["P80,24", "T80,24", "T0,24", "T80+2,24", "K80*,24", "K80,24*", "K80*+1,24", "C80,24", "S80"] {
        let topology = Topology::parse(suffix)?;
        assert_eq!((topology.is_bounded(), topology.to_string()), (true, format!(":{suffix}")));
        assert_eq!(format!("B3/S23:{suffix}").parse::<Rule>()?.topology(), topology);
    }
    assert!(matches!(Topology::parse("T-5"), Err(RuleError::Topology(_))));
    assert_eq!((Topology::default().is_bounded(), Topology::default().grid()), (false, Rect::ALL));
    let torus = Topology::torus(8, 6);
    assert_eq!((torus.size(), torus.is_plain_torus(), torus.grid()), ((8, 6), true, Rect::new(-4, -3, 8, 6)));
    assert_eq!((torus.source(4, 0), Topology::parse("P8,6")?.source(4, 0)), (Some((-4, 0)), None));

    let mut line = parse("9o!");
    assert_eq!(line.set_rule(Rule::default().with_topology(torus))?, big(5));
    assert_eq!(line.rule().to_string(), "B3/S23:T8,6");
    Ok(())
}

#[test]
fn rectangles() {
    let rect = Rect::new(1, 2, 3, 4);
    assert_eq!(rect, Rect { left: 1, top: 2, right: 4, bottom: 6 });
    assert_eq!((rect.width(), rect.height(), Rect::spanning((3, 2), (1, 5))), (3, 4, rect));
    assert!(rect.contains(1, 2) && !rect.contains(4, 2) && !rect.is_empty() && Rect::default().is_empty());
    assert_eq!(rect.intersection(&rect.moved(1, 1)), Rect::new(2, 3, 2, 3));
    assert_eq!(rect.grown(1), Rect::new(0, 1, 5, 6));
    assert_eq!((Rect::ALL.left, Rect::ALL.right), (-REACH, REACH));
}

#[test]
fn editing() -> Result<(), Error> {
    let mut life = Life::new(Rule::default());
    life.set_cells(&[(0, 0), (1, 0), (2, 0), (0, 1), (9, 9)], true)?;
    life.set_cells(&[(9, 9)], false)?;
    let piece = life.copy(Rect::new(0, 0, 3, 2))?;
    assert_eq!((piece.width, piece.height), (3, 2));
    for (symmetry, cells) in [
        (Symmetry::FlipAcross, [(10, 20), (11, 20), (12, 20), (12, 21)]),
        (Symmetry::FlipDown, [(10, 20), (10, 21), (11, 21), (12, 21)]),
        (Symmetry::Rotate, [(10, 20), (11, 20), (11, 21), (11, 22)]),
    ] {
        life.clear()?;
        let turned = life.turned(&piece, symmetry)?;
        life.paste(&turned, 10, 20)?;
        assert_eq!(life.cells()?, cells);
    }
    life.erase(Rect::new(10, 20, 2, 3))?;
    assert_eq!((life.is_empty(), life.bounds()), (true, None));

    let column = Rect::new(0, 0, 1, 2);
    assert_eq!(life.count_outside(&piece, column)?, big(2));
    let cropped = life.cropped(&piece, column)?;
    life.paste(&cropped, 0, 0)?;
    assert_eq!(life.cells()?, [(0, 0), (0, 1)]);

    let before = life.snapshot();
    life.replace_with(&parse(GLIDER))?;
    assert_eq!(life.fork(None, DEFAULT_BUDGET)?.cells()?, GLIDER_CELLS);
    assert_eq!(life.fork(Some(Rect::new(0, 0, 3, 1)), DEFAULT_BUDGET)?.cells()?, [(1, 0)]);
    life.restore(&before);
    let glider = life.piece_from(&parse(GLIDER))?;
    life.paste(&glider, 50, 50)?;
    assert_eq!(life.population(), big(7));

    let area = Rect::new(0, 0, 64, 64);
    life.fill_random(area, 100, 1)?;
    assert_eq!(life.population(), big(4096));
    life.fill_random(area, 50, 1)?;
    let mut twin = Life::new(Rule::default());
    twin.fill_random(area, 50, 1)?;
    assert_eq!(life.cells()?, twin.cells()?);
    assert_eq!(life.fill_random(Rect::ALL, 50, 1), Err(Error::FillTooLarge));
    Ok(())
}

#[test]
fn sampling() -> Result<(), Error> {
    use shade::{AGE, BORN, DEAD, DENSITY, DYING, LIVE, OUTSIDE, PREVIEW};
    let mut blinker = parse("3o!");
    let window = Window { level: 0, left: 0, top: 0, columns: 3, rows: 2 };
    assert_eq!((window.area(), Window::around(window.area(), 8)), (Rect::new(0, 0, 3, 2), window));
    assert_eq!(blinker.sample_with_next(window), [DYING, LIVE, DYING, DEAD, BORN, DEAD]);
    let mut shades = blinker.sample(window);
    assert_eq!(shades, [LIVE, LIVE, LIVE, DEAD, DEAD, DEAD]);
    let piece = blinker.copy(Rect::new(0, 0, 1, 1))?;
    blinker.preview(&piece, (2, 1), window, &mut shades);
    assert_eq!(shades, [LIVE, LIVE, LIVE, DEAD, DEAD, PREVIEW]);
    assert!(blinker.sample(Window { level: 2, ..window })[0] >= DENSITY);
    blinker.set_rule("B3/S23:P4,4".parse()?)?;
    assert_eq!(blinker.sample(window), [LIVE, LIVE, OUTSIDE, DEAD, DEAD, OUTSIDE]);
    assert_eq!([LIVE, DYING, AGE, DENSITY].map(shade::is_live), [true; 4]);
    assert_eq!([DEAD, BORN, OUTSIDE].map(shade::is_live), [false; 3]);
    Ok(())
}

#[test]
fn reading_and_writing() -> Result<(), Error> {
    let names = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106].map(Format::name);
    assert_eq!(names, ["rle", "macrocell", "plaintext", "life106"]);
    assert_eq!(Format::ALL.map(Format::extension), ["rle", "mc", "cells", "lif"]);
    let info = Info { name: "Glider".to_owned(), author: "Guy".to_owned(), comments: vec!["Small".to_owned()] };
    let mut glider = parse(GLIDER);
    glider.set_info(info.clone());
    for format in Format::ALL {
        assert_eq!(Format::from_name(format.name()), Some(format));
        let written: Result<String, Error> = Pace::finish(async |pace: &Pace| glider.write(format, pace).await);
        assert_eq!(written, glider.encode(format));
        let mut back = parse(&written?);
        assert_eq!(back.cells()?, GLIDER_CELLS);
        assert!(format == Format::Life106 || *back.info() == info);
    }
    assert_eq!(parse("#Life 1.05\n#P 0 0\n.*\n..*\n***\n").cells()?, GLIDER_CELLS);
    assert_eq!(parse("xs4_33").cells()?, [(0, 0), (1, 0), (0, 1), (1, 1)]);
    let gzipped = b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x01\x0a\0\xf5\xffbo$2bo$3o!\xc2\x60\xad\x0e\x0a\0\0\0";
    assert_eq!(Life::parse(gzipped)?.cells()?, GLIDER_CELLS);
    assert_eq!(Life::parse(&gzipped[..20]).err(), Some(Error::Gzip));

    let options =
        ReadOptions { budget: 64 << 20, decode_legacy: |_| Some("x = 9, y = 1, rule = B3/S23:T4,4\n9o!".into()) };
    let read: Result<(Life, Vec<Note>), Error> =
        Pace::finish(async |pace| Life::read(b"\x83\x89", options, pace).await);
    let (life, notes) = read?;
    assert_eq!((life.budget(), notes), (64 << 20, vec![Note::CutOff("5".to_owned())]));
    assert_eq!(ReadOptions::default().budget, DEFAULT_BUDGET);

    assert_eq!(Life::parse(b"").err(), Some(Error::NoPattern));
    let error = Life::parse(b"x = 3, y = 1\no0o!").err().unwrap();
    assert_eq!(error, Error::Syntax { line: 2, column: 3, cause: Cause::ZeroCount });
    assert!(!error.to_string().is_empty());
    Ok(())
}

#[test]
fn analysis() -> Result<(), Error> {
    let identity = parse(GLIDER).identify()?;
    assert_eq!(identity.kind, Kind::Spaceship { period: 4, dx: 1, dy: 1 });
    assert_eq!((identity.kind.period(), identity.kind.speed().as_deref()), (Some(4), Some("c/4")));
    assert_eq!(identity.apgcode.as_deref(), Some("xq4_153"));
    assert_eq!(identity.entry, library::find(&Rule::default(), "xq4_153"));
    let paced: Result<Identity, Error> = Pace::finish(async |pace| parse(GLIDER).into_identity(pace).await);
    assert_eq!(paced?, identity);
    assert_eq!(parse("2o$2o!").identify()?.kind, Kind::StillLife);
    assert_eq!(parse("3o!").identify()?.kind, Kind::Oscillator { period: 2 });
    assert_eq!(parse("o!").identify()?.kind, Kind::Dies { after: 1 });

    let mut life = parse(R_PENTOMINO);
    assert!(life.census()?.unsettled > 0);
    let settled: Result<Settled, Error> = Pace::finish(async |pace| life.settle(pace).await);
    let paced: Result<Census, Error> = Pace::finish(async |pace| life.take_census(pace).await);
    let census = life.census()?;
    assert_eq!((settled?, &paced?), (Settled::After { lifespan: 1103, census: census.clone() }, &census));
    let commonest = &census.entries[0];
    assert_eq!((commonest.identity.apgcode.as_deref(), commonest.count, census.unsettled), (Some("xs4_33"), 8, 0));
    assert_eq!(Pace::default().progress(), 0.0);
    Ok(())
}

#[test]
fn the_library() -> Result<(), Error> {
    let glider = ENTRIES[library::find(&Rule::default(), "xq4_153").unwrap()];
    assert_eq!((glider.names[0], glider.category), ("Glider", Category::Spaceship));
    assert_eq!((glider.generations, glider.speed, parse(glider.pattern).population()), (4, "c/4", big(5)));
    assert!(Category::ALL.iter().all(|&category| ENTRIES.iter().any(|entry| entry.category == category)));
    let mut snake = library::snake(3)?;
    assert_eq!((snake.population(), snake.identify()?.kind), (big(9), Kind::StillLife));
    assert_eq!(library::opening_scene("B3/S23:T80,24".parse()?)?.population(), big(88));
    Ok(())
}

#[test]
fn boards() -> Result<(), BoardError> {
    assert_eq!(Direction::ALL, [Direction::Left, Direction::Right, Direction::Up, Direction::Down]);
    assert_eq!(Direction::ALL.map(Direction::name), ["left", "right", "up", "down"]);
    assert_eq!((Direction::from_name("up"), Direction::from_name("north")), (Some(Direction::Up), None));

    let start = board(&[2, 2, 4, 0, 0, 0, 0, 0, 0]);
    assert_eq!(start, Board::empty(3)?.with_exponent(0, 1).with_exponent(1, 1).with_exponent(2, 2));
    assert_eq!((Board::from_exponents(start.exponents())?, Board::try_from(Vec::from(start))?), (start, start));
    assert_eq!((start.size(), start.value(2), start.top_tile()), (3, 4, 4));
    assert_eq!(start.empty_cells().collect::<Vec<usize>>(), [3, 4, 5, 6, 7, 8]);
    assert_eq!(Direction::ALL.map(|direction| start.can_slide(direction)), [true, true, false, true]);

    let mut travels = Vec::new();
    let slide: Slide = start.trace_slide(Direction::Left, |travel: Travel| travels.push(travel));
    assert_eq!(slide, Slide { board: board(&[4, 4, 0, 0, 0, 0, 0, 0, 0]), gained: 4 });
    assert_eq!(slide, start.slide(Direction::Left));
    assert_eq!((travels.len(), travels.contains(&Travel { from: 1, to: 0, merges: true })), (3, true));

    assert_eq!(Board::empty(0), Err(BoardError::Size(0)));
    assert_eq!(Board::from_values(&[0; 7]), Err(BoardError::CellCount(7)));
    assert_eq!(Board::from_values(&[0, 3, 0, 0, 0, 0, 0, 0, 0]), Err(BoardError::Tile(1)));
    Ok(())
}

#[test]
fn games() -> Result<(), BoardError> {
    assert_eq!([Rules::default(), Rules::Console].map(Rules::name), ["classic", "console"]);
    assert_eq!(Rules::from_name("console"), Some(Rules::Console));
    assert_ne!(seed_from_number(0), seed_from_number(u64::MAX));

    let setup = Setup::new("種", Rules::Console, 3)?;
    assert_eq!(
        setup,
        Setup { seed: "種".to_owned(), rules: Rules::Console, start: board(&[0, 0, 0, 2, 0, 0, 2, 0, 0]) }
    );
    let mut game = Game::new(setup.clone());
    for letter in "LRLRRURUUDUDDLDLLRLRURUUDUDDLDLL".chars() {
        let direction = Direction::ALL["LRUD".find(letter).unwrap()];
        let turn = game.play(direction).unwrap();
        assert!(turn.direction == direction && !turn.travels.is_empty());
        assert!([2, 4].contains(&game.board().value(turn.new_cell)));
    }
    let end = *game.board();
    assert_eq!((values(&end), game.score(), game.cursor()), (vec![8, 4, 2, 4, 32, 4, 8, 2, 8], 72, 32));
    assert!(game.over() && !game.won() && !game.setup().is_edited());
    assert_eq!(Game::replay(setup.clone(), game.moves()).unwrap().board(), &end);
    assert!(game.undo() && game.redo().is_some() && *game.board() == end);
    game.seek(0);
    game.drop_redo();
    assert!(*game.board() == setup.start && game.moves().is_empty() && !game.undo());

    let mut game = Game::new(Setup::from_position("s", Rules::Classic, board(&[1024, 1024, 0, 0, 0, 0, 0, 0, 0])));
    assert!(game.setup().is_edited() && game.play(Direction::Up).is_none() && game.play(Direction::Left).is_some());
    assert_eq!((game.won(), game.score()), (true, 2048));

    let mut moves = Moves::default();
    for direction in Direction::ALL {
        moves.push(direction);
    }
    assert_eq!((moves.len(), moves.packed(), moves.get(2)), (4, &[0b1110_0100][..], Some(Direction::Up)));
    assert_eq!((Moves::from_packed(4, moves.packed()), Moves::from_packed(9, &[0])), (Some(moves.clone()), None));
    moves.truncate(2);
    assert_eq!(moves.iter().collect::<Vec<Direction>>(), [Direction::Left, Direction::Right]);
    Ok(())
}

#[test]
fn advisors() -> Result<(), WeightsError> {
    assert_eq!((Effort::ALL.map(Effort::name), Effort::default()), (["fast", "normal", "deep"], Effort::Normal));
    assert_eq!(Effort::from_name("deep"), Some(Effort::Deep));
    assert_eq!(Advisor::with_weights(b"not weights").err(), Some(WeightsError::NotWeights));
    let mut trainer = Trainer::new(1, 1000);
    trainer.train_until(1000);
    assert!(trainer.mean_game_length(1) > 0);

    let only_down = board(&[2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    // Right ends the game whatever tile comes, and down lines up two pairs.
    let tight = board(&[1024, 512, 256, 128, 32, 64, 128, 16, 8, 32, 16, 8, 64, 8, 4, 0]);
    let fatal = Reason::RisksLosing { percent: 100 };
    assert_eq!(reason(&tight, Direction::Right, Direction::Down), fatal);
    for mut advisor in [Advisor::new(), Advisor::default(), Advisor::with_weights(&trainer.weights_file())?] {
        for effort in Effort::ALL {
            assert_eq!(advisor.advise(&only_down, effort).best(), Some(Direction::Down));
        }
        assert_eq!(advisor.advise(&board(&[2, 4, 2, 4, 2, 4, 2, 4, 2]), Effort::Fast).best(), None);
        let review = advisor.review_move(&tight, Direction::Right);
        assert_eq!((review.grade, review.best, review.reason), (Grade::Blunder, Direction::Down, Some(fatal)));
    }
    Ok(())
}

#[test]
fn advice_and_reviews() {
    let advice = Advice { prospects: [Some(0.25), None, Some(0.5), Some(0.0)] };
    assert_eq!((advice.best(), advice.value()), (Some(Direction::Up), 0.5));
    assert_eq!(Direction::ALL.map(|direction| advice.loss(direction)), [Some(0.5), None, Some(0.0), Some(1.0)]);
    assert_eq!((advice.grade(Direction::Up), advice.grade(Direction::Down)), (Grade::Best, Grade::Blunder));
    assert!([Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder].is_sorted());

    let review =
        |loss| MoveReview { grade: Grade::from_loss(loss), loss, value: 0.5, best: Direction::Up, reason: None };
    let reviews = [0.0, 0.5, 1.0].map(review);
    assert_eq!(worst_moves(&reviews, 5), [2, 1]);
    assert_eq!((accuracy(&[]), accuracy(&reviews[..1])), (1.0, 1.0));
    assert!((0.0..1.0).contains(&accuracy(&reviews)));
}
