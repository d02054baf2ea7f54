//! Checks the chances of 16384 and 32768 against games: `cargo run --release --example late_odds -- own|snake GAMES SEEDS`.
//!
//! It finds GAMES boards for each fifth of the range, asks the chance of the best move, and has `fast` play each one out.
//! It fails if a fifth is more than 7 points off.

use gridplay::twenty48::advisor::{Advisor, Effort};
use gridplay::twenty48::{Board, Direction, Game, Rules, Setup};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

const USAGE: &str = "usage: late_odds own|snake GAMES SEEDS";
const LIMIT: f64 = 7.0;
/// A board's tiles add up to within one of these of the target. `benches/advisor.mjs` checks those from further off.
const REACHES: [u64; 4] = [768, 768, 768, 3072];
/// The advisor keeps its largest tiles in these cells, the largest first.
const BLOCK: [usize; 5] = [0, 1, 4, 2, 5];
/// People lay their tiles along these paths, the largest first. One is four cells wide, and the other three.
const SNAKES: [[usize; 16]; 2] =
    [[0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12], [0, 1, 2, 6, 5, 4, 8, 9, 10, 11, 7, 3, 15, 14, 13, 12]];

#[derive(Clone, Copy, Default)]
struct Fifth {
    games: usize,
    said: f64,
    made: f64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [shape, games, seeds] = &arguments[..] else { return Err(USAGE.into()) };
    let is_snake = ["own", "snake"].iter().position(|name| name == shape).ok_or(USAGE)? == 1;
    let games: usize = games.parse()?;
    let mut advisor = Advisor::with_weights(&std::fs::read("www/advisor.bin")?)?
        .with_endgames(&std::fs::read("www/endgames.bin")?)?;
    let mut random = SplitMix64::seed_from_u64(crc32fast::hash(seeds.as_bytes()).into());
    let mut fifths = [Fifth::default(); 5];
    while fifths.iter().any(|fifth| fifth.games < games) {
        let Some(start) = late_board(&mut advisor, is_snake, &mut random) else { continue };
        let chances = advisor.chances(&start);
        let fifth = &mut fifths[((5.0 * chances.value()) as usize).min(4)];
        let Some(first) = chances.best.filter(|_| fifth.games < games) else { continue };
        let mut game = game_from(start, &mut random);
        game.play(first);
        while game.board().top_tile() < chances.target
            && let Some(direction) = advisor.advise(game.board(), Effort::Fast).best()
        {
            game.play(direction);
        }
        fifth.games += 1;
        fifth.said += f64::from(chances.value());
        fifth.made += f64::from(game.board().top_tile() >= chances.target);
    }
    println!("fifth    said   came true (95% interval)");
    let mut worst = 0.0_f64;
    for (place, Fifth { games, said, made }) in fifths.into_iter().enumerate() {
        let [said, made] = [said, made].map(|total| 100.0 * total / games as f64);
        let reach = 1.96 * (made * (100.0 - made) / games as f64).sqrt();
        println!("{:2}-{:<3} {said:6.1} {made:6.1} ± {reach:.1}", 20 * place, 20 * place + 20);
        worst = worst.max((said - made).abs());
    }
    if worst <= LIMIT { Ok(()) } else { Err(format!("a fifth is {worst:.1} points off").into()) }
}

fn game_from(board: Board, random: &mut SplitMix64) -> Game {
    Game::new(Setup::from_position(&random.next_u64().to_string(), Rules::Classic, board))
}

/// Plays with no search until the target is near, and then makes a few random moves, since low chances are rare otherwise.
fn late_board(advisor: &mut Advisor, is_snake: bool, random: &mut SplitMix64) -> Option<Board> {
    let top = 13 + (random.next_u32() % 2) as u8;
    let wanted_sum = (2 << top) - 1 - random.next_u64() % REACHES[random.next_u32() as usize % REACHES.len()];
    let mut block = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
    let large_tiles = (10..=top).rev().filter(|exponent| wanted_sum >> exponent & 1 == 1);
    BLOCK.into_iter().zip(large_tiles).for_each(|(cell, tile)| block[cell] = tile);
    let mut game = game_from(Board::from_exponents(&block).ok()?, random);
    while game.board().values().sum::<u64>() < wanted_sum {
        game.play(advisor.fallible_move(game.board(), 0)?);
    }
    if is_snake {
        let mut tiles = game.board().exponents().to_vec();
        tiles.sort_by(|a, b| b.cmp(a));
        let mut cells = [0; 16];
        SNAKES[random.next_u32() as usize % 2].into_iter().zip(tiles).for_each(|(cell, tile)| cells[cell] = tile);
        game = game_from(Board::from_exponents(&cells).ok()?, random);
    }
    for _ in 0..[0, 1, 2, 4, 8, 16][random.next_u32() as usize % 6] {
        game.play(Direction::ALL[random.next_u32() as usize % 4]);
    }
    Some(*game.board()).filter(|board| board.top_tile() == 1 << top)
}
