//! Opening a pattern of any family, with the rule files that it may name.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::sniff::{self, Found};
use super::{
    Note, ReadOptions, apgcode, dblife, decode, life105, life106, macrocell, mcell, plaintext, rle, rule_sections,
    xlife,
};
use crate::life::pace::apart;
use crate::life::{Error, HAS_FAMILIES, Life, Pace, Refusal, Rule, RuleFiles};

/// Enough to end a slice, since a short file can be long to read.
const FILE_WORK: u64 = 1 << 24;

/// How to open a pattern. Start from the default.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The budget and the encodings.
    pub read: ReadOptions,
    /// Those that the pattern may name. One in its own text comes first.
    pub rule_files: RuleFiles,
    /// If not, a History rule is reduced to two states.
    pub keep_history: bool,
}

/// Something that was left out of a pattern that was opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Omission {
    /// One that [`Life::read`] reports too.
    #[error(transparent)]
    Note(#[from] Note),
    /// An RLE goes on after its end.
    #[error("cells after the ! that ends the pattern were left out")]
    AfterEnd,
    /// A macrocell file holds a recording.
    #[error("the file holds a timeline; one frame was opened, and the others were left out")]
    Frames,
}

/// What a text holds.
pub(crate) enum Content<P = Life> {
    Pattern(Box<P>, Vec<Omission>),
    /// No pattern, and these files, which are all sound.
    Rules(RuleFiles),
}

impl Life {
    /// Like [`read`](Self::read), for every rule family.
    ///
    /// ```
    /// use gridplay::life::{Life, OpenOptions, Pace};
    ///
    /// let mut options = OpenOptions::default();
    /// options.rule_files.add(b"@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002")?;
    /// let text = b"x = 1, y = 1, rule = Fade\nA!";
    /// let (mut life, _) = Pace::finish(async |pace| Life::open(text, &options, pace).await)?;
    /// life.step(1_u8)?;
    /// assert_eq!(life.get(0, 0), 2);
    /// # Ok::<(), gridplay::life::Refusal>(())
    /// ```
    pub async fn open(data: &[u8], options: &OpenOptions, pace: &Pace) -> Result<(Self, Vec<Omission>), Refusal> {
        match Content::read(data, options, Rule::default(), pace).await? {
            Content::Pattern(life, omissions) => Ok((*life, omissions)),
            Content::Rules(_) => Err(Error::OtherFile("rule".to_owned()).into()),
        }
    }
}

impl Content {
    /// With the pattern, if there is one, in another form.
    pub fn map<P>(self, change: impl FnOnce(Life) -> P) -> Content<P> {
        match self {
            Self::Pattern(life, omissions) => Content::Pattern(Box::new(change(*life)), omissions),
            Self::Rules(files) => Content::Rules(files),
        }
    }

    /// `rule` is for a pattern that names none.
    pub async fn read(data: &[u8], options: &OpenOptions, rule: Rule, pace: &Pace) -> Result<Self, Refusal> {
        let bytes = decode::unpack(data, pace).await?;
        let whole = decode::to_text(&bytes, options.read.decode_legacy)?;
        let (text, own_files) =
            match memchr::memchr_iter(b'@', whole.as_bytes()).any(|at| whole[at..].starts_with("@RULE")) {
                false => (Cow::Borrowed(&*whole), RuleFiles::default()),
                true if HAS_FAMILIES => apart(rule_sections::split(&whole, pace)).await?,
                true => return Err(Refusal::NeedsFamilies),
            };
        let mut files = RuleFiles::default();
        if HAS_FAMILIES {
            files.extend(&options.rule_files);
            files.extend(&own_files);
        }
        let found = match sniff::find(&text, pace).await {
            Err(Refusal::Error(Error::NoPattern)) if HAS_FAMILIES && own_files.names().next().is_some() => {
                return apart(Self::of_rules(own_files, pace)).await;
            }
            found => found?,
        };
        let mut draft = Draft::new(options, files, rule, pace);
        match found {
            Found::Rle(start) => rle::read(&text, start, &mut draft).await?,
            Found::Macrocell(lines) => macrocell::read(lines, &mut draft).await?,
            Found::Life105(lines) => life105::read(lines, &mut draft).await?,
            Found::Life106(lines) => life106::read(lines, &mut draft).await?,
            Found::Plaintext(lines) => plaintext::read(lines, &mut draft).await?,
            Found::Apgcode(line, at, later) => apgcode::read(&line, at, later, &mut draft)?,
            Found::MCell(lines) if HAS_FAMILIES => apart(mcell::read(lines, &mut draft)).await?,
            Found::Xlife(lines) if HAS_FAMILIES => apart(xlife::read(lines, &mut draft)).await?,
            Found::Dblife(lines) if HAS_FAMILIES => apart(dblife::read(lines, &mut draft)).await?,
            Found::MCell(_) | Found::Xlife(_) | Found::Dblife(_) => return Err(Refusal::NeedsFamilies),
        }
        let (life, omissions) = draft.finish()?;
        Ok(Self::Pattern(Box::new(life), omissions))
    }

    async fn of_rules(files: RuleFiles, pace: &Pace) -> Result<Self, Refusal> {
        for name in files.names() {
            files.rule(name).transpose()?;
            pace.spend(FILE_WORK).await;
        }
        Ok(Self::Rules(files))
    }
}
