//! Steps a rule by compiling its table to a list of vector selections, which is short for B/S rules.

use super::block::{Block, each_vector};
use super::generated::gates::Operation::{And, AndNot, Or, Xor};
use super::generated::gates::{self, Gates};
use super::lanes::Lanes;
use super::{RowSource, add};
use crate::rule::TruthTable;

// A plane holds one bit for each cell. The first are the inputs; each gate adds one more.
const ALL_DEAD: usize = 0;
const ALL_LIVE: usize = 1;
/// The four binary digits of the 3×3 total, lowest first.
const TOTAL: usize = 2;
/// The nine cells, in reading order.
const CELLS: usize = 6;
const CENTRE: usize = CELLS + 4;
const INPUTS: usize = CELLS + 9;

/// Takes plane `live` where plane `test` is live, and plane `dead` elsewhere.
#[derive(Clone, Copy)]
struct Selection {
    test: usize,
    live: usize,
    dead: usize,
}

#[derive(Clone)]
pub struct CircuitKernel {
    gates: Vec<Selection>,
    output: usize,
    reads_total: bool,
    reads_neighbours: bool,
    planes: Vec<Block>,
}

impl CircuitKernel {
    /// The size depends much on the order in which inputs are tested, so this keeps the best of several.
    pub fn compile(rule: &TruthTable) -> Self {
        let inputs: Vec<TruthTable> = (0..INPUTS).map(input_table).collect();
        let rings =
            [[1, 5, 7, 3, 0, 2, 8, 6], [0, 1, 2, 5, 8, 7, 6, 3], [1, 7, 3, 5, 0, 8, 2, 6], [0, 2, 8, 6, 1, 5, 7, 3]];
        let totals: [&[usize]; 4] = [&[3, 2, 1, 0], &[3, 0, 1, 2], &[0], &[]];
        let mut best: Option<(Vec<Selection>, usize)> = None;
        for (total, ring) in totals.into_iter().flat_map(|total| rings.map(|ring| (total, ring))) {
            for centre_at in [0, total.len(), total.len() + ring.len()] {
                let mut order: Vec<usize> = total.iter().map(|digit| TOTAL + digit).collect();
                order.extend(ring.map(|cell| CELLS + cell));
                order.insert(centre_at, CENTRE);
                let mut synthesis = CircuitBuilder { rule, planes: inputs.clone(), gates: Vec::new() };
                let output = synthesis.plane_for(&inputs[ALL_LIVE], &order);
                if best.as_ref().is_none_or(|(gates, _)| synthesis.gates.len() < gates.len()) {
                    best = Some((synthesis.gates, output));
                }
            }
        }
        let (gates, output) = best.unwrap_or_default();
        let read = || gates.iter().flat_map(|gate| [gate.test, gate.live, gate.dead]).chain([output]);
        let reads_total = read().any(|plane| (TOTAL..CELLS).contains(&plane));
        let reads_neighbours = read().any(|plane| (CELLS..INPUTS).contains(&plane) && plane != CENTRE);
        let mut planes = vec![Block::empty(); INPUTS + gates.len()];
        planes[ALL_LIVE] = Block([Lanes::splat(u32::MAX); 8]);
        Self { gates, output, reads_total, reads_neighbours, planes }
    }

    /// Converts the selections into two-input gates.
    pub fn to_gates(&self) -> Gates {
        let (mut gates, total) = Gates::with_total();
        let mut signals = vec![gates.add(Xor, gates::CENTRE, gates::CENTRE), gates::ALL_LIVE];
        signals.extend(total.into_iter().chain(0..9));
        for gate in &self.gates {
            let (test, live, dead) = (signals[gate.test], signals[gate.live], signals[gate.dead]);
            signals.push(match (gate.live, gate.dead) {
                (ALL_DEAD, _) => gates.add(AndNot, dead, test),
                (ALL_LIVE, _) => gates.add(Or, dead, test),
                (_, ALL_DEAD) => gates.add(And, live, test),
                _ => {
                    let differences = gates.add(Xor, dead, live);
                    let changes = gates.add(And, differences, test);
                    gates.add(Xor, dead, changes)
                }
            });
        }
        Gates { output: signals[self.output], ..gates }
    }

    /// The work of one block.
    pub fn cost(&self) -> u64 {
        40 + 6 * self.gates.len() as u64
    }

    /// The next generation.
    #[inline(always)]
    pub fn step(&mut self, rows: &impl RowSource) -> &Block {
        let inputs = &mut self.planes[..INPUTS];
        let (mut above, mut here) = (rows.row(0), rows.row(1));
        let (mut above_sum, mut here_sum) = (above.sum(), here.sum());
        inputs[CENTRE] = each_vector!(|at| {
            let below = rows.row(at + 2);
            if self.reads_total {
                let below_sum = below.sum();
                let ones = add(above_sum.ones, here_sum.ones, below_sum.ones);
                let twos = add(above_sum.twos, here_sum.twos, below_sum.twos);
                let carry = ones.twos & twos.ones;
                inputs[TOTAL].0[at] = ones.ones;
                inputs[TOTAL + 1].0[at] = ones.twos ^ twos.ones;
                inputs[TOTAL + 2].0[at] = twos.twos ^ carry;
                inputs[TOTAL + 3].0[at] = twos.twos & carry;
                (above_sum, here_sum) = (here_sum, below_sum);
            }
            if self.reads_neighbours {
                for (first, row) in [(CELLS, above), (CELLS + 3, here), (CELLS + 6, below)] {
                    inputs[first].0[at] = row.west;
                    inputs[first + 1].0[at] = row.centre;
                    inputs[first + 2].0[at] = row.east;
                }
            }
            above = std::mem::replace(&mut here, below);
            above.centre
        });
        let _ = (above_sum, here_sum);
        for (index, gate) in self.gates.iter().enumerate() {
            let (known, rest) = self.planes.split_at_mut(INPUTS + index);
            let (test, live, dead) = (&known[gate.test].0, &known[gate.live].0, &known[gate.dead].0);
            rest[0] = each_vector!(|at| dead[at] ^ ((dead[at] ^ live[at]) & test[at]));
        }
        &self.planes[self.output]
    }
}

/// What an input plane holds for each 3×3 block.
fn input_table(plane: usize) -> TruthTable {
    TruthTable::from_fn(|block| match plane {
        ALL_DEAD | ALL_LIVE => plane == ALL_LIVE,
        TOTAL..CELLS => (block.count_ones() >> (plane - TOTAL)) & 1 == 1,
        _ => (block >> (8 - (plane - CELLS))) & 1 == 1,
    })
}

struct CircuitBuilder<'a> {
    rule: &'a TruthTable,
    planes: Vec<TruthTable>,
    gates: Vec<Selection>,
}

impl CircuitBuilder<'_> {
    /// A plane that agrees with the rule on the `relevant` blocks: an existing one where possible.
    fn plane_for(&mut self, relevant: &TruthTable, order: &[usize]) -> usize {
        let agrees = |plane: &TruthTable| plane.zip(self.rule, |a, b| a ^ b).zip(relevant, |a, b| a & b).is_empty();
        if let Some(plane) = self.planes.iter().position(agrees) {
            return plane;
        }
        // The order holds all nine cells, and once they are fixed a constant agrees, so it cannot run out.
        let (test, rest) = (order[0], &order[1..]);
        let when_live = relevant.zip(&self.planes[test], |a, b| a & b);
        let when_dead = relevant.zip(&self.planes[test], |a, b| a & !b);
        if when_live.is_empty() || when_dead.is_empty() {
            return self.plane_for(relevant, rest);
        }
        let (live, dead) = (self.plane_for(&when_live, rest), self.plane_for(&when_dead, rest));
        let differences = self.planes[live].zip(&self.planes[dead], |a, b| a ^ b).zip(&self.planes[test], |a, b| a & b);
        self.planes.push(self.planes[dead].zip(&differences, |a, b| a ^ b));
        self.gates.push(Selection { test, live, dead });
        self.planes.len() - 1
    }
}
