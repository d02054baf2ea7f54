//! Everything that Life refuses, and why.

use serde::{Deserialize, Serialize};

/// Why a pattern or a rule could not be read, stepped, searched or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// A rule file is at fault.
    #[error("{name}.rule, line {line}: {flaw}")]
    RuleFile {
        /// The name that follows the file's `@RULE`.
        name: String,
        /// The line, counted from 1 in the text that held the file.
        line: usize,
        /// What is wrong there.
        flaw: FileFlaw,
    },
    /// Nothing in the input is a pattern.
    #[error("no pattern found: expected RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell or an apgcode")]
    NoPattern,
    /// The input is a known kind of file that holds no pattern as it stands.
    #[error("this is a {0} file, not a pattern; open the pattern file itself")]
    OtherFile(String),
    /// The gzip data does not unpack.
    #[error("the gzip data is damaged or cut off")]
    Gzip,
    /// The data is still packed after as many unpackings as are allowed.
    #[error("the file is packed with gzip more than the limit of three times")]
    GzipLayers,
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
    /// A soup search was asked for under a rule with more states or a longer range.
    #[error("soups are searched only under two-state rules that look at the eight nearest cells or fewer")]
    SearchFamily,
    /// A soup search was asked for on a bounded grid.
    #[error("soups are searched only on the unbounded plane; leave out the rule's grid")]
    SearchBounded,
}

impl Error {
    /// The name of the rule whose file would let the pattern open, if that is what is missing.
    pub fn missing_rule(&self) -> Option<&str> {
        match self {
            Self::Rule(RuleError::NeedsFile(name))
            | Self::Syntax { cause: Cause::Rule(RuleError::NeedsFile(name)), .. } => Some(name),
            _ => None,
        }
    }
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
    /// A cell is in a state that its rule lacks.
    #[error("a cell is in state {state}, and the rule has only {states} states")]
    MissingState {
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
    /// Not a notation or name that is known, but it could be the name of a rule file.
    #[error("the rule \"{0}\" is not built in; it needs the file {0}.rule")]
    NeedsFile(String),
    /// The number of states is out of range.
    #[error("the rule \"{0}\" must have from 2 to 256 states")]
    States(String),
    /// The range is too small or too large.
    #[error("the rule \"{0}\" must have a range from 1 to 500")]
    Range(String),
    /// The rule gives birth in empty space.
    #[error("the rule \"{0}\" gives birth in empty space (B0), which its family does not allow")]
    BirthInEmptySpace(String),
    /// A Larger than Life rule is on a twisted or shifted grid.
    #[error("the rule \"{0}\" is Larger than Life, which runs only unbounded, on a bounded plane or on a plain torus")]
    Grid(String),
    /// A Larger than Life rule cannot be read.
    #[error("the rule \"{0}\" is not written like R5,C0,M1,S34..58,B34..45,NM or R3,C2,S2-8,B4-5,7,NN")]
    Notation(String),
    /// The neighbourhood after its `N` cannot be read.
    #[error("the rule \"{0}\" has an unknown neighbourhood, or the wrong number of digits for its range")]
    Neighbourhood(String),
    /// A Wolfram rule's number is odd or too large.
    #[error("the rule \"{0}\" must have an even number from 0 to 254")]
    Wolfram(String),
}

/// One of the variants of [`RuleError`] that hold only the rule, before it is given that.
pub(crate) type RuleFlaw = fn(String) -> RuleError;

impl RuleError {
    /// Rules come from outside, so a message quotes only their start.
    pub(crate) fn quote(text: &str) -> String {
        text.chars().take(120).collect()
    }

    /// Makes an error of one of the variants that hold only the rule.
    pub(crate) fn about(rule: &str, variant: RuleFlaw) -> Error {
        variant(Self::quote(rule)).into()
    }
}

/// What is wrong at a line of a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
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
    Missing(String),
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
