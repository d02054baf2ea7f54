//! Works out a value for a square from those of its quarters. A tree may be 2048 levels deep, which is more than a
//! browser's stack holds, so this keeps a stack of its own.

use std::hash::Hash;

use super::Full;
use rustc_hash::FxHashMap;

/// What is seen at a first look at a square.
pub enum FoldStep<S, V> {
    /// The square's value is at hand.
    Known(V),
    /// The square is not to be divided, but its value is worth remembering.
    Whole,
    Quarters([S; 4]),
}

/// `close` is called once for each distinct square that is not [`FoldStep::Known`], with its quarters' values if it has
/// any. `done` remembers its results.
pub fn fold<C, S: Copy + Eq + Hash, V: Clone + Default, E: From<Full>>(
    context: &mut C,
    (root, level): (S, u32),
    done: &mut FxHashMap<S, V>,
    mut open: impl FnMut(&mut C, S, u32) -> Result<FoldStep<S, V>, E>,
    mut close: impl FnMut(&mut C, S, u32, [V; 4]) -> Result<V, E>,
) -> Result<V, E> {
    // Most calls end here, before anything is allocated.
    if let FoldStep::Known(value) = open(context, root, level)? {
        return Ok(value);
    }
    // A square whose flag is set has its quarters' values at the end of `values`.
    let (mut pending, mut values) = (vec![(root, level, false)], Vec::<V>::new());
    while let Some((square, level, has_quarters)) = pending.pop() {
        let mut four = <[V; 4]>::default();
        if has_quarters {
            four.iter_mut().rev().for_each(|value| *value = values.pop().unwrap_or_default());
        } else {
            let opened = open(context, square, level)?;
            if let FoldStep::Known(value) = opened {
                values.push(value);
                continue;
            } else if let Some(value) = done.get(&square) {
                values.push(value.clone());
                continue;
            } else if let FoldStep::Quarters(quarters) = opened {
                pending.push((square, level, true));
                pending.extend(quarters.into_iter().rev().map(|quarter| (quarter, level - 1, false)));
                continue;
            }
        }
        let value = close(context, square, level, four)?;
        done.try_reserve(1).or(Err(Full))?;
        done.insert(square, value.clone());
        values.push(value);
    }
    Ok(values.pop().unwrap_or_default())
}

/// A [`fold`] that changes nothing. Like any small allocation, it panics if the system has no memory left.
pub fn measure<S: Copy + Eq + Hash, V: Clone + Default>(
    root: (S, u32),
    done: &mut FxHashMap<S, V>,
    mut open: impl FnMut(S, u32) -> FoldStep<S, V>,
    mut close: impl FnMut(S, u32, [V; 4]) -> V,
) -> V {
    let open = |(): &mut (), square, level| Ok::<_, Full>(open(square, level));
    fold(&mut (), root, done, open, |(), square, level, four| Ok(close(square, level, four))).expect("out of memory")
}
