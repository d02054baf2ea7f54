//! What has been asked for and cannot be done yet, for want of the rule families or of a rule file.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::life::kept::{KeptCells, Nature};
use crate::app::life::protocol::{Edit, Landing, Manner};
use crate::app::requests::Numbered;

/// A pattern that has yet to be read.
#[derive(Serialize, Deserialize)]
pub enum Unread {
    Text(ByteBuf, Nature),
    /// With its name.
    Kept(KeptCells, String),
}

#[derive(Serialize, Deserialize)]
pub enum Wish {
    Open(Rc<Unread>, Landing),
    Edit(Edit, Manner),
}

impl Wish {
    pub fn landing(&self) -> Option<Landing> {
        if let Self::Open(_, landing) = self { Some(*landing) } else { None }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Waiting {
    /// In the order asked for. A pattern and its rule file may come together.
    for_families: Vec<Numbered<Wish>>,
    /// The latest, with the rule's name.
    for_file: Option<(String, Numbered<Wish>)>,
}

impl Waiting {
    pub fn wants_families(&self) -> bool {
        !self.for_families.is_empty()
    }

    pub fn await_families(&mut self, wish: Numbered<Wish>) {
        self.for_families.push(wish);
    }

    pub fn take_for_families(&mut self) -> Vec<Numbered<Wish>> {
        std::mem::take(&mut self.for_families)
    }

    pub fn await_file(&mut self, rule: &str, wish: Numbered<Wish>) {
        self.for_file = Some((rule.to_owned(), wish));
    }

    pub fn take_for_file(&mut self, rule: &str) -> Option<Numbered<Wish>> {
        Some(self.for_file.take_if(|(wanted, _)| wanted.eq_ignore_ascii_case(rule))?.1)
    }

    /// Another pattern has opened, so a file that comes now is not for the one before.
    pub fn forget_file(&mut self) {
        self.for_file = None;
    }

    /// Another rule has been chosen since.
    pub fn forget_rule(&mut self) {
        let is_rule = |wish: &Numbered<Wish>| matches!(wish.message, Wish::Edit(Edit::Rule(_), _));
        self.for_families.retain(|wish| !is_rule(wish));
        self.for_file.take_if(|(_, wish)| is_rule(wish));
    }

    /// The first field cannot be done without.
    pub fn cancel(&mut self) {
        self.for_families.retain(|wish| wish.message.landing() == Some(Landing::First));
    }
}
