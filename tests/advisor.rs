//! The advisor as its callers see it, with the heuristic and with the shipped weights.
#![cfg(not(target_arch = "wasm32"))]

#[path = "core/property.rs"]
#[expect(dead_code, reason = "no bytes are damaged here")]
mod property;

use gridplay::twenty48::advisor::{
    Advice, Advisor, Effort, Grade, MoveReview, Reason, WeightsError, accuracy, reason, worst_moves,
};
use gridplay::twenty48::{Board, Direction, Game, Rules, SIZES, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use property::for_all;

const WEIGHTS: &[u8] = include_bytes!("../www/advisor.bin");

fn advisors() -> [Advisor; 2] {
    [Advisor::new(), Advisor::with_weights(WEIGHTS).unwrap()]
}

fn board(values: &[u64]) -> Board {
    Board::from_values(values).unwrap()
}

fn new_game(seed: &str, size: usize) -> Game {
    Game::new(Setup::new(seed, Rules::Classic, size).unwrap())
}

/// Boards of every size, from full to roomy, with tiles up to 2^52.
fn boards() -> impl Strategy<Value = Board> {
    let sizes = select(&[3, 4, 4, 4, 4, 5, 6, 7, 8][..]);
    let tops = select(&[4, 7, 11, 17, 52_u8][..]);
    let tenths_empty = select(&[0, 1, 1, 4, 9][..]);
    (sizes, tops, tenths_empty).prop_flat_map(|(size, top, room)| {
        let cell = (0..10, 1..=top).prop_map(move |(draw, exponent)| if draw < room { 0 } else { exponent });
        vec(cell, size * size).prop_map(move |cells| {
            let place = |board: Board, (cell, exponent)| board.with_exponent(cell, exponent);
            cells.into_iter().enumerate().fold(Board::empty(size).unwrap(), place)
        })
    })
}

/// Plays advised moves until the game has this many, or ends.
fn play_until(advisor: &mut Advisor, game: &mut Game, moves: usize) {
    while game.cursor() < moves
        && let Some(direction) = advisor.advise(game.board(), Effort::Fast).best()
    {
        game.play(direction).unwrap();
    }
}

fn top_is_cornered(board: &Board, top: u64) -> bool {
    let size = board.size();
    [0, size - 1, size * size - size, size * size - 1].iter().any(|&cell| board.value(cell) >= top)
}

#[test]
fn advice_covers_just_the_moves_that_change_the_board() {
    for mut advisor in advisors() {
        let mut check = |board: Board| {
            let advice = advisor.advise(&board, Effort::Fast);
            for direction in Direction::ALL {
                assert_eq!(advice.loss(direction).is_some(), board.can_slide(direction), "{board:?}");
                assert!(advice.loss(direction).is_none_or(|loss| (0.0..=1.0).contains(&loss)), "{board:?}");
            }
            assert_eq!(advice.best().is_some(), Direction::ALL.iter().any(|&direction| board.can_slide(direction)));
            assert!(advice.best().is_none_or(|best| advice.loss(best) == Some(0.0)), "{board:?}");
            assert!((0.0..=1.0).contains(&advice.value()), "{board:?}");
        };
        SIZES.for_each(|size| check(Board::empty(size).unwrap()));
        for_all(400, boards(), check);
    }
}

#[test]
fn advice_does_not_depend_on_earlier_questions() {
    for mut advisor in advisors() {
        for_all(1, vec(boards(), 60), |boards| {
            let first: Vec<Advice> = boards.iter().map(|board| advisor.advise(board, Effort::Fast)).collect();
            advisor.advise(new_game("between", 4).board(), Effort::Deep);
            for (board, advice) in boards.iter().zip(first).rev() {
                assert_eq!(advisor.advise(board, Effort::Fast), advice);
                assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&advice).unwrap()), Ok(advice));
            }
        });
    }
}

#[test]
fn certain_loss_is_a_blunder_at_every_effort() {
    // Right leaves one gap, between tiles that no new tile matches. Down lines up two pairs.
    let board = board(&[1024, 512, 256, 128, 32, 64, 128, 16, 8, 32, 16, 8, 64, 8, 4, 0]);
    let fatal = Direction::Right;
    for mut advisor in advisors() {
        for effort in Effort::ALL {
            let advice = advisor.advise(&board, effort);
            assert_eq!((advice.best(), advice.loss(fatal)), (Some(Direction::Down), Some(1.0)));
            assert_eq!(advice.grade(fatal), Grade::Blunder);
        }
        assert_eq!(advisor.review_move(&board, fatal).reason, Some(Reason::RisksLosing { percent: 100 }));
    }
}

#[test]
fn it_builds_in_a_corner_on_every_size() {
    let mut advisor = Advisor::new();
    for size in SIZES {
        let (mut game, mut cornered) = (new_game("corner", size), 0);
        for moves in 61..=100 {
            play_until(&mut advisor, &mut game, moves);
            cornered += usize::from(top_is_cornered(game.board(), game.board().top_tile()));
        }
        assert!(!game.over() && cornered >= 30, "size {size}: {cornered} of 40");
    }
}

#[test]
fn it_merges_tiles_past_32768() {
    let start = board(&[65536, 32768, 16384, 8192, 1024, 1024, 2048, 4096, 2, 4, 0, 0, 0, 0, 0, 2]);
    for mut advisor in advisors() {
        let mut game = Game::new(Setup::from_position("giants", Rules::Classic, start));
        play_until(&mut advisor, &mut game, 100);
        assert_eq!(game.board().top_tile(), 131_072);
    }
}

#[test]
fn it_does_not_leave_its_two_largest_tiles_apart() {
    for mut advisor in advisors() {
        for tile in [2048, 16384] {
            let start = board(&[2, 4, tile, 2, 0, 2, 64, tile, 4, 4, 32, 64, 2, 16, 8, 8]);
            let mut game = Game::new(Setup::from_position("twins", Rules::Classic, start));
            play_until(&mut advisor, &mut game, 100);
            assert_eq!(game.board().top_tile(), 2 * tile);
        }
    }
}

#[test]
fn a_planted_blunder_tops_the_review() {
    for mut advisor in advisors() {
        // The first chance to pull a 512 or more and its neighbours out of their corner
        // when the new tile is likely to land there.
        let mut game = new_game("planted", 4);
        let blunder = loop {
            let next = game.cursor() + 1;
            play_until(&mut advisor, &mut game, next);
            assert_eq!(game.cursor(), next);
            let (board, top) = (*game.board(), game.board().top_tile());
            let uproots = |direction| {
                let mut moved = 0;
                let slide = board.trace_slide(direction, |travel| {
                    moved += if travel.from == travel.to { 0 } else { board.value(travel.from) };
                });
                moved >= top + top / 4 && slide.board.empty_cells().count() <= 2 && !top_is_cornered(&slide.board, top)
            };
            let chance = Direction::ALL.into_iter().find(|&direction| uproots(direction));
            if let Some(direction) = chance.filter(|_| top >= 512 && top_is_cornered(&board, top)) {
                break direction;
            }
        };
        let (planted, tile) = (game.cursor(), game.board().top_tile());
        game.play(blunder);
        play_until(&mut advisor, &mut game, planted + 40);

        let moves: Vec<Direction> = game.moves().iter().collect();
        let review = |(index, played)| {
            game.seek(index);
            advisor.review_move(game.board(), played)
        };
        let reviews: Vec<MoveReview> = moves.into_iter().enumerate().map(review).collect();
        assert_eq!(worst_moves(&reviews, 1), [planted]);
        assert_eq!(reviews[planted].reason, Some(Reason::LeavesCorner { tile }));
        // The network can recover from it, and so may call it only an inaccuracy.
        assert!(reviews[planted].grade >= Grade::Inaccuracy);
        assert!((0..).zip(&reviews).all(|(index, review)| index == planted || review.grade < Grade::Mistake));
        assert!(accuracy(&reviews) > 0.9);
    }
}

#[test]
fn review_copes_with_moves_that_slide_nothing() {
    for mut advisor in advisors() {
        let mut check = |board: Board| {
            for played in Direction::ALL.into_iter().filter(|&direction| !board.can_slide(direction)) {
                let review = advisor.review_move(&board, played);
                assert!((0.0..=1.0).contains(&review.loss), "{board:?}");
                assert!(board.can_slide(review.best) || review.best == played && review.loss == 0.0, "{board:?}");
            }
        };
        check(Board::empty(4).unwrap());
        for_all(40, boards(), check);
        // Standing still fills the last cell with a tile that matches nothing.
        let board = board(&[1024, 512, 256, 128, 8, 16, 32, 64, 64, 128, 8, 16, 256, 32, 16, 0]);
        let review = advisor.review_move(&board, Direction::Left);
        assert_eq!((review.grade, review.reason), (Grade::Blunder, Some(Reason::RisksLosing { percent: 100 })));
    }
}

#[test]
fn summaries_weigh_the_losses() {
    let review =
        |(loss, value)| MoveReview { grade: Grade::from_loss(loss), loss, value, best: Direction::Up, reason: None };
    let reviews = [(0.0, 0.9), (0.02, 0.9), (0.05, 0.9), (1.0, 0.1), (0.5, 0.9), (0.2, 0.9), (0.2, 0.9)].map(review);
    assert_eq!(worst_moves(&reviews, 9), [4, 3, 5, 6, 2]);
    assert_eq!(worst_moves(&reviews, 2), [4, 3]);
    assert_eq!([accuracy(&[]), accuracy(&reviews[..1]), accuracy(&reviews[..2])], [1.0, 1.0, 0.75]);
}

#[test]
fn every_reason_is_true_of_its_board() {
    let mut seen = [0; 6];
    for_all(3_000, boards(), |board| {
        let after = |direction| board.slide(direction).board;
        let room = |direction| after(direction).empty_cells().count();
        let percent_lost = |direction| {
            let over = |board| usize::from(Game::new(Setup::from_position("", Rules::Classic, board)).over());
            let with = |cell, exponent| over(after(direction).with_exponent(cell, exponent));
            let lost: usize = after(direction).empty_cells().map(|cell| 90 * with(cell, 1) + 10 * with(cell, 2)).sum();
            lost / room(direction).max(1)
        };
        let travels = |direction| {
            let mut travels = Vec::new();
            board.trace_slide(direction, |travel| travels.push(travel));
            travels
        };
        let merges = |direction| travels(direction).into_iter().filter(|t| t.merges).map(|t| board.value(t.from)).max();
        for (played, best) in Direction::ALL.into_iter().flat_map(|played| Direction::ALL.map(|best| (played, best))) {
            let reason = reason(&board, played, best);
            let (kind, holds) = match reason {
                Reason::RisksLosing { percent } => {
                    (0, percent_lost(played) == percent.into() && percent_lost(best) < percent.into())
                }
                Reason::LeavesCorner { tile } => {
                    let cornered = [board, after(best), after(played)].map(|board| top_is_cornered(&board, tile));
                    (1, tile == board.top_tile() && cornered == [true, true, false])
                }
                Reason::MissesMerge { tile } => (2, merges(best) == Some(tile) && merges(played) < Some(tile)),
                Reason::ShiftsTile { tile } => {
                    let stays = |cell| travels(best).iter().any(|travel| (travel.from, travel.to) == (cell, cell));
                    (3, travels(played).iter().any(|t| board.value(t.from) == tile && t.from != t.to && stays(t.from)))
                }
                Reason::FewerEmptyCells { played: few, best: more } => {
                    (4, few < more && (room(played), room(best)) == (few.into(), more.into()))
                }
                Reason::WeakerPosition => (5, room(played) >= room(best)),
            };
            assert!(holds, "{reason:?} for {played:?} against {best:?} on {board:?}");
            seen[kind] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn bad_weights_are_refused() {
    let error = |bytes: &[u8]| Advisor::with_weights(bytes).err();
    let flipped = |at: usize| [&WEIGHTS[..at], &[WEIGHTS[at] ^ 2], &WEIGHTS[at + 1..]].concat();
    assert_eq!(error(b""), Some(WeightsError::NotWeights));
    assert_eq!(error(b"<!doctype html>"), Some(WeightsError::NotWeights));
    assert_eq!(error(&[WEIGHTS, &vec![0; 10_000_000]].concat()), Some(WeightsError::NotWeights));
    assert_eq!(error(&[b"GP48\x03", &WEIGHTS[5..]].concat()), Some(WeightsError::Version(3)));
    assert_eq!(error(&[b"GP48\x01", &WEIGHTS[5..]].concat()), Some(WeightsError::Damaged));
    for at in (5..12).chain([WEIGHTS.len() / 2, WEIGHTS.len() - 1]) {
        assert_eq!(error(&flipped(at)), Some(WeightsError::Damaged));
        assert_eq!(error(&WEIGHTS[..at - 1]), Some(WeightsError::Damaged));
    }
}
