//! Why a pattern or a rule is refused, with the causes that [`Error`] has no place for.

use super::{Cause, Error, RuleError};

/// Why [`Life::open`](super::Life::open) or [`Rule::read`](super::Rule::read) failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A cause that two-state patterns have too.
    #[error(transparent)]
    Error(#[from] Error),
    /// A rule is at fault.
    #[error("the rule \"{rule}\" {flaw}")]
    #[non_exhaustive]
    Rule {
        /// As it was written.
        rule: String,
        /// What is wrong with it.
        flaw: RuleFlaw,
        /// The line and column, if a pattern names it.
        place: Option<(usize, usize)>,
    },
    /// A rule file is at fault.
    #[error("{name}.rule, line {line}: {flaw}")]
    #[non_exhaustive]
    RuleFile {
        /// What follows its `@RULE`.
        name: String,
        /// Counted from 1, in the text that held the file.
        line: usize,
        /// What is wrong there.
        flaw: FileFlaw,
    },
    /// A pattern's text is at fault.
    #[error("line {line}, column {column}: {flaw}")]
    #[non_exhaustive]
    Pattern {
        /// Counted from 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
        /// What is wrong there.
        flaw: PatternFlaw,
    },
    /// It is still packed after as many unpackings as are allowed.
    #[error("the file is packed with gzip more than the limit of three times")]
    GzipLayers,
    /// It can be read only with the crate's `families` feature.
    #[error("this needs the rule families and older formats, which this build leaves out")]
    NeedsFamilies,
}

/// What is wrong with a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleFlaw {
    /// It is no notation or known name, and could be a file's.
    #[error("is not built in; it needs the file {0}.rule")]
    NeedsFile(String),
    /// The number of states is out of range.
    #[error("must have from 2 to 256 states")]
    States,
    /// The range is.
    #[error("must have a range from 1 to 500")]
    Range,
    /// B0, or its like.
    #[error("gives birth in empty space (B0), which its family does not allow")]
    BirthInEmptySpace,
    /// A Larger than Life rule is on a twisted or shifted grid.
    #[error("is Larger than Life, which runs only unbounded, on a bounded plane or on a plain torus")]
    Grid,
    /// A Larger than Life rule cannot be read.
    #[error("is not written like R5,C0,M1,S34..58,B34..45,NM or R3,C2,S2-8,B4-5,7,NN")]
    Notation,
    /// What follows its `N` cannot.
    #[error("has an unknown neighbourhood, or the wrong number of digits for its range")]
    Neighbourhood,
    /// A Wolfram rule's number is odd or too large.
    #[error("must have an even number from 0 to 254")]
    Wolfram,
}

/// What is wrong at a line of a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileFlaw {
    /// It does not say what it is.
    #[error("a rule file starts with @RULE and the rule's name")]
    NoName,
    /// It has nothing to run.
    #[error("there is no @TABLE or @TREE section")]
    NoRule,
    /// It is past the limit.
    #[error("the file is larger than the limit of 16 MiB")]
    TooLarge,
    /// A text holds too many files.
    #[error("one text may hold up to 64 rule files")]
    TooMany,
    /// This setting is missing.
    #[error("{0} must be given before this")]
    Missing(&'static str),
    /// The number of states is out of range.
    #[error("the number of states must be from 2 to 256, and be given once")]
    States,
    /// The neighbourhood is not one of the format's.
    #[error("the neighbourhood \"{0}\" is not known")]
    Neighbourhood(String),
    /// The symmetry is not one of the neighbourhood's.
    #[error("the symmetry \"{0}\" is not one that this neighbourhood has")]
    Symmetry(String),
    /// A word stands for nothing.
    #[error("\"{0}\" is neither a state of this rule nor a variable")]
    Word(String),
    /// A line has the wrong number of entries.
    #[error("expected {expected} entries, and found {found}")]
    Entries {
        /// How many it needs.
        expected: usize,
        /// How many it has.
        found: usize,
    },
    /// A transition's result could be several states.
    #[error("the result \"{0}\" is a variable that none of the cells binds")]
    Result(String),
    /// A table is past the limit.
    #[error("the table has more than 262,144 transitions, once repeated variables are expanded")]
    Transitions,
    /// A tree is.
    #[error("a tree must have from 1 to 1,048,576 nodes, with at most 8,388,608 branches in all")]
    Nodes,
    /// A node of a tree makes no sense.
    #[error("this node's depth or one of its branches is wrong; a branch leads to an earlier node, one level down")]
    Node,
    /// A tree does not end as it said it would.
    #[error("the tree does not end in its root after num_nodes nodes; it may be cut off")]
    Root,
    /// B0, or its like.
    #[error("empty space must stay empty")]
    BirthInEmptySpace,
}

/// What is wrong at a place in a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternFlaw {
    /// A cell is in a state that its rule lacks.
    #[error("a cell is in state {state}, and the rule has only {states} states")]
    State {
        /// The cell's.
        state: u64,
        /// How many the rule has.
        states: usize,
    },
    /// An Xlife file includes something that it does not hold.
    #[error("\"{0}\" is included, and is not a block of this file")]
    Include(String),
    /// An Xlife block includes itself, or blocks lie too deep.
    #[error("blocks include each other in a circle, or more than 64 deep")]
    Nesting,
    /// An Xlife include does more than move its block.
    #[error("an include that turns, flips or delays its block is not offered")]
    Turned,
    /// An MCell file is of another family.
    #[error("MCell's game \"{0}\" is not offered; Life, Generations and Larger than Life are")]
    Game(String),
}

impl Refusal {
    /// The name of the rule whose file would let the pattern open.
    pub fn missing_rule(&self) -> Option<&str> {
        if let Self::Rule { flaw: RuleFlaw::NeedsFile(name), .. } = self { Some(name) } else { None }
    }

    pub(super) fn of_rule(rule: &str, flaw: RuleFlaw) -> Self {
        Self::Rule { rule: RuleError::quote(rule), flaw, place: None }
    }

    /// The nearest that a [`RuleError`] can say of this rule.
    pub(super) fn into_rule_error(self, rule: &str) -> RuleError {
        match self {
            Self::Error(Error::Rule(error)) => error,
            Self::Rule { rule, flaw: RuleFlaw::Grid, .. } => {
                RuleError::Topology(rule.split_once(':').map_or("", |(_, grid)| grid).to_owned())
            }
            _ => RuleError::Unknown(RuleError::quote(rule)),
        }
    }
}

impl From<RuleError> for Refusal {
    fn from(error: RuleError) -> Self {
        Self::Error(error.into())
    }
}

/// The nearest that an [`Error`] can say.
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Error(error) => error,
            Refusal::Rule { ref rule, place: Some((line, column)), .. } => {
                Self::Syntax { line, column, cause: Cause::Rule(refusal.clone().into_rule_error(rule)) }
            }
            Refusal::Rule { ref rule, .. } | Refusal::RuleFile { name: ref rule, .. } => {
                Self::Rule(refusal.clone().into_rule_error(rule))
            }
            Refusal::Pattern { line, column, flaw } => {
                let cause = match flaw {
                    PatternFlaw::State { .. } => Cause::NumberTooLarge,
                    PatternFlaw::Game(family) => Cause::Rule(RuleError::Family { rule: family.clone(), family }),
                    PatternFlaw::Include(_) | PatternFlaw::Nesting | PatternFlaw::Turned => Cause::Character('#'),
                };
                Self::Syntax { line, column, cause }
            }
            Refusal::GzipLayers => Self::Gzip,
            Refusal::NeedsFamilies => Self::NoPattern,
        }
    }
}
