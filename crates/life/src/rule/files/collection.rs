//! The rule files that a pattern may name.

use std::sync::Arc;

use super::RuleFile;
use crate::rule::names::could_name_a_file;
use crate::{Error, RuleError, RuleFileError};

/// The most bytes of one rule file.
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;

/// The contents of `.rule` files, by the names in their `@RULE` lines. A file is checked when it is first named.
#[derive(Clone, Debug, Default)]
pub struct RuleFiles(Vec<RuleFileText>);

#[derive(Clone, Debug)]
struct RuleFileText {
    name: String,
    text: Arc<str>,
    first_line: usize,
}

impl RuleFiles {
    /// Takes a file whose first line is its `@RULE`, in place of any of the same name.
    pub(crate) fn insert(&mut self, text: &str, first_line: usize) -> Result<(), Error> {
        let name = text.lines().next().and_then(|line| line.split_whitespace().nth(1)).unwrap_or("");
        let refusal = |flaw| Error::RuleFile { name: RuleError::quote(name), line: first_line, flaw };
        if !could_name_a_file(name) {
            return Err(refusal(RuleFileError::NoName));
        }
        if text.len() > MAX_RULE_FILE_BYTES {
            return Err(refusal(RuleFileError::TooLarge));
        }
        self.remove(name);
        self.0.push(RuleFileText { name: name.to_owned(), text: text.into(), first_line });
        Ok(())
    }

    /// Takes all of another's files, in place of any of the same names.
    pub fn extend(&mut self, other: &Self) {
        for file in &other.0 {
            self.remove(&file.name);
            self.0.push(file.clone());
        }
    }

    /// Forgets the file of this name.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|file| file.name != name);
    }

    /// Lists the files' names, in the order that the files came.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|file| file.name.as_str())
    }

    /// Lists each file's name and text.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|file| (file.name.as_str(), &*file.text))
    }

    /// Reads the file of this name, or failing that one whose name differs only in case.
    pub(crate) fn compile(&self, name: &str) -> Option<Result<RuleFile, Error>> {
        let exact = self.0.iter().find(|file| file.name == name);
        let RuleFileText { name, text, first_line } =
            exact.or_else(|| self.0.iter().rfind(|file| file.name.eq_ignore_ascii_case(name)))?;
        Some(RuleFile::read(name, text, *first_line))
    }
}
