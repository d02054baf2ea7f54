//! Plays the benchmark's games natively: `cargo run --release --example play -- heuristic|trained EFFORT FIRST LAST [SIZE]`.
//!
//! Games are numbered from 1. Prints a line for each, for `benches/advisor.mjs --replay`: the initial of each move.

use gridplay::twenty48::advisor::{Advisor, Effort};
use gridplay::twenty48::{Game, Rules, Setup};

const USAGE: &str = "usage: play heuristic|trained fast|normal|deep FIRST_GAME LAST_GAME [SIZE]";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [evaluator, effort, first, last, size @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let size = match size {
        [] => 4,
        [size] => size.parse()?,
        _ => return Err(USAGE.into()),
    };
    let mut advisor = match evaluator.as_str() {
        "heuristic" => Advisor::new(),
        "trained" => Advisor::with_weights(&std::fs::read("www/advisor.bin")?)?,
        _ => return Err(USAGE.into()),
    };
    let effort = Effort::from_name(effort).ok_or(USAGE)?;
    for number in first.parse::<u32>()?..=last.parse()? {
        let mut game = Game::new(Setup::new(&format!("bench-{}-{number}", effort.name()), Rules::Classic, size)?);
        while let Some(direction) = advisor.advise(game.board(), effort).best() {
            game.play(direction);
        }
        println!("{}", game.moves().iter().map(|direction| &direction.name()[..1]).collect::<String>());
    }
    Ok(())
}
