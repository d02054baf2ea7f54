//! Works out a value for a square from those of its quarters. A tree may be 2048 levels deep, which is more than a
//! browser's stack holds, so this keeps a stack of its own.

use std::hash::Hash;

use super::Full;
use rustc_hash::FxHashMap;

/// What is seen at a first look at a square.
pub enum Opened<S, V> {
    /// Its value is at hand.
    Known(V),
    /// It is not to be divided, but its value is worth remembering.
    Whole,
    Quarters([S; 4]),
}

/// `close` is called once for each distinct square that is not [`Opened::Known`], with its quarters' values if it has
/// any. `done` remembers its results.
pub fn fold<C, S: Copy + Eq + Hash, V: Clone + Default, E: From<Full>>(
    context: &mut C,
    (root, level): (S, u32),
    done: &mut FxHashMap<S, V>,
    mut open: impl FnMut(&mut C, S, u32) -> Result<Opened<S, V>, E>,
    mut close: impl FnMut(&mut C, S, u32, [V; 4]) -> Result<V, E>,
) -> Result<V, E> {
    let (mut pending, mut values) = (Vec::new(), Vec::<V>::new());
    let mut next = Some((root, level, false));
    while let Some((square, level, is_open)) = next {
        let mut four = <[V; 4]>::default();
        let known = if is_open {
            for value in four.iter_mut().rev() {
                *value = values.pop().unwrap_or_default();
            }
            None
        } else {
            match (open(context, square, level)?, || done.get(&square).cloned()) {
                (Opened::Known(value), _) => Some(value),
                (Opened::Whole, recall) => recall(),
                (Opened::Quarters([nw, ne, sw, se]), recall) => {
                    let known = recall();
                    if known.is_none() {
                        let below = level - 1;
                        pending.extend([
                            (square, level, true),
                            (se, below, false),
                            (sw, below, false),
                            (ne, below, false),
                        ]);
                        next = Some((nw, below, false));
                        continue;
                    }
                    known
                }
            }
        };
        let value = match known {
            Some(value) => value,
            None => {
                let value = close(context, square, level, four)?;
                done.try_reserve(1).or(Err(Full))?;
                done.insert(square, value.clone());
                value
            }
        };
        next = pending.pop();
        if next.is_none() {
            return Ok(value);
        }
        values.push(value);
    }
    Ok(V::default())
}

/// The same where nothing is changed. Like any small allocation, it panics if the system has no memory left.
pub fn measure<S: Copy + Eq + Hash, V: Clone + Default>(
    root: (S, u32),
    done: &mut FxHashMap<S, V>,
    mut open: impl FnMut(S, u32) -> Opened<S, V>,
    mut close: impl FnMut(S, u32, [V; 4]) -> V,
) -> V {
    let open = |(): &mut (), square, level| Ok::<_, Full>(open(square, level));
    fold(&mut (), root, done, open, |(), square, level, four| Ok(close(square, level, four))).expect("out of memory")
}
