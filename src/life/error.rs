//! Everything that Life refuses, and why.

use serde::{Deserialize, Serialize};

/// Why a pattern could not be read, stepped, listed or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// The text is at fault at a place. Lines and columns count from 1.
    #[error("line {line}, column {column}: {cause}")]
    Syntax {
        /// The line.
        line: usize,
        /// The column, in characters.
        column: usize,
        /// What is wrong there.
        cause: Cause,
    },
    /// A rule given on its own is at fault.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// Nothing in the input is a pattern.
    #[error("no pattern found: expected RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell or an apgcode")]
    NoPattern,
    /// The input is a known kind of file that holds no pattern as it stands.
    #[error("this is a {0} file, not a pattern; open the pattern file itself")]
    OtherFile(String),
    /// The gzip data does not unpack.
    #[error("the gzip data is damaged or cut off")]
    Gzip,
    /// The input is past the size limit.
    #[error("the pattern is larger than the limit of 128 MiB after unpacking")]
    InputTooLarge,
    /// The text would be past the size limit.
    #[error("in this format the pattern would be larger than 128 MiB; macrocell is the most compact")]
    OutputTooLarge,
    /// The memory budget is used up.
    #[error("out of memory: the pattern needs more than the memory budget")]
    OutOfMemory,
    /// The step count, or the pattern's extent, is past what the engine handles.
    #[error("too far: the limit is 2^2000 generations a step, up to generation 10^699, on a field 2^2048 cells wide")]
    TooFar,
    /// There are more cells than can be listed one by one.
    #[error("too many cells to list (the limit is {0}); the macrocell format holds any number")]
    TooManyCells(u64),
    /// The pattern is too spread out for the form asked for.
    #[error("the pattern is too large or too far out for this form; the macrocell format holds any size")]
    TooWide,
    /// A random fill is past its limit.
    #[error("the area is too large to fill (the limit is 8192×8192 cells)")]
    FillTooLarge,
    /// The census needs a pattern that has settled.
    #[error("the pattern has not settled into still lifes, oscillators and spaceships")]
    NotSettled,
}

/// What is wrong at a place in a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Cause {
    /// A character that the format has no use for here.
    #[error("unexpected character {0:?}")]
    Character(char),
    /// `2 o`, which could be one run or two things.
    #[error("a space inside a run")]
    SpaceInRun,
    /// `0o`.
    #[error("a run count of zero")]
    ZeroCount,
    /// A count with nothing after it.
    #[error("a count with no cell after it; the text may be cut off")]
    DanglingCount,
    /// A count or coordinate past the limits.
    #[error(
        "this number is too large (the limits are 2^25 live cells a run, 2^30 in all, 2^62 for distances, and 700 digits for a generation)"
    )]
    NumberTooLarge,
    /// A number is missing or malformed.
    #[error("expected a whole number")]
    Number,
    /// A state that a two-state rule does not have.
    #[error("{0:?} is a cell state that this two-state rule does not have")]
    State(char),
    /// The rule is at fault.
    #[error(transparent)]
    Rule(RuleError),
    /// A macrocell node names one that has not been defined.
    #[error("node {0} is not defined before this line")]
    UnknownNode(u64),
    /// A macrocell node's child is not half its size.
    #[error("node {0} is the wrong size for this square")]
    NodeSize(u64),
    /// A macrocell node's depth is out of range.
    #[error("a square's depth must be from 1 to 2049")]
    Depth,
    /// A macrocell leaf is larger than 8×8.
    #[error("a leaf is larger than 8×8")]
    LeafSize,
    /// Rows are indented unevenly, so their columns are in doubt.
    #[error("rows are indented unevenly; write dead cells as dots")]
    Indentation,
    /// More rows follow something that ended the pattern.
    #[error("more cells follow text that is not part of the pattern")]
    Interrupted,
    /// A line that is nearly a header.
    #[error("this header is damaged; RLE's reads x = 3, y = 3, rule = B3/S23, on a line of its own")]
    Header,
    /// The word before some RLE could be part of it.
    #[error("it is unclear whether this belongs to the pattern; start the pattern on a line of its own")]
    Start,
    /// An apgcode's prefix does not match its cells.
    #[error("the apgcode's population does not match its cells; it may be cut off")]
    Population,
}

/// Why a rule is not accepted. Each holds the text at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum RuleError {
    /// Not a notation or name that is known.
    #[error("the rule \"{0}\" is not known; write it as B3/S23, with isotropic letters, or as MAP")]
    Unknown(String),
    /// A family that is known and not offered.
    #[error("the rule \"{rule}\" belongs to the {family} family, which is not offered")]
    Family {
        /// The rule as written.
        rule: String,
        /// The family's usual name.
        family: String,
    },
    /// A neighbour count or letter that cannot occur.
    #[error("the rule \"{0}\" has a neighbour count or letter that its neighbourhood cannot have")]
    Neighbours(String),
    /// A malformed MAP string.
    #[error("the rule \"{0}\" needs 86 base64 characters after MAP (22 if hexagonal, 6 if von Neumann)")]
    Map(String),
    /// A malformed or impossible grid suffix.
    #[error("the grid \":{0}\" is not valid; write it as P80,24, T80,24, T80+2,24, K80*,24, C80,24 or S80")]
    Topology(String),
}

impl RuleError {
    /// Rules come from outside, so a message quotes only their start.
    pub(crate) fn quote(text: &str) -> String {
        text.chars().take(120).collect()
    }
}
