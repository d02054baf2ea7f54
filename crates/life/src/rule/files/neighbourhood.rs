//! A table's neighbourhoods, and their symmetries.

/// Places in a block's reading order, in the order that a transition lists them: round the cell, clockwise.
pub type NeighbourOrder = &'static [usize];

const RINGS: [(&str, NeighbourOrder); 4] = [
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("vonNeumann", &[1, 5, 7, 3]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[3, 5]),
];

pub fn ring(name: &str) -> Option<NeighbourOrder> {
    RINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, ring)| ring)
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableSymmetry {
    /// The neighbours may stand in any order.
    Permute,
    /// Each order is a way to read the neighbours: the place in the block for each entry of a transition.
    Orders(Vec<Vec<usize>>),
}

impl TableSymmetry {
    pub fn read(name: &str, ring: NeighbourOrder) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let unmirrored = name.strip_suffix("reflect_horizontal").or(name.strip_suffix("reflect"));
        let turns = match unmirrored.unwrap_or(&name) {
            "permute" => return Some(Self::Permute),
            "none" => 1,
            // Where there are only two neighbours, a mirror swaps them, as a half turn does.
            "" if unmirrored.is_some() => 1 + usize::from(ring.len() == 2),
            rotation => rotation
                .strip_prefix("rotate")?
                .parse()
                .ok()
                .filter(|&turns| turns > 0 && ring.len().is_multiple_of(turns))?,
        };
        let ways = if unmirrored.is_some() { vec![1, ring.len() - 1] } else { vec![1] };
        let order =
            |start: usize, way: usize| (0..ring.len()).map(|at| ring[(start + way * at) % ring.len()]).collect();
        let starts = (0..ring.len()).step_by(ring.len() / turns);
        Some(Self::Orders(starts.flat_map(|start| ways.iter().map(move |&way| order(start, way))).collect()))
    }
}
