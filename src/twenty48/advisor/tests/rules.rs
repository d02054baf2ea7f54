//! The packed rules, which the search and the trainer play by, against the game's.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use super::super::bitboard::{Bitboard, Slides, row_cells};
use super::super::position::Position;
use super::super::train::{Trainer, with_new_tile};
use super::{boards, for_all};
use crate::twenty48::{Board, Direction};

fn unpack(board: Bitboard) -> Board {
    Board::from_exponents(&board.cells()).unwrap()
}

#[test]
fn packed_slides_are_the_games() {
    let slides = Slides::default();
    let every_row = (0..=u16::MAX).filter(|&row| !row_cells(row).contains(&15)).map(|row| unpack(Bitboard(row.into())));
    let check = |board: Board| {
        let slid = slides.all(Bitboard::pack(&board).unwrap()).map(unpack);
        assert_eq!(slid, Direction::ALL.map(|direction| board.slide(direction).board), "{board:?}");
    };
    every_row.for_each(check);
    for_all(20_000, boards(4, 14), check);
}

#[test]
fn relabelling_keeps_order_equality_and_the_smallest_tiles() {
    let mut relabelled = 0;
    for_all(5_000, boards(4, 46), |board| {
        let Some(packed) = Bitboard::pack(&board) else { return };
        let pairs: Vec<(u8, u8)> = board.exponents().iter().copied().zip(packed.cells()).collect();
        for &(old, new) in &pairs {
            assert!(new <= 14 && new.min(3) == old.min(3), "{board:?}");
            assert!(pairs.iter().all(|other| old.cmp(&other.0) == new.cmp(&other.1)), "{board:?}");
        }
        relabelled += usize::from(unpack(packed) != board);
    });
    assert!(relabelled > 2_000);
    assert_eq!(Bitboard(0x12df).relabelled(), Some(Bitboard(0x12de)));
}

#[test]
fn the_trainers_tiles_are_one_4_in_ten_and_fall_evenly() {
    let (board, mut dice) = (Bitboard(0x1203_4560_0789_abc0), SplitMix64::seed_from_u64(1));
    let drawn: Vec<Board> = (0..40_000).map(|_| unpack(with_new_tile(board, &mut dice))).collect();
    let count = |board: Board| drawn.iter().filter(|&&drawn| drawn == board).count();
    let counts: Vec<[usize; 2]> = unpack(board).spawns().map(|boards| boards.map(count)).collect();
    assert_eq!(counts.iter().flatten().sum::<usize>(), drawn.len());
    assert!(counts.iter().all(|[twos, fours]| twos.abs_diff(9_000) < 300 && fours.abs_diff(1_000) < 120), "{counts:?}");
}

#[test]
fn the_trainer_makes_legal_moves_and_stops_only_when_the_game_does() {
    let mut trainer = Trainer::new(1, 0);
    let slides_of = |board: Board| Direction::ALL.map(|direction| board.slide(direction).board);
    let mut endings = 0;
    for_all(5_000, boards(4, 14), |board| {
        if board.empty_cells().count() == 0 {
            return;
        }
        let mut dealt = board.spawns().flatten();
        match trainer.step(Bitboard::pack(&board).unwrap()).map(unpack) {
            Some(next) => assert!(dealt.any(|dealt| dealt != next && slides_of(dealt).contains(&next)), "{board:?}"),
            None => {
                assert!(dealt.any(|dealt| slides_of(dealt) == [dealt; 4]), "{board:?}");
                endings += 1;
            }
        }
    });
    assert!(endings > 10);
}

#[test]
fn training_repeats_and_improves_play() {
    let [mut first, mut second] = [(); 2].map(|()| Trainer::new(7, 200_000));
    let untrained = first.mean_game_length(20);
    first.train_until(100_000);
    first.train_until(200_000);
    second.train_until(200_000);
    assert!(first.mean_game_length(20) > 3 * untrained);
    assert!(first.weights_file() == second.weights_file());
}
