//! Trains the advisor's network: `cargo run --release --example train -- SEED MILLIONS_OF_MOVES FILE`.
//!
//! The file is rewritten at each tenth of the way.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, millions, path] = &arguments[..] else { return Err("usage: train SEED MILLIONS_OF_MOVES FILE".into()) };
    let planned = u64::from(millions.parse::<u32>()?) * 1_000_000;
    let mut trainer = gridplay::twenty48::advisor::Trainer::new(seed.parse()?, planned);
    let start = std::time::Instant::now();
    for moves in (1..=10).map(|part| planned / 10 * part) {
        trainer.train_until(moves);
        let (file, length) = (trainer.weights_file(), trainer.mean_game_length(100));
        std::fs::write(path, &file)?;
        println!("{moves} moves, {:.0?}: {} bytes, {length} moves a game with no search", start.elapsed(), file.len());
    }
    Ok(())
}
