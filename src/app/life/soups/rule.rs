//! Checks the rule of a search. This runs in a worker.

use crate::app::life::problems::errors;
use crate::app::ui::text::{Text, text};
use crate::life::{Rule, RuleFiles, SoupSearch};

pub fn read_rule(text: &str) -> Result<Rule, Text> {
    Rule::read(text, &RuleFiles::default()).map_err(|why| match why.missing_rule() {
        Some(name) => refusal(text!(
            "“{name}” is not a known rule. Write one such as B36/S23.",
            "「{name}」というルールは見つかりません。B36/S23のように書いてください。"
        )),
        None => refusal(errors::error(&why)),
    })
}

pub fn search_under(rule: &Rule) -> Result<SoupSearch, Text> {
    SoupSearch::new(rule).map_err(|why| refusal(errors::error(&why)))
}

pub fn refusal(why: Text) -> Text {
    text!("Could not search:", "探索できません：").then(&why)
}
