//! The coach as its callers see it. `examples/coach` measures the same things on many more games.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../examples/coach/players.rs"]
mod players;
#[path = "core/property.rs"]
#[expect(dead_code, reason = "no bytes are damaged here")]
mod property;

use gridplay::twenty48::advisor::{Advisor, CoachTrainer, Effort, Fault, FaultKind, Grade, Review};
use gridplay::twenty48::{Board, Direction};
use players::Player;
use property::for_all;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rand_xoshiro::rand_core::RngCore;
use strum::VariantArray;

const WEIGHTS: &[u8] = include_bytes!("../www/advisor.bin");

fn board(values: &[u64]) -> Board {
    Board::from_values(values).unwrap()
}

/// Boards of every size, from full to roomy, with tiles up to 2^46.
fn boards() -> impl Strategy<Value = Board> {
    let shapes = (select(&[3, 4, 4, 4, 4, 5, 6, 8_usize][..]), select(&[4, 7, 7, 10, 14, 46_u8][..]), 0..5);
    shapes.prop_flat_map(|(size, top, tenths_empty)| {
        let cell = (0..10, 1..=top).prop_map(move |(draw, exponent)| if draw < tenths_empty { 0 } else { exponent });
        vec(cell, size * size).prop_map(|cells| Board::from_exponents(&cells).unwrap())
    })
}

fn rows(board: &Board) -> Vec<Vec<u64>> {
    board.values().collect::<Vec<_>>().chunks(board.size()).map(<[u64]>::to_vec).collect()
}

fn columns(board: &Board) -> Vec<Vec<u64>> {
    (0..board.size()).map(|column| rows(board).iter().map(|row| row[column]).collect()).collect()
}

#[test]
fn chances_cover_just_the_possible_moves_and_name_a_tile_that_is_yet_to_be_made() {
    for mut advisor in [Advisor::new(), Advisor::with_weights(WEIGHTS).unwrap()] {
        let mut check = |board: Board| {
            let chances = advisor.chances(&board);
            assert_eq!(chances.target, (2 * board.top_tile()).max(if board.size() == 3 { 256 } else { 2048 }));
            for (direction, chance) in Direction::ALL.into_iter().zip(chances.moves) {
                assert_eq!(chance.is_some(), board.can_slide(direction), "{board:?}");
                assert!(chance.is_none_or(|chance| (0.0..=1.0).contains(&chance)), "{board:?}");
                if board.slide(direction).board.top_tile() == chances.target {
                    assert_eq!(chance, Some(1.0), "{board:?}");
                    assert_eq!(board.slide(chances.best.unwrap()).board.top_tile(), chances.target, "{board:?}");
                }
                assert!((0.0..=1.0).contains(&advisor.review(&[(board, direction)]).accuracy()), "{board:?}");
            }
            assert_eq!(chances.best.map(|best| chances.after(best)), chances.best.map(|_| Some(chances.value())));
            assert_eq!(chances.best.is_some(), advisor.fallible_move(&board, 1).is_some(), "{board:?}");
        };
        (3..=8).for_each(|size| check(Board::empty(size).unwrap()));
        check(board(&[[1024, 1024, 0, 0], [0; 4], [0; 4], [0; 4]].concat()));
        for_all(150, boards(), check);
    }
}

#[test]
fn below_8192_the_chances_are_the_same_without_weights_and_in_a_mirror() {
    let (mut plain, mut trained) = (Advisor::new(), Advisor::with_weights(WEIGHTS).unwrap());
    let (steps, _) = Player::Lookahead.play("mirror", 4);
    for (board, _) in steps.iter().step_by(7).filter(|(board, _)| !Advisor::coach_uses_weights(board)) {
        let chances = plain.chances(board);
        assert_eq!(trained.chances(board), chances);
        let [up, down, left, right] = plain.chances(&self::board(&columns(board).concat())).moves;
        for (one, other) in [left, right, up, down].into_iter().zip(chances.moves) {
            // Where two moves look alike, the player takes the first.
            assert!(one.zip(other).map_or(one == other, |(one, other)| (one - other).abs() < 0.01), "{board:?}");
        }
    }
}

#[test]
fn a_lost_board_is_called_lost_and_a_lost_corner_is_a_mistake() {
    let mut advisor = Advisor::new();
    let gone = board(&[2, 64, 4, 128, 256, 8, 512, 16, 4, 128, 32, 64, 32, 16, 256, 0]);
    let lost = advisor.chances(&gone);
    assert!(lost.is_hopeless(), "{lost:?}");
    let tidy = board(&[512, 256, 128, 64, 4, 8, 16, 32, 2, 4, 2, 4, 2, 2, 0, 0]);
    let exit = advisor.judge(&tidy, Direction::Down);
    assert!(exit.chances.value() > 0.5 && exit.grade() >= Grade::Mistake, "{exit:?}");
    assert_eq!(exit.fault.map(|fault| (fault.kind.name(), fault.tile)), Some(("leaves-corner", 512)));
    // With the game gone, even a move that ends it is no blunder.
    assert!(Direction::ALL.iter().all(|&played| advisor.judge(&gone, played).grade() < Grade::Mistake));
}

#[test]
fn a_large_board_that_is_stuck_is_called_lost_too() {
    let mut advisor = Advisor::new();
    for size in 3..=8 {
        let mut cells: Vec<u64> = (0..size * size).map(|cell| 8 << ((cell % size + 2 * (cell / size)) % 5)).collect();
        cells[size * size - 1] = 0;
        // The last row and column can slide, and nothing then merges.
        (0..size - 1).for_each(|place| cells[size * (size - 1) + place] = 256 << place);
        (0..size - 1).for_each(|place| cells[size * place + size - 1] = 32_768 << place);
        let chances = advisor.chances(&board(&cells));
        assert!(chances.best.is_some() && chances.value() == 0.0, "size {size}: {chances:?}");
    }
}

#[test]
fn a_late_target_is_less_likely_the_larger_it_is() {
    let mut advisor = Advisor::with_weights(WEIGHTS).unwrap();
    let mut chance = |first_row: [u64; 4]| {
        advisor.chances(&board(&[first_row, [0, 2, 4, 8], [0, 0, 0, 2], [0; 4]].concat())).value()
    };
    let later_and_later = [[8192, 64, 32, 16], [16384, 64, 32, 16], [32768, 64, 32, 16]];
    let chances = later_and_later.map(&mut chance);
    assert!(chances.is_sorted_by(|a, b| a > b) && chances[0] < 0.99 && chances[2] < 0.1, "{chances:?}");
    assert_eq!(chance([131_072, 64, 32, 16]), 0.0);
    assert_eq!(advisor.chances(&board(&[1024, 8, 4, 2, 0, 0, 0, 0, 0])).value(), 0.0);
    assert!(advisor.chances(&board(&[1024, 512, 512, 2, 0, 0, 0, 0, 0])).value() > 0.0);
}

#[test]
fn the_fallible_player_makes_its_first_target_about_as_often_as_the_coach_says() {
    let mut advisor = Advisor::new();
    for (size, games) in [(3, 1_000), (4, 500), (5, 300)] {
        let (mut said, mut made) = (0.0, 0.0);
        for number in 0..games {
            let (seed, mut random) = (format!("test-{number}"), players::random(&format!("luck-{number}")));
            let target = if size == 3 { 256 } else { 2048 };
            let (steps, _) = players::play(&seed, size, usize::MAX, |game| {
                advisor.fallible_move(game.board(), random.next_u64()).filter(|_| game.board().top_tile() < target)
            });
            said += advisor.chances(&steps[0].0).value() / games as f32;
            let (last, played) = steps[steps.len() - 1];
            made += f32::from(last.slide(played).board.top_tile() == target) / games as f32;
        }
        assert!((0.3..0.9).contains(&made) && (said - made).abs() < 0.08, "size {size}: {said} and {made}");
    }
}

#[test]
fn accuracy_rises_with_skill_and_most_faults_have_a_reason() {
    let mut advisor = Advisor::with_weights(WEIGHTS).unwrap();
    let (mut faults, mut generic) = (0, 0);
    let [random, swirl, corner, lookahead] =
        [(Player::Random, 12), (Player::Swirl, 8), (Player::Corner, 8), (Player::Lookahead, 1)].map(
            |(player, games)| {
                let accuracy = |number| {
                    let review = advisor.review(&player.play(&format!("test-{number}"), 4).0);
                    for verdict in review.verdicts() {
                        assert_eq!(verdict.fault.is_some(), verdict.grade() >= Grade::Inaccuracy);
                        faults += usize::from(verdict.grade() >= Grade::Mistake);
                        let is_generic = verdict.fault.is_some_and(|fault| fault.kind == FaultKind::Other);
                        generic += usize::from(verdict.grade() >= Grade::Mistake && is_generic);
                    }
                    review.accuracy() / games as f32
                };
                (0..games).map(accuracy).sum::<f32>()
            },
        );
    let (steps, _) = players::play("test", 4, 600, |game| advisor.advise(game.board(), Effort::Fast).best());
    let advised = advisor.review(&steps).accuracy();
    let all = [random, swirl, corner, lookahead, advised];
    assert!(all.is_sorted() && random <= 0.2 && advised >= 0.97, "{all:?}");
    assert!(faults > 100 && generic * 100 <= faults * 15, "{generic} of {faults}");
    assert_eq!(Review::default().accuracy(), 1.0);
}

#[test]
fn the_turning_point_is_the_first_costly_move_that_the_game_never_made_good() {
    let (mut advisor, mut turned) = (Advisor::new(), 0);
    for number in 0..8 {
        let review = advisor.review(&Player::Corner.play(&format!("turn-{number}"), 4).0);
        let verdicts = review.verdicts();
        let costs: Vec<f32> = review.worst_moves(8).into_iter().map(|index| verdicts[index].cost()).collect();
        assert!(costs.iter().rev().is_sorted() && !costs.is_empty());
        let Some(index) = review.turning_point() else { continue };
        let before = verdicts[index].chances;
        let is_lasting = |at: usize| {
            let (chances, later) = (verdicts[at].chances, &verdicts[at + 1..]);
            chances.loss(verdicts[at].played) >= 0.05
                && later.iter().all(|later| later.chances.value() < chances.value())
        };
        assert!(
            is_lasting(index) && !(0..index).any(|at| verdicts[at].chances.target == before.target && is_lasting(at))
        );
        turned += 1;
    }
    assert!(turned >= 6);
}

#[test]
fn a_player_who_slips_is_more_accurate_in_won_games_and_is_told_where_the_position_was_spoilt() {
    let (mut advisor, mut accuracies, mut late_turns) = (Advisor::new(), [Vec::new(), Vec::new()], 0);
    for number in 0..24 {
        let review = advisor.review(&Player::Slipping.play(&format!("slips-{number}"), 4).0);
        let verdicts = review.verdicts();
        accuracies[usize::from(verdicts[verdicts.len() - 1].chances.target > 2048)].push(review.accuracy());
        late_turns += usize::from(review.turning_point().is_some_and(|index| index + 10 >= verdicts.len()));
    }
    let [lost, won] = accuracies.map(|all| all.iter().sum::<f32>() / all.len() as f32);
    assert!(won - lost >= 0.15 && late_turns <= 7, "{won} against {lost}, and {late_turns} late turning points");
}

#[test]
fn the_coachs_training_repeats() {
    let file = |seed| {
        let mut trainer = CoachTrainer::new(3, Advisor::new(), seed, 20_000).unwrap();
        trainer.train_until(20_000);
        trainer.weights_file()
    };
    assert!(file(1) == file(1) && file(1) != file(2));
    assert!([2, 6].iter().all(|&size| CoachTrainer::new(size, Advisor::new(), 1, 1).is_err()));
}

/// What the reasons speak of, worked out from the face values alone.
mod plain {
    use super::{Board, Direction, columns, rows};

    pub fn is_cornered(board: &Board) -> bool {
        let rows = rows(board);
        [&rows[0], &rows[rows.len() - 1]].iter().any(|row| [row[0], row[row.len() - 1]].contains(&board.top_tile()))
    }

    pub fn count(board: &Board, tile: u64) -> usize {
        board.values().filter(|&value| value == tile).count()
    }

    /// The chance, in percent, that something holds of the boards that the possible moves leave after the new tile.
    pub fn percent(board: &Board, holds: fn(&[Board]) -> bool) -> usize {
        let with = |cell, exponent| {
            let dealt = board.with_exponent(cell, exponent);
            let possible = Direction::ALL.into_iter().filter(|&direction| dealt.can_slide(direction));
            f64::from(holds(&possible.map(|direction| dealt.slide(direction).board).collect::<Vec<_>>()))
        };
        let total: f64 = board.empty_cells().map(|cell| 90.0 * with(cell, 1) + 10.0 * with(cell, 2)).sum();
        (total / count(board, 0).max(1) as f64).round() as usize
    }

    /// The face value of one tile of each pair that a slide merges.
    pub fn merges(board: &Board, direction: Direction) -> Vec<u64> {
        let mut merged = Vec::new();
        board.trace_slide(direction, |travel| merged.extend(travel.merges.then(|| board.value(travel.from))));
        merged
    }

    pub fn pairs(board: &Board) -> Vec<u64> {
        [merges(board, Direction::Left), merges(board, Direction::Up)].concat()
    }

    pub fn touch(board: &Board, tile: u64, other: u64) -> bool {
        let lines = [rows(board), columns(board)].concat();
        lines.iter().flat_map(|line| line.windows(2)).any(|two| two == [tile, other] || two == [other, tile])
    }

    pub fn buried(board: &Board) -> usize {
        let (rows, size) = (rows(board), board.size());
        let is_buried = |&cell: &usize| {
            let (row, column) = (cell / size, cell % size);
            let around =
                [(row + 1, column), (row.wrapping_sub(1), column), (row, column + 1), (row, column.wrapping_sub(1))];
            let mut beside = around.into_iter().filter_map(|(row, column)| rows.get(row)?.get(column));
            rows[row][column] > 0 && beside.all(|&other| other >= 4 * rows[row][column])
        };
        (0..size * size).filter(is_buried).count()
    }

    pub fn steps(board: &Board) -> usize {
        let lines = [rows(board), columns(board)].concat();
        let pairs = lines.iter().flat_map(|line| line.windows(2)).map(|two| (two[0].min(two[1]), two[0].max(two[1])));
        pairs.filter(|&(small, large)| small > 0 && large >= 8 * small).count()
    }

    pub fn disordered(board: &Board) -> usize {
        let is_disordered = |line: &&Vec<u64>| {
            let tiles: Vec<_> = line.iter().filter(|&&tile| tile > 0).collect();
            tiles.windows(2).any(|two| two[0] < two[1]) && tiles.windows(2).any(|two| two[0] > two[1])
        };
        [rows(board), columns(board)].concat().iter().filter(is_disordered).count()
    }
}

/// Whether a fault is true of its boards. It also checks what the marked cells hold.
fn is_true(fault: &Fault, board: &Board, moves: [Direction; 2]) -> bool {
    let Fault { kind, tile, counts, marks, .. } = *fault;
    let after @ [played, better] = moves.map(|direction| board.slide(direction).board);
    let counts = counts.map(usize::from);
    let marked = [0, 1].map(|side| {
        let cells = (0..64).filter(|cell| marks[side] >> cell & 1 == 1);
        cells.map(|cell| after[side].value(cell)).collect::<Vec<_>>()
    });
    let shows = |side: usize, tiles: &[u64]| !marked[side].is_empty() && marked[side].iter().all(|t| tiles.contains(t));
    let more = |count: &dyn Fn(&Board) -> usize| counts == after.each_ref().map(count) && counts[0] > counts[1];
    let fewer = |count: &dyn Fn(&Board) -> usize| counts == after.each_ref().map(count) && counts[0] < counts[1];
    let cornered = [board, &played, &better].map(plain::is_cornered);
    let is_top = after.iter().all(|after| after.top_tile() == tile) && shows(0, &[tile]) && shows(1, &[tile]);
    let [played_merge, better_merge] = moves.map(|direction| plain::merges(board, direction).into_iter().max());
    match kind {
        FaultKind::Other => marks == [0; 2],
        FaultKind::MissesTarget => played.top_tile() < tile && better.top_tile() == tile && shows(1, &[tile]),
        FaultKind::RisksLosing => more(&|after| plain::percent(after, <[Board]>::is_empty)) && shows(0, &[0]),
        FaultKind::LeavesCorner => is_top && board.top_tile() == tile && cornered == [true, false, true],
        FaultKind::MissesCorner => is_top && cornered == [false, false, true],
        FaultKind::RisksCorner => {
            let is_forced = |slides: &[Board]| !slides.is_empty() && !slides.iter().any(plain::is_cornered);
            is_top && cornered[1] && cornered[2] && more(&|after| plain::percent(after, is_forced))
        }
        FaultKind::MissesMerge => better_merge == Some(tile) && played_merge < Some(tile) && shows(1, &[2 * tile]),
        FaultKind::MissesPair => {
            let [without, with] = after.map(|after| plain::pairs(&after).contains(&tile));
            with && !without && played_merge < Some(tile) && marked[1] == [tile; 2]
        }
        FaultKind::ShiftsTile => {
            let [to, from] = marks.map(|marks| marks.trailing_zeros() as usize);
            let goes = |direction, to| {
                let mut does = false;
                board.trace_slide(direction, |travel| does |= (travel.from, travel.to) == (from, to));
                does
            };
            from != to && goes(moves[0], to) && goes(moves[1], from) && marked == [[tile], [tile]]
        }
        FaultKind::BreaksChain => {
            let has_both = plain::count(&played, tile) > 0 && plain::count(&played, tile / 2) > 0;
            let is_shown = shows(0, &[tile, tile / 2]) && shows(1, &[tile, tile / 2]);
            has_both && is_shown && after.map(|after| plain::touch(&after, tile, tile / 2)) == [false, true]
        }
        FaultKind::BuriesTile => more(&plain::buried) && marked[0].len() == counts[0],
        FaultKind::FewerEmptyCells => fewer(&|after| plain::count(after, 0)) && marked[1] == vec![0; counts[1]],
        FaultKind::FewerPairs => fewer(&|after| plain::pairs(after).len()) && marked[1].len() >= 2,
        FaultKind::BreaksOrder => more(&plain::disordered) && marked[0].len() >= 3,
        FaultKind::MixesSizes => more(&plain::steps) && marked[0].len() >= 2,
    }
}

#[test]
fn every_reason_is_true_of_its_boards() {
    let mut seen = vec![0; FaultKind::VARIANTS.len()];
    let mut check = |board: Board| {
        for moves in Direction::ALL.into_iter().flat_map(|played| Direction::ALL.map(|better| [played, better])) {
            let fault = Fault::of(&board, moves[0], moves[1]);
            assert!(is_true(&fault, &board, moves), "{fault:?} for {moves:?} on {:?}", rows(&board));
            seen[fault.kind as usize] += 1;
        }
    };
    for player in Player::ALL {
        player.play("reasons", 4).0.into_iter().take(500).for_each(|(board, _)| check(board));
    }
    for_all(700, boards(), check);
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}
