//! A rule as two-input gates over one cell's 3×3 block.
//!
//! Signals are numbered: the nine cells in reading order, a constant, the [`SHARED`] gates, then the rule's own. A
//! row's gates serve three rows of the result, and those of the lower two rows together serve two.

use crate::rule::TruthTable;

pub type Signal = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// The first input, unless the second.
    AndNot,
}
use Operation::{And, AndNot, Or, Xor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate(pub Operation, pub Signal, pub Signal);

impl Gate {
    #[inline(always)]
    pub fn apply(self, values: &[TruthTable]) -> TruthTable {
        let (a, b) = (&values[self.1], &values[self.2]);
        match self.0 {
            And => a.zip(b, |a, b| a & b),
            Or => a.zip(b, |a, b| a | b),
            Xor => a.zip(b, |a, b| a ^ b),
            AndNot => a.zip(b, |a, b| a & !b),
        }
    }
}

pub const CENTRE: Signal = 4;
pub const ALL_LIVE: Signal = 9;
/// The first signal that is a gate.
pub const FIRST_GATE: Signal = 10;
pub const GATES_IN_A_ROW: usize = 5;
const PAIR: Signal = FIRST_GATE + 3 * GATES_IN_A_ROW;
/// The first of the rule's own gates.
pub const FIRST_OWN: Signal = FIRST_GATE + SHARED.len();

/// The signals of the two digits of a row's sum are `ones` and `twos`.
const fn ones(row: usize) -> Signal {
    FIRST_GATE + row * GATES_IN_A_ROW + 3
}

const fn twos(row: usize) -> Signal {
    ones(row) + 1
}

/// The sum of each row, and then of the lower two in several encodings.
pub const SHARED: [Gate; 27] = {
    let mut gates = [Gate(And, 0, 0); 27];
    let mut row = 0;
    while row < 3 {
        let (west, at) = (3 * row, row * GATES_IN_A_ROW);
        let either = FIRST_GATE + at;
        gates[at] = Gate(Xor, west, west + 2);
        gates[at + 1] = Gate(And, west, west + 2);
        gates[at + 2] = Gate(And, either, west + 1);
        gates[at + 3] = Gate(Xor, either, west + 1);
        gates[at + 4] = Gate(Or, either + 1, either + 2);
        row += 1;
    }
    let (carry, either, both) = (PAIR + 1, PAIR + 2, PAIR + 4);
    gates.split_at_mut(PAIR - FIRST_GATE).1.copy_from_slice(&[
        Gate(Xor, ones(1), ones(2)),
        Gate(And, ones(1), ones(2)),
        Gate(Xor, twos(1), twos(2)),
        Gate(Xor, either, carry),
        Gate(And, twos(1), twos(2)),
        Gate(And, either, carry),
        Gate(Or, both, PAIR + 5),
        Gate(Xor, twos(1), carry),
        Gate(Or, either, PAIR + 7),
        Gate(Or, ones(1), ones(2)),
        Gate(Or, twos(1), twos(2)),
        Gate(And, both, carry),
    ]);
    gates
};

/// What a rule's own gate costs. The unit is a quarter of an instruction.
pub const GATE_COST: u32 = 4;

/// What it costs to use a signal. A row's sum is there anyway; its other signals have to be kept in registers.
fn cost_of(signal: Signal) -> u32 {
    match signal {
        FIRST_OWN.. => GATE_COST,
        PAIR.. => GATE_COST / 2,
        CENTRE => 0,
        _ => u32::from(!(0..3).any(|row| signal == ones(row) || signal == twos(row))),
    }
}

#[derive(Clone)]
pub struct Gates {
    /// The shared ones first. A gate's inputs come before it, except during a change.
    pub list: Vec<Gate>,
    pub output: Signal,
}

impl Gates {
    /// Returns gates that add up the 3×3 block, and the four binary digits of that total, lowest first.
    pub fn with_total() -> (Self, [Signal; 4]) {
        let mut gates = Self { list: SHARED.to_vec(), output: CENTRE };
        let (carry, either) = (gates.add(And, PAIR, ones(0)), gates.add(Xor, PAIR + 3, twos(0)));
        let (both, carried) = (gates.add(And, PAIR + 3, twos(0)), gates.add(And, either, carry));
        let fours = gates.add(Or, both, carried);
        let digits = [(Xor, PAIR, ones(0)), (Xor, either, carry), (Xor, PAIR + 6, fours), (And, PAIR + 6, fours)];
        let total = digits.map(|(operation, a, b)| gates.add(operation, a, b));
        (gates, total)
    }

    pub fn add(&mut self, operation: Operation, a: Signal, b: Signal) -> Signal {
        self.list.push(Gate(operation, a, b));
        FIRST_GATE + self.list.len() - 1
    }

    /// Works out every signal's value for every block.
    pub fn values(&self) -> Vec<TruthTable> {
        let mut values: Vec<_> =
            (0..9).map(|cell| TruthTable::from_fn(|block| (block >> (8 - cell)) & 1 == 1)).collect();
        values.push(TruthTable::from_fn(|_| true));
        self.extend_values(&mut values);
        values
    }

    /// Works out the signals that are not there yet.
    pub fn extend_values(&self, values: &mut Vec<TruthTable>) {
        for gate in &self.list[values.len() - FIRST_GATE..] {
            values.push(gate.apply(values));
        }
    }

    /// Returns the gates in order and without those that nothing needs, and their cost.
    pub fn pruned(&self) -> (Self, u32) {
        let mut new = Self { list: Vec::with_capacity(self.list.len() + 2), output: CENTRE };
        new.list.extend(SHARED);
        let (mut renamed, mut cost) = (vec![Signal::MAX; FIRST_GATE + self.list.len()], 0);
        new.output = self.copy_to(&mut new, self.output, &mut renamed, &mut cost);
        (new, cost)
    }

    /// Copies a signal and all that it needs, and returns its new number.
    fn copy_to(&self, new: &mut Self, signal: Signal, renamed: &mut [Signal], cost: &mut u32) -> Signal {
        if renamed[signal] == Signal::MAX {
            renamed[signal] = signal;
            if signal >= PAIR {
                let Gate(operation, a, b) = self.list[signal - FIRST_GATE];
                // A gate that only passes its input on is left out.
                if operation == And && a == b {
                    renamed[signal] = self.copy_to(new, a, renamed, cost);
                    return renamed[signal];
                }
                let (a, b) = (self.copy_to(new, a, renamed, cost), self.copy_to(new, b, renamed, cost));
                if signal >= FIRST_OWN {
                    renamed[signal] = new.add(operation, a, b);
                }
            }
            *cost += cost_of(signal);
        }
        renamed[signal]
    }
}
