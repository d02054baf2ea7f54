//! Kernels that are generated for a rule, against the plain model. All other tests run the built-in ones.

use gridplay::life::{DEFAULT_BUDGET, generate_kernels_with, generated_kernels};
use gridplay::linker::generate_kernels;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::family_model::{generations, overlays, state_soups};
use crate::life_engine::{hold_to_model, soup, steps};
use crate::life_model::{Grid, Law, cells_of, grids, laws, soups};
use crate::life_rules::orbit;
use crate::property::for_all;
use crate::{check, family_engines};

/// Returns how many kernels were linked meanwhile.
fn with_generated_kernels(run: impl FnOnce()) -> usize {
    let before = generated_kernels();
    generate_kernels();
    run();
    // SAFETY: there is no linker to vouch for.
    unsafe { generate_kernels_with(None) };
    generated_kernels() - before
}

/// Conway's, with this share of its classes of turned and mirrored blocks changed.
fn isotropic(changed: f64) -> impl Strategy<Value = Law> {
    vec(weighted(changed), 512).prop_map(|flips| {
        let class = |block: usize| {
            let drawing: String = (0..9).map(|at| if (block >> (8 - at)) & 1 == 1 { 'o' } else { '.' }).collect();
            orbit(&drawing).into_iter().min().unwrap()
        };
        Law::map((0..).zip(Law::conway().next).map(|(block, live)| live != flips[class(block)]).collect())
    })
}

#[check]
fn generated_kernels_match_the_model_on_random_rules() {
    let laws = prop_oneof![3 => laws(), 2 => isotropic(0.04), 1 => isotropic(0.2), 1 => isotropic(0.5)];
    let linked = with_generated_kernels(|| {
        for_all(160, (soups(laws, grids(40), 50), steps()), |(model, steps)| hold_to_model(model, &steps));
    });
    // More than are kept, so that places in the function table have been used again.
    assert!(linked > 80, "only {linked} were linked");
}

#[check]
fn generated_kernels_serve_generations_and_history() {
    let models = state_soups(prop_oneof![generations(), overlays()], grids(50), 20);
    let linked = with_generated_kernels(|| for_all(30, (models, steps()), family_engines::hold_to_model));
    assert!(linked > 8, "only {linked} were linked");
}

#[check]
fn a_better_kernel_takes_over_in_the_middle_of_a_run() {
    let rule = "B34-jq5i/S2-k34-ny6c:T1024,1024";
    let [mut plain, mut generated] = [soup(rule, 1024, 1, DEFAULT_BUDGET), soup("B3/S23", 1024, 1, DEFAULT_BUDGET)];
    plain.step(2000_u32).unwrap();
    let linked = with_generated_kernels(|| {
        generated.set_rule(rule.parse().unwrap()).and(generated.step(2000_u32)).unwrap();
    });
    assert!(linked > 1, "only {linked} were linked");
    assert!(cells_of(&mut generated) == cells_of(&mut plain));
}

#[check]
fn a_field_keeps_its_kernel_while_many_other_rules_come_and_go() {
    with_generated_kernels(|| {
        let law = Just(Law::counting(&[3, 7], &[2, 3, 8], ""));
        for_all(1, soups(law, Just(Grid::UNBOUNDED), 50), |mut model| {
            let mut life = model.to_life(DEFAULT_BUDGET);
            for other in 0..40 {
                soup(&format!("B3{}/S{}", 4 + other / 8, other % 8), 8, 1, DEFAULT_BUDGET).step(1_u8).unwrap();
            }
            model.step(20);
            life.step(20_u8).unwrap();
            model.assert_matches(&mut life);
        });
    });
}
