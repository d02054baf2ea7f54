//! Rules and rule families that people know by name.

/// Well-known rules: a name and its notation.
pub const NAMED_RULES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
    ("Long Life", "B345/S5"),
    ("Gnarl", "B1/S1"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

const OTHER_SPELLINGS: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
];

/// Compares names without regard to case, spaces or punctuation.
fn key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The notation behind a name, or the text itself.
pub fn resolve(text: &str) -> &str {
    let wanted = key(text);
    NAMED_RULES.iter().chain(OTHER_SPELLINGS).find(|(name, _)| key(name) == wanted).map_or(text, |named| named.1)
}

/// The family of a rule that is not offered, where its form gives that away.
pub fn family(text: &str) -> Option<&'static str> {
    let (name, text) = (key(text), text.to_ascii_lowercase());
    let numbered = |letter: char| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let counted = text.starts_with(|first: char| first == '/' || first.is_numeric()) || numbered('b') || numbered('s');
    let table_rules = ["wireworld", "jvn", "nobili", "hutton", "langton", "codd", "devore", "banks", "byl", "evoloop"];
    Some(if ["briansbrain", "starwars"].contains(&name.as_str()) || numbered('g') {
        "multi-state Generations"
    } else if numbered('r') && text.contains(',') {
        "Larger than Life"
    } else if numbered('w') {
        "one-dimensional Wolfram"
    } else if numbered('m') {
        "Margolus"
    } else if name.ends_with("super") || name.ends_with("investigator") {
        "multi-state Super"
    } else if table_rules.iter().any(|known| name.starts_with(known)) {
        "multi-state rule-table"
    } else if (counted || text.starts_with("b/")) && text.matches('/').count() == 2 {
        "multi-state Generations"
    } else if counted && text.ends_with('h') && text.contains(['o', 'm', 'p']) {
        "isotropic hexagonal"
    } else {
        return None;
    })
}
