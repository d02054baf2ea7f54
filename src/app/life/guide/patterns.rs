//! Builds the showpieces' patterns.

use crate::app::life::canvas::Cell;
use crate::life::library::ENTRIES;
use crate::life::{Error, Life, Rect, Rule};

/// Twice the flight's length would do, since the line burns away from both ends.
const LINE_DOUBLINGS: u32 = 42;

/// Returns a pattern's cells, counted from its corner.
pub fn cells_of(pattern: &str) -> Result<Vec<Cell>, Error> {
    let cells = Life::parse(pattern.as_bytes())?.cells()?;
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    Ok(cells.into_iter().map(|(x, y)| ((x - left).into(), (y - top).into())).collect())
}

/// Returns the cells of the library entry that has this English name.
pub fn entry(name: &str) -> Result<Vec<Cell>, Error> {
    cells_of(ENTRIES.iter().find(|entry| entry.names[0] == name).ok_or(Error::NoPattern)?.pattern)
}

pub fn field(rule: &str, cells: &[Cell]) -> Result<Life, Error> {
    let mut life = Life::new(rule.parse()?);
    life.set_cells(cells, true)?;
    Ok(life)
}

/// Fills half of a bounded grid at random.
pub fn soup(rule: &str, seed: u64) -> Result<Life, Error> {
    let mut life = Life::new(rule.parse()?);
    life.fill_random(Rect::ALL, 50, seed)?;
    Ok(life)
}

/// A column of cells, from the origin downwards.
pub fn long_line() -> Result<Life, Error> {
    let mut life = Life::new(Rule::default());
    life.set_cells(&[(0, 0)], true)?;
    for length in (0..LINE_DOUBLINGS).map(|doubling| 1 << doubling) {
        let half = life.copy(Rect::new(0, 0, 1, length))?;
        life.paste(&half, 0, length)?;
    }
    Ok(life)
}

/// Four ships that head upwards, with their noses on one line.
pub fn race() -> Result<Life, Error> {
    let mut cells = Vec::new();
    for (name, left, heads_left) in
        [("Lightweight spaceship", 0, true), ("Weekender", 11, false), ("Loafer", 34, true), ("Copperhead", 50, false)]
    {
        cells.extend(entry(name)?.into_iter().map(|(x, y)| if heads_left { (left + y, x) } else { (left + x, y) }));
    }
    field("B3/S23", &cells)
}

/// Guns A and B fire down to the right. A third fires across both, and gliders that meet destroy each other, so A's
/// get through only while B's keep the third gun's away. An input whose bit is set in `off` fires into an eater.
pub fn and_gate(off: u8) -> Result<Life, Error> {
    /// An eater at this row from a gun's corner, and 14 columns further across, is in its line of fire.
    const AT_THE_MUZZLE: i128 = 14;
    const PAST_THE_CROSSING: i128 = 66;
    let gun = entry("Gosper glider gun")?;
    let eater = entry("Eater 1")?;
    let mut cells = Vec::new();
    for (input, (left, top, heading)) in [(0, 0, 1), (40, 0, 1), (124, 1, -1)].into_iter().enumerate() {
        let is_off = input < 2 && off >> input & 1 == 1;
        let rows = [is_off.then_some(AT_THE_MUZZLE), (input != 1).then_some(PAST_THE_CROSSING)];
        let eaters = rows.into_iter().flatten().flat_map(|row| eater.iter().map(move |(x, y)| (x + row + 14, y + row)));
        cells.extend(gun.iter().copied().chain(eaters).map(|(x, y)| (left + heading * x, top + y)));
    }
    field("B3/S23", &cells)
}
