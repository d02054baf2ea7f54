//! Shrinks a rule's gates by a random walk. Each step takes one gate, finds the blocks for which it decides the
//! result, and makes it anew from any other signals that agree with it there.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::gates::Operation::{And, AndNot, Or, Xor};
use super::gates::{FIRST_GATE, FIRST_OWN, GATE_COST, Gate, Gates, Signal};
use crate::rule::TruthTable;

/// One step in this many may add a gate, which is how the walk leaves a dead end.
const UPHILL_ODDS: usize = 12;
/// The walk may climb this far above the best cost.
const MAX_CLIMB: u32 = 3 * GATE_COST;

/// `work` is in signals looked at. Returns the cheapest gates seen, with their cost.
pub fn shrink(start: &Gates, mut work: usize, seed: u64) -> (Gates, u32) {
    let (mut gates, mut cost) = start.pruned();
    let mut best = (gates.clone(), cost);
    let mut walk = GateSearch { values: gates.values(), random: SplitMix64::seed_from_u64(seed), others: Vec::new() };
    let mut flipped = Vec::new();
    while work > walk.values.len() && walk.values.len() > FIRST_OWN {
        work -= walk.values.len();
        let signal = FIRST_OWN + walk.below(walk.values.len() - FIRST_OWN);
        let goal = walk.goal_for(&gates, signal, &mut flipped);
        let Some((changed, new_cost)) = walk.remade(&gates, signal, goal).as_ref().map(Gates::pruned) else { continue };
        if new_cost <= cost || (new_cost <= best.1 + MAX_CLIMB && walk.below(UPHILL_ODDS) == 0) {
            let same = gates.list.iter().zip(&changed.list).take_while(|(old, new)| old == new).count();
            (gates, cost) = (changed, new_cost);
            walk.values.truncate(FIRST_GATE + same);
            gates.extend_values(&mut walk.values);
            if cost <= best.1 {
                best = (gates.clone(), cost);
            }
        }
    }
    best
}

/// The blocks for which a signal must be live, and those for which it must be dead.
#[derive(Clone, Copy)]
struct SignalGoal {
    live: TruthTable,
    dead: TruthTable,
}

struct GateSearch {
    values: Vec<TruthTable>,
    random: SplitMix64,
    /// The signals that do not depend on the one in hand, in a random order.
    others: Vec<Signal>,
}

impl GateSearch {
    fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.random.next_u32()) * end as u64) >> 32) as usize
    }

    /// Finds the values that a signal must keep, and fills `others`.
    fn goal_for(&mut self, gates: &Gates, signal: Signal, flipped: &mut Vec<TruthTable>) -> SignalGoal {
        flipped.clone_from(&self.values);
        flipped[signal] = flipped[signal].zip(&flipped[signal], |value, _| !value);
        let mut depends = vec![false; flipped.len()];
        depends[signal] = true;
        for (later, gate) in (signal + 1..).zip(&gates.list[signal + 1 - FIRST_GATE..]) {
            if depends[gate.1] || depends[gate.2] {
                (depends[later], flipped[later]) = (true, gate.apply(flipped));
            }
        }
        self.others.clear();
        for other in (0..depends.len()).filter(|&other| !depends[other]) {
            self.others.push(other);
            let (last, place) = (self.others.len() - 1, self.below(self.others.len()));
            self.others.swap(last, place);
        }
        let deciding = flipped[gates.output].zip(&self.values[gates.output], |a, b| a ^ b);
        let value = &self.values[signal];
        SignalGoal { live: deciding.zip(value, |a, b| a & b), dead: deciding.zip(value, |a, b| a & !b) }
    }

    /// Returns the gates with the signal made anew from no gate, one gate or two.
    fn remade(&mut self, gates: &Gates, signal: Signal, goal: SignalGoal) -> Option<Gates> {
        let old = gates.list[signal - FIRST_GATE];
        let direct = self.gate_for(goal, old).filter(|&Gate(_, a, b)| a == b || self.below(4) > 0);
        let (gate, inner) = match direct {
            Some(gate) => (gate, None),
            None => {
                let (gate, rest) = self.last_gate_for(goal, FIRST_GATE + gates.list.len());
                (gate, Some(self.gate_for(rest, old)?))
            }
        };
        let mut gates = gates.clone();
        gates.list[signal - FIRST_GATE] = gate;
        gates.list.extend(inner);
        Some(gates)
    }

    /// A gate between one of the others and `inner`, and what that must then be.
    fn last_gate_for(&mut self, SignalGoal { live, dead }: SignalGoal, inner: Signal) -> (Gate, SignalGoal) {
        let (first, prefers_xor) = (self.below(self.others.len()), self.below(4) == 0);
        let (within, outside) = (|a, b| a & b, |a: u64, b: u64| a & !b);
        for &other in self.others[first..].iter().filter(|_| !prefers_xor) {
            let value = &self.values[other];
            if live.is_within(value) && dead.meets(value) {
                let dead = dead.zip(value, within);
                return match first % 2 {
                    0 => (Gate(And, other, inner), SignalGoal { live, dead }),
                    _ => (Gate(AndNot, other, inner), SignalGoal { live: dead, dead: live }),
                };
            } else if !live.meets(value) && dead.meets(value) {
                return (Gate(AndNot, inner, other), SignalGoal { live, dead: dead.zip(value, outside) });
            } else if !dead.meets(value) && live.meets(value) {
                return (Gate(Or, other, inner), SignalGoal { live: live.zip(value, outside), dead });
            }
        }
        let swapped = live.zip(&dead, |a, b| a | b).zip(&self.values[self.others[first]], within);
        let [live, dead] = [live, dead].map(|blocks| blocks.zip(&swapped, |a, b| a ^ b));
        (Gate(Xor, self.others[first], inner), SignalGoal { live, dead })
    }

    /// Finds a gate other than `old` that meets the goal. A signal that does so as it is comes as an `And` with itself.
    fn gate_for(&self, SignalGoal { live, dead }: SignalGoal, old: Gate) -> Option<Gate> {
        let is_new = |&Gate(operation, a, b): &Gate| Gate(operation, a, b) != old && Gate(operation, b, a) != old;
        let (mut wide, mut apart, mut narrow) = (Vec::new(), Vec::new(), Vec::new());
        for &other in &self.others {
            let value = &self.values[other];
            match (live.is_within(value), !dead.meets(value)) {
                (true, true) => return Some(Gate(And, other, other)),
                (true, false) => wide.push((other, dead.zip(value, |a, b| a & b))),
                (false, true) => narrow.push((other, live.zip(value, |a, b| a & !b))),
                _ => {}
            }
            if !live.meets(value) {
                apart.push(other);
            }
        }
        for (at, &(a, ref excess)) in wide.iter().enumerate() {
            let by_and = wide[..at].iter().filter(|b| !excess.meets(&b.1)).map(|b| Gate(And, a, b.0));
            let by_and_not = apart.iter().filter(|&&b| excess.is_within(&self.values[b])).map(|&b| Gate(AndNot, a, b));
            if let Some(gate) = by_and.chain(by_and_not).find(is_new) {
                return Some(gate);
            }
        }
        for (at, &(a, ref lack)) in narrow.iter().enumerate() {
            if let Some(gate) = narrow[..at].iter().filter(|b| !lack.meets(&b.1)).map(|b| Gate(Or, a, b.0)).find(is_new)
            {
                return Some(gate);
            }
        }
        self.xor_for(SignalGoal { live, dead }).filter(is_new)
    }

    /// A digest of an exclusive or is that of the digests, so each signal's partner can be looked up.
    fn xor_for(&self, SignalGoal { live, dead }: SignalGoal) -> Option<Gate> {
        let (deciding, wanted) = (live.zip(&dead, |a, b| a | b), live.digest());
        let place = |digest: u64| (digest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize;
        let mut seen = [0u16; 512];
        for &a in &self.others {
            let value = self.values[a].zip(&deciding, |a, b| a & b);
            let (digest, b) = (value.digest(), usize::from(seen[place(value.digest() ^ wanted)]));
            if b > 0 && self.values[b - 1].zip(&deciding, |a, b| a & b).zip(&value, |a, b| a ^ b) == live {
                return Some(Gate(Xor, a, b - 1));
            }
            seen[place(digest)] = a as u16 + 1;
        }
        None
    }
}
