//! Finds which notation, file or name a rule is. A notation comes first, so no file can change what `B3/S23` means.

use super::extension::RuleExtension;
use super::family::Family;
use super::files::{RuleFile, RuleFiles, WIRE_WORLD};
use super::notation::{self, TwoStateRule};
use super::{Rule, generations, larger, names};
use crate::{Error, RuleError, Topology};

/// The longest rule lists a weight for each cell of a large neighbourhood. Anything longer is refused unread.
const MAX_LENGTH: usize = 1 << 16;

impl Rule {
    /// Reads a rule of any family, which may be the name of one of these files. Unlike [`str::parse`], it keeps a
    /// History rule's states.
    ///
    /// ```
    /// use gridplay_life::{Rule, RuleFiles};
    ///
    /// let rule = Rule::read("B2/S345/C4", &RuleFiles::default())?;
    /// assert_eq!((rule.to_string().as_str(), rule.states()), ("345/2/4", 4));
    /// # Ok::<(), gridplay_life::Error>(())
    /// ```
    pub fn read(text: &str, files: &RuleFiles) -> Result<Self, Error> {
        Ok(Self::read_reducing(text, files, true)?.0)
    }

    /// Reads a rule, and says whether it was a History rule reduced to two states, as one with B0 always is.
    pub(crate) fn read_reducing(text: &str, files: &RuleFiles, keeps_history: bool) -> Result<(Self, bool), Error> {
        if text.len() > MAX_LENGTH {
            return Err(RuleError::Unknown(RuleError::quote(text)).into());
        }
        let (written, suffix) = text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)));
        let squeeze = |text: &str| text.split_whitespace().collect::<String>();
        let (rule, is_reduced) =
            RuleReader { written: written.trim(), files, keeps_history }.read(&squeeze(written))?;
        let topology = suffix.map_or(Ok(Topology::default()), |suffix| Topology::parse(&squeeze(suffix)))?;
        let rule = rule.with_topology(topology);
        rule.check_grid()?;
        Ok((rule, is_reduced))
    }
}

struct RuleReader<'a> {
    /// The rule as the user wrote it, for messages.
    written: &'a str,
    files: &'a RuleFiles,
    keeps_history: bool,
}

impl RuleReader<'_> {
    fn read(&self, text: &str) -> Result<(Rule, bool), Error> {
        let refusal = match self.read_notation(text) {
            Ok(read) => return Ok(read),
            Err(refusal) => refusal,
        };
        let of_file =
            |file: RuleFile| (Rule::of_family(file.name.clone(), file.lattice(), Family::File(file.into())), false);
        if let Some(file) = self.files.compile(self.written) {
            return file.map(of_file);
        }
        if let Some(notation) = names::resolve(text) {
            return self.read_notation(notation);
        }
        if names::is_same(text, "WireWorld") {
            return RuleFile::read("WireWorld", WIRE_WORLD, 1).map(of_file);
        }
        if let Some(family) = names::family_not_offered(text) {
            return Err(RuleError::Family { rule: RuleError::quote(self.written), family: family.to_owned() }.into());
        }
        let looks_named = match &refusal {
            Error::Rule(RuleError::Unknown(_)) => true,
            Error::Rule(RuleError::Map(_)) => !text.starts_with("MAP"),
            // A name such as B3S23-emulated has a word in it, and a slip such as b9s23 has none.
            Error::Rule(RuleError::Neighbours(_)) => {
                text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() > 2)
            }
            _ => false,
        };
        if looks_named && names::could_name_a_file(self.written) {
            return Err(RuleError::NeedsFile(self.written.to_owned()).into());
        }
        Err(refusal)
    }

    fn read_notation(&self, text: &str) -> Result<(Rule, bool), Error> {
        for extension in RuleExtension::ALL {
            let split = text.len().checked_sub(extension.suffix().len()).and_then(|at| text.split_at_checked(at));
            if let Some((base, _)) = split.filter(|(_, suffix)| suffix.eq_ignore_ascii_case(extension.suffix())) {
                let base = if base.is_empty() { "B3/S23" } else { names::resolve(base).unwrap_or(base) };
                return self.overlaid(notation::read(base, self.written)?, extension);
            }
        }
        if larger::is_meant(text) {
            let (name, larger) = larger::read(text, self.written)?;

            return Ok((Rule::of_family(name, larger.lattice, Family::Larger(larger.into())), false));
        }
        let aged = generations::read(text, self.written);
        Ok((aged.unwrap_or_else(|| Ok(notation::read(text, self.written)?.into()))?, false))
    }

    fn overlaid(&self, base: TwoStateRule, extension: RuleExtension) -> Result<(Rule, bool), Error> {
        let has_b0 = base.table.get(0);
        if extension == RuleExtension::History && (has_b0 || !self.keeps_history) {
            return Ok((base.into(), true));
        }

        if has_b0 {
            return Err(RuleError::about(self.written, RuleError::BirthInEmptySpace));
        }
        let name = format!("{}{}", if base.name == "B3/S23" { "Life" } else { &base.name }, extension.suffix());
        Ok((Rule { name, family: Some(Family::Overlaid(extension, base.cells)), ..base.into() }, false))
    }
}
