//! Checks a soup search's plan, and runs its soups.

use std::ops::Range;

use super::words;
use crate::app::life::kept_search::Plan;
use crate::app::life::lab_protocol::{Report, SearchForm};
use crate::app::life::words::error;
use crate::app::ui::text::{Text, text};
use crate::life::{Error, Refusal, Rule, RuleFiles, SearchError, SoupSearch};

const MAX_SEED_CHARACTERS: usize = 100;
const MAX_SOUPS: u64 = 1_000_000_000_000;

/// Keeps what it has learnt of one rule's objects from batch to batch.
#[derive(Default)]
pub struct Searcher(Option<(String, SoupSearch)>);

impl Searcher {
    pub fn run(&mut self, plan: &Plan, soups: Range<u64>) -> Result<Report, Text> {
        let known = self.0.take().filter(|(rule, _)| *rule == plan.rule).map(|(_, search)| search);
        let mut search = known.map_or_else(|| search_under(&rule(&plan.rule)?), Ok)?;
        let haul = search.run(plan.symmetry, &plan.seed, soups);
        self.0 = Some((plan.rule.clone(), search));
        // Writing to a vector cannot fail.
        Ok(Report::Ran(postcard::to_allocvec(&haul).unwrap_or_default().into()))
    }
}

pub fn plan(SearchForm { rule: typed, symmetry, seed, limit }: SearchForm) -> Result<(Plan, Option<u64>), Text> {
    let rule = rule(&typed)?;
    search_under(&rule)?;
    if seed.chars().count() > MAX_SEED_CHARACTERS {
        return Err(refusal(text!(
            "the seed is longer than {MAX_SEED_CHARACTERS} characters.",
            "シードが上限の{MAX_SEED_CHARACTERS}文字を超えています。"
        )));
    }
    let limit = words::number(&limit, 1..=MAX_SOUPS, text!("The number of soups", "スープの数"))?;
    Ok((Plan { rule: rule.to_string(), symmetry, seed }, limit))
}

pub fn rule(text: &str) -> Result<Rule, Text> {
    Rule::read(text, &RuleFiles::default()).map_err(|why| match why {
        Refusal::Error(why) => refusal(error(&why)),
        why => match why.missing_rule() {
            Some(name) => refusal(text!(
                "“{name}” is not a known rule. Write one such as B36/S23.",
                "「{name}」というルールは見つかりません。B36/S23のように書いてください。"
            )),
            None => unsuited(SearchError::Family),
        },
    })
}

fn search_under(rule: &Rule) -> Result<SoupSearch, Text> {
    SoupSearch::new(rule).map_err(unsuited)
}

fn unsuited(why: SearchError) -> Text {
    refusal(match why {
        SearchError::Family => {
            text!("{why}.", "探索できるのは、周囲8セル以内で決まる2状態ルールだけです。")
        }
        SearchError::Bounded => text!("{why}.", "探索は無限の平面でだけ行えます。ルールの盤面指定を外してください。"),
        SearchError::OutOfMemory => error(&Error::OutOfMemory),
    })
}

fn refusal(why: Text) -> Text {
    text!("Could not search:", "探索できません：").then(&why)
}
