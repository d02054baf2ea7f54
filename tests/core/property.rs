//! Runs proptest's strategies on the same cases each time, natively and as wasm.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

/// Checks a property, which fails by panicking, on `cases` values. `GRIDPLAY_CASES=20` runs twenty times as many.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl FnMut(S::Value)) {
    let factor: u32 = std::env::var("GRIDPLAY_CASES").ok().and_then(|factor| factor.parse().ok()).unwrap_or(1);
    let config = Config {
        cases: cases * factor,
        failure_persistence: None,
        // The default is four steps for each case, and a soup needs one for each cell.
        max_shrink_iters: 1_000_000,
        #[cfg(not(target_arch = "wasm32"))]
        max_shrink_time: 60_000,
        ..Config::default()
    };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let property = RefCell::new(property);
    let outcome = runner.run(&strategy, |case| {
        #[cfg(target_arch = "wasm32")]
        let _report = report::on_panic(format!("{case:?}"));
        property.borrow_mut()(case);
        Ok(())
    });
    match outcome {
        Ok(()) => {}
        Err(TestError::Abort(why)) => panic!("the strategy gave up: {why}"),
        Err(TestError::Fail(why, case)) => {
            eprintln!("smallest failing case: {case:?}");
            // Panics are silenced while shrinking, so run it again to show which assertion fails.
            property.borrow_mut()(case);
            panic!("{why}");
        }
    }
}

/// A panic cannot be caught in wasm, so there a failing case is printed as it is, unshrunk.
#[cfg(target_arch = "wasm32")]
mod report {
    use std::cell::Cell;
    use std::sync::Once;

    thread_local!(static CASE: Cell<Option<String>> = const { Cell::new(None) });

    pub struct Report;

    pub fn on_panic(case: String) -> Report {
        static HOOKED: Once = Once::new();
        HOOKED.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if let Some(case) = CASE.take() {
                    wasm_bindgen_test::console_log!("failing case: {case}");
                }
                usual(panic);
            }));
        });
        CASE.set(Some(case));
        Report
    }

    impl Drop for Report {
        fn drop(&mut self) {
            CASE.set(None);
        }
    }
}

/// One to three bytes changed, dropped or repeated, or an end cut off. Made by `any::<Damage>()`.
#[derive(Clone, Debug)]
pub struct Damage(Vec<(u32, Harm)>);

/// Places wrap round, so that the same damage fits bytes of any length.
#[derive(Clone, Copy, Debug)]
enum Harm {
    CutOff,
    Remove,
    Set(u8),
    CopyFrom(u32),
    InsertFrom(u32),
}

impl Damage {
    pub fn apply(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for &(place, harm) in &self.0 {
            let length = bytes.len();
            if length == 0 {
                break;
            }
            let at = place as usize % length;
            match harm {
                Harm::CutOff => bytes.truncate(at),
                Harm::Remove => _ = bytes.remove(at),
                Harm::Set(byte) => bytes[at] = byte,
                Harm::CopyFrom(source) => bytes[at] = bytes[source as usize % length],
                Harm::InsertFrom(source) => bytes.insert(at, bytes[source as usize % length]),
            }
        }
        bytes
    }
}

impl Arbitrary for Damage {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        let harm = prop_oneof![
            Just(Harm::CutOff),
            Just(Harm::Remove),
            any::<u8>().prop_map(Harm::Set),
            any::<u32>().prop_map(Harm::CopyFrom),
            any::<u32>().prop_map(Harm::InsertFrom),
        ];
        vec((any::<u32>(), harm), 1..=3).prop_map(Self).boxed()
    }
}
