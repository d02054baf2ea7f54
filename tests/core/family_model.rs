//! The rule families written plainly, one cell at a time, to hold their engines to.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use gridplay::life::{Life, Rect, Rule, RuleFiles};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::life_model::{Grid, Law, Shape, laws};

pub type States = BTreeMap<(i64, i64), u8>;
/// The state at an offset from a cell.
type Look<'a> = &'a dyn Fn(i64, i64) -> u8;
/// From what a cell sees, and whether its `x + y` is odd.
type Next = Rc<dyn Fn(Look, bool) -> u8>;

#[derive(Clone)]
pub struct Family {
    pub text: String,
    pub file: Option<String>,
    pub states: usize,
    reach: i64,
    next: Next,
}

impl fmt::Debug for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.file.as_ref().unwrap_or(&self.text))
    }
}

fn nearby(text: String, states: usize, next: impl Fn(Look) -> u8 + 'static) -> Family {
    Family { text, file: None, states, reach: 1, next: Rc::new(move |look, _| next(look)) }
}

fn bases() -> impl Strategy<Value = Law> {
    laws().prop_filter("no B0", |law| !law.next[0])
}

fn lives(law: &Law, look: Look, is_live: impl Fn(u8) -> bool) -> bool {
    law.next[(0..9).fold(0, |block, at| block << 1 | usize::from(is_live(look(at % 3 - 1, at / 3 - 1))))]
}

fn beside(law: &Law, look: Look) -> Vec<u8> {
    let is_counted = |&(x, y): &(i64, i64)| match law.text.chars().last().filter(|_| law.text.starts_with('B')) {
        Some('H') => x != -y,
        Some('V') => (x == 0) != (y == 0),
        _ => (x, y) != (0, 0),
    };
    (0..9).map(|at| (at % 3 - 1, at / 3 - 1)).filter(is_counted).map(|(x, y)| look(x, y)).collect()
}

fn aged(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 => lives.into(),
        1 if lives => 1,
        _ if usize::from(state) == states - 1 => 0,
        _ => state + 1,
    }
}

pub fn generations() -> impl Strategy<Value = Family> {
    (bases(), prop_oneof![4 => 3..=9_usize, 1 => 10..=256_usize]).prop_map(|(law, states)| {
        let (lists, suffix) = law.text.split_at(if law.text.starts_with('B') {
            law.text.trim_end_matches(['H', 'V']).len()
        } else {
            law.text.len()
        });
        nearby(format!("{lists}/{states}{suffix}"), states, move |look| {
            aged(look(0, 0), lives(&law, look, |state| state == 1), states)
        })
    })
}

fn marked(law: &Law, look: Look) -> u8 {
    let (state, beside) = (look(0, 0), beside(law, look));
    let (is_live, lives) = (state % 2 == 1, lives(law, look, |state| state % 2 == 1));
    let mut parents: Vec<u8> = beside.iter().copied().filter(|state| state % 2 == 1).collect();
    parents.sort_unstable();
    parents.dedup();
    let is_walled = beside.contains(&6);
    if is_walled && (state == 7 || state == 8 || state >= 13) {
        0
    } else if is_live && lives && !is_walled {
        state
    } else if is_live {
        [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)]
            .into_iter()
            .find(|pair| pair.0 == state)
            .map_or(0, |pair| pair.1)
    } else if lives {
        match (state, &parents[..]) {
            (4, _) => 3,
            (8, _) => 7,
            (6, _) => 6,
            (_, &[only @ 9..=25] | &[3, only @ 13..=25] | &[7, only @ (9 | 11)]) => only,
            (_, [_, ..]) if parents.iter().all(|&parent| parent == 7 || parent >= 13) => 13,
            _ => 1,
        }
    } else {
        let is_beside = |states: &[u8]| beside.iter().any(|state| states.contains(state));
        match state {
            14 => 0,
            16 if !parents.is_empty() || is_beside(&[14]) => 14,
            24 if !parents.is_empty() || is_beside(&[14, 18]) => 18,
            18 if is_beside(&[22]) => 22,
            20 if is_beside(&[18]) => 18,
            22 if is_beside(&[20]) => 20,
            _ => state,
        }
    }
}

fn investigated(law: &Law, look: Look) -> u8 {
    let beside = beside(law, look);
    let is_beside = |states: &[u8]| beside.iter().any(|state| states.contains(state));
    let counting = |more: [u8; 2]| {
        lives(law, look, |state| [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || more.contains(&state))
    };
    let pairs =
        [(6, 7), (10, 11), (12, 13), (19, 20)].into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    match look(0, 0) {
        1 => (!is_beside(&[2, 3, 6, 7, 14, 16]) && counting([18, 20])).into(),
        0 => (is_beside(&[8, 9, 12, 13, 14]) || ((is_beside(&[1]) || !is_beside(&[15, 16])) && counting([17, 19])))
            .into(),
        state => pairs.into_iter().find(|pair| pair.0 == state).map_or(state, |pair| pair.1),
    }
}

pub fn overlays() -> impl Strategy<Value = Family> {
    (bases(), 0..3).prop_map(|(law, kind)| match kind {
        0 => nearby(format!("{}History", law.text), 7, move |look| marked(&law, look)),
        1 => nearby(format!("{}Super", law.text), 26, move |look| marked(&law, look)),
        _ => nearby(format!("{}Investigator", law.text), 21, move |look| investigated(&law, look)),
    })
}

fn weight(letter: char, r: i64, weights: &[i64], (x, y): (i64, i64)) -> i64 {
    if y.abs() > r || (x.abs() > r && letter != 'L') {
        return 0;
    }
    let is_neighbour = match letter {
        'W' => return weights[((y + r) * (2 * r + 1) + x + r) as usize],
        'G' => return (r + 1 - x.abs()) * (r + 1 - y.abs()),
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * r + r,
        '2' => x * x + y * y <= r * r,
        'B' => (x + y) & 1 == 1,
        'D' => (x + y) & 1 == 0,
        '+' => x * y == 0,
        'X' => x * x == y * y,
        '*' => x * y == 0 || x * x == y * y,
        '#' => x * x == 1 || y * y == 1,
        'H' => (x - y).abs() <= r,
        'A' => x * y == 0 || x == y,
        '3' => (x * y == 0 && x + y < 0) || (x == y && x > 0),
        'L' if y >= 0 => x.abs() <= 2 * r - y,
        'L' => x.abs() <= 2 * r + y + 1,
        _ => true,
    };
    (is_neighbour && (x, y) != (0, 0)).into()
}

/// In both notations, with every neighbourhood. The ranges reach each width of count that the engine has but the last.
pub fn larger() -> impl Strategy<Value = Family> {
    larger_among("MMMNC2BD+X*#HA3LGW", prop_oneof![6 => 1..=4_i64, 1 => select(&[8, 17][..])], &[2, 2, 3, 4, 256])
}

pub fn larger_among(
    letters: &str,
    ranges: impl Strategy<Value = i64>,
    states: &'static [usize],
) -> impl Strategy<Value = Family> {
    let letters: Vec<char> = letters.chars().collect();
    let span = || (0.0..0.6_f64, 0.0..0.5_f64);
    let shape = (select(letters), ranges, vec(-7..=7_i64, 81), vec(0..4_i64, 4));
    (shape, select(states), 0..3, span(), span(), weighted(0.15)).prop_map(
        |((letter, r, weights, by_state), states, notation, birth, survival, has_b0)| {
            let r = if letter == 'W' { r.min(4) } else { r };
            let reach = if letter == 'L' { 2 * r } else { r };
            let offsets: Vec<_> = (-r..=r).flat_map(|y| (-reach..=reach).map(move |x| (x, y))).collect();
            let most: i64 = offsets.iter().map(|&offset| weight(letter, r, &weights, offset).max(0)).sum();
            let counts =
                |(from, more): (f64, f64)| [from, (from + more).min(1.0)].map(|share| (share * most as f64) as i64);
            let (mut birth, survival) = (counts(birth).map(|count| count.max(1)), counts(survival));
            if has_b0 && states == 2 {
                birth[0] = 0;
            }
            let weighs_states = letter == 'W' && notation == 2 && states <= 4;
            let state_weight = move |state: u8| {
                if weighs_states { by_state[usize::from(state)] * i64::from(state > 0) } else { i64::from(state == 1) }
            };
            let mut shape = letter.to_string();
            if letter == 'W' {
                let digit = |weight: &i64| format!("{:x}", weight.abs() + 8 * i64::from(*weight < 0));
                shape.extend(weights.iter().take(offsets.len()).map(digit));
            }
            if weighs_states {
                shape +=
                    &format!(",{}", (0..states as u8).map(|state| state_weight(state).to_string()).collect::<String>());
            }
            let ([b, to_b], [s, to_s]) = (birth, survival);
            let text = match notation {
                2 => format!("R{r},C{states},S{s}-{to_s},B{b}-{to_b},N{shape}"),
                middle => format!("R{r},C{states},M{middle},S{s}..{to_s},B{b}..{to_b},N{shape}"),
            };
            let weights: Vec<_> = offsets
                .into_iter()
                .map(|offset| (offset, weight(letter, r, &weights, offset)))
                .filter(|pair| pair.1 != 0)
                .collect();
            let next = move |look: Look, is_odd: bool| {
                let way = if letter == 'L' && is_odd { -1 } else { 1 };
                let state = look(0, 0);
                let sum: i64 = weights.iter().map(|&((x, y), weight)| weight * state_weight(look(x, y * way))).sum();
                let [from, to] = if state == 0 { birth } else { survival };
                aged(
                    state,
                    (from..=to).contains(&(sum + i64::from(notation == 1 && state == 1 && letter != 'W'))),
                    states,
                )
            };
            Family { text, file: None, states, reach, next: Rc::new(next) }
        },
    )
}

const MOORE: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Each order in which a symmetry lets a transition list the neighbours.
fn orders(symmetry: &str, count: usize) -> Vec<Vec<usize>> {
    if symmetry == "permute" {
        let longer = |all: Vec<Vec<usize>>, next: usize| {
            all.iter()
                .flat_map(|order| (0..=next).map(move |at| [&order[..at], &[next], &order[at..]].concat()))
                .collect()
        };
        return (0..count).fold(vec![Vec::new()], longer);
    }
    let turns = symmetry.chars().find_map(|mark| mark.to_digit(10)).unwrap_or(1) as usize;
    let turned = (0..turns).map(|turn| (0..count).map(|at| (at + turn * count / turns) % count).collect::<Vec<_>>());
    let mirrored = |order: &Vec<usize>| {
        if count == 2 { vec![1, 0] } else { order.iter().map(|at| (count - at) % count).collect() }
    };
    turned.flat_map(|order| symmetry.contains("reflect").then(|| mirrored(&order)).into_iter().chain([order])).collect()
}

/// Tables with three variables, which bind when they are used twice.
pub fn tables() -> impl Strategy<Value = Family> {
    let shapes: [(&str, &[usize], &[&str]); 4] = [
        (
            "Moore",
            &[0, 1, 2, 3, 4, 5, 6, 7],
            &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
        ),
        ("vonNeumann", &[0, 2, 4, 6], &["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"]),
        ("hexagonal", &[0, 2, 3, 4, 6, 7], &["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"]),
        ("oneDimensional", &[6, 2], &["none", "permute", "reflect"]),
    ];
    // An entry below 3 is a state, the next three are `a`, `b` and `c`, and the rest stand for any state.
    let entry = prop_oneof![2 => Just(0), 2 => 1..6_usize, 3 => Just(6)];
    (select(shapes.to_vec()), 0..6_usize, vec((vec(entry, 9), 0..6_usize), 1..8)).prop_map(
        |((name, ring, symmetries), choice, lines)| {
            const VARIABLES: [&[u8]; 3] = [&[0, 1], &[2, 1], &[1, 0, 2]];
            let symmetry = symmetries[choice % symmetries.len()];
            let mut file = format!("@RULE Made\n@TABLE\nn_states:3\nneighborhood:{name}\nsymmetries:{symmetry}\n");
            file += "var a={0,1}\nvar b={2,1}\nvar c={1,0,2}\n";
            file.extend((0..9).map(|at| format!("var any{at}={{a,2}}\n")));
            // The first line keeps empty space empty.
            let lines = [(vec![0; 9], 0)].into_iter().chain(lines).map(|(mut entries, result)| {
                entries.truncate(ring.len() + 1);
                let result = if entries.contains(&result) { result } else { result % 3 };
                (entries, result)
            });
            let lines: Vec<(Vec<usize>, usize)> = lines.collect();
            for (entries, result) in &lines {
                let word = |(at, entry): (usize, &usize)| {
                    ["0", "1", "2", "a", "b", "c"].get(*entry).map_or(format!("any{at}"), |word| (*word).to_owned())
                };
                file += &(entries.iter().chain([result]).enumerate().map(word).collect::<Vec<_>>().join(",") + "\n");
            }
            let orders = orders(symmetry, ring.len());
            let next = move |look: Look| {
                let around: Vec<u8> = ring.iter().map(|&at| look(MOORE[at].0, MOORE[at].1)).collect();
                let outcome = |(entries, result): &(Vec<usize>, usize)| {
                    (0..12).find_map(|way: usize| {
                        let values = [0, 1, 2, VARIABLES[0][way % 2], VARIABLES[1][way / 2 % 2], VARIABLES[2][way / 4]];
                        // A variable that is used once is free, so it plays no part in which result comes first.
                        let fits = |entry: usize, state: u8| match entry {
                            3..6 if entries.iter().chain([result]).filter(|&&other| other == entry).count() == 1 => {
                                VARIABLES[entry - 3].contains(&state)
                            }
                            _ => values.get(entry).is_none_or(|&value| value == state),
                        };
                        let in_order = |order: &Vec<usize>| {
                            order.iter().zip(&entries[1..]).all(|(&at, &entry)| fits(entry, around[at]))
                        };
                        (fits(entries[0], look(0, 0)) && orders.iter().any(in_order)).then(|| values[*result])
                    })
                };
                lines.iter().find_map(outcome).unwrap_or(look(0, 0))
            };
            Family { file: Some(file), ..remembering("Made", 3, next) }
        },
    )
}

/// The same for a slow rule, which is asked about each neighbourhood once.
fn remembering(name: &str, states: usize, next: impl Fn(Look) -> u8 + 'static) -> Family {
    let known = std::cell::RefCell::new(BTreeMap::new());
    nearby(name.to_owned(), states, move |look| {
        let around: [u8; 9] = std::array::from_fn(|at| look(at as i64 % 3 - 1, at as i64 / 3 - 1));
        *known.borrow_mut().entry(around).or_insert_with(|| next(look))
    })
}

/// Trees with three nodes at each depth below the root.
pub fn trees() -> impl Strategy<Value = Family> {
    (select(&[4, 8_usize][..]), 2..=5_usize, vec(vec(0..60_usize, 5), 25)).prop_map(|(neighbours, states, choices)| {
        let node = |number: usize| -> Vec<usize> {
            // The first node of each depth leads through zeros to 0.
            let pick = |state: usize, count: usize| {
                if state == 0 && number.is_multiple_of(3) { 0 } else { choices[number][state] % count }
            };
            (0..states)
                .map(|state| if number < 3 { pick(state, states) } else { number / 3 * 3 - 3 + pick(state, 3) })
                .collect()
        };
        let nodes: Vec<_> = (0..=3 * neighbours).map(node).collect();
        let mut file =
            format!("@RULE Grown\n@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}\n", nodes.len());
        for (number, branches) in nodes.iter().enumerate() {
            file += &format!(
                "{} {}\n",
                number / 3 + 1,
                branches.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
            );
        }
        let next = move |look: Look| {
            let order = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
            order[8 - neighbours..].iter().fold(nodes.len() - 1, |node, &(x, y)| nodes[node][usize::from(look(x, y))])
                as u8
        };
        Family { file: Some(file), ..nearby("Grown".to_owned(), states, next) }
    })
}

pub fn nearby_families() -> impl Strategy<Value = Family> {
    prop_oneof![generations(), overlays(), tables(), trees()]
}

/// The grids that Larger than Life has, before they are widened to suit its range.
pub fn plain_grids() -> impl Strategy<Value = Grid> {
    let bounded = (select(&[Shape::Plane, Shape::Torus(0, 0)][..]), 1..=140_i64, 1..=40_i64);
    prop_oneof![Just(Grid::UNBOUNDED), bounded.prop_map(|(shape, width, height)| Grid { shape, width, height })]
}

/// Cells in a square of up to `max_side`, most of them in state 1: near the origin, or in a corner of the grid.
pub fn state_soups(
    families: impl Strategy<Value = Family>,
    grids: impl Strategy<Value = Grid>,
    max_side: i64,
) -> impl Strategy<Value = StateModel> {
    let state = prop_oneof![Just(1), any::<u8>()];
    let squares = (1..=max_side)
        .prop_flat_map(move |side| (Just(side), vec((0..side, 0..side, state.clone()), 0..=(side * side) as usize)));
    (families, grids, squares, [-70..=40_i64, -70..=40_i64], select(&[2, 6, 7, 256, 256][..]), 0..2_u64).prop_map(
        |(family, mut grid, (side, cells), corner, most_states, generation)| {
            if family.text.starts_with('R') && grid.width > 0 {
                let range: i64 = family.text[1..].split(',').next().unwrap().parse().unwrap();
                (grid.width, grid.height) = (grid.width.max(2 * range), grid.height.max(2 * range));
            }
            let start = |extent: i64, offset: i64| match extent {
                0 => offset,
                _ if offset % 2 == 0 => extent - extent / 2 - side,
                _ => -extent / 2,
            };
            let (left, top, states) =
                (start(grid.width, corner[0]), start(grid.height, corner[1]), family.states.min(most_states));
            let cells =
                cells.into_iter().map(|(x, y, state)| ((left + x, top + y), (usize::from(state) % states) as u8));
            let cells = cells.filter(|&(cell, state)| state > 0 && grid.holds(cell)).collect();
            StateModel { family, grid, cells, generation }
        },
    )
}

#[derive(Clone, Debug)]
pub struct StateModel {
    pub family: Family,
    pub grid: Grid,
    /// Those that are not 0; under B0, those that differ from the background.
    pub cells: States,
    pub generation: u64,
}

impl StateModel {
    pub fn to_life(&self, budget: usize) -> Life {
        let mut files = RuleFiles::default();
        self.family.file.iter().for_each(|file| files.add(file.as_bytes()).unwrap());
        let rule = Rule::read(&(self.family.text.clone() + &self.grid.suffix()), &files).unwrap();
        let mut life = Life::with_budget(rule, budget);
        self.cells.iter().for_each(|(&(x, y), &state)| assert!(life.set(x.into(), y.into(), state).unwrap()));
        life.set_generation(self.generation.into());
        life
    }

    fn background(&self, generation: u64) -> u8 {
        let after = |state: u8| (self.family.next)(&|_, _| state, false);
        (after(0) == 1 && (after(1) == 1 || generation % 2 == 1)).into()
    }

    pub fn step(&mut self, generations: u64) {
        let reach = self.family.reach;
        for _ in 0..generations {
            let (before, after) = (self.background(self.generation), self.background(self.generation + 1));
            let range = |side: i64, along: fn(&(i64, i64)) -> i64| match side {
                0 => {
                    self.cells.keys().map(along).min().unwrap_or(0) - reach
                        ..self.cells.keys().map(along).max().unwrap_or(0) + reach + 1
                }
                _ => -(side / 2)..side - side / 2,
            };
            let (columns, rows) = (range(self.grid.width, |cell| cell.0), range(self.grid.height, |cell| cell.1));
            let state = |x, y| self.grid.seen_at((x, y)).and_then(|cell| self.cells.get(&cell)).unwrap_or(&0) ^ before;
            let field: Vec<Vec<u8>> = (rows.start - reach..rows.end + reach)
                .map(|y| (columns.start - reach..columns.end + reach).map(|x| state(x, y)).collect())
                .collect();
            let next = |(x, y): (i64, i64)| {
                let look = |dx: i64, dy: i64| {
                    field[(y + dy + reach - rows.start) as usize][(x + dx + reach - columns.start) as usize]
                };
                ((x, y), (self.family.next)(&look, (x + y) & 1 == 1) ^ after)
            };
            let cells = columns.clone().flat_map(|x| rows.clone().map(move |y| (x, y))).map(next);
            (self.cells, self.generation) = (cells.filter(|cell| cell.1 > 0).collect(), self.generation + 1);
        }
    }

    #[track_caller]
    pub fn assert_matches(&self, life: &Life) {
        assert!(states_of(life) == self.cells, "cells differ: {}, generation {}", life.rule(), self.generation);
        assert_eq!(*life.generation(), self.generation.into());
    }
}

pub fn states_of(life: &Life) -> States {
    let area = life.bounds().map_or(Rect::default(), |bounds| bounds.rect().unwrap());
    let cells = (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x as i64, y as i64)));
    cells.zip(life.region(area).unwrap()).filter(|cell| cell.1 > 0).collect()
}
