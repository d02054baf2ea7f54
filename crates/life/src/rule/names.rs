//! Rules and rule families that people know by name.

/// Well-known two-state rules: a name and its notation.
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
    ("Replicator 2", "B1357/S02468"),
    ("LeapLife", "B2n3/S23-q"),
];

/// Compares names without regard to case, or to the marks that people put between words.
pub fn is_same(name: &str, other: &str) -> bool {
    let key = |name: &str| -> String {
        let is_telling = |mark: &char| !mark.is_ascii_punctuation() && !" ’".contains(*mark);
        // `Life+` is the name of some other rule.
        let ending = name.chars().next_back().filter(|mark| "+-*".contains(*mark));
        name.chars().filter(is_telling).chain(ending).map(|mark| mark.to_ascii_lowercase()).collect()
    };
    key(name) == key(other)
}

/// The notation behind a name.
pub fn resolve(text: &str) -> Option<&'static str> {
    all().find(|(name, _)| is_same(name, text)).map(|(_, notation)| notation)
}

/// Each name with its canonical notation.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let more = include_str!("more-names.txt");
    NAMED_RULES.iter().chain(OTHER_SPELLINGS).copied().chain(more.lines().filter_map(|line| line.rsplit_once(' ')))
}

/// The family of a rule that is not offered, where its form gives that away.
pub fn family_not_offered(text: &str) -> Option<&'static str> {
    let is_margolus = text.strip_prefix(['m', 'M']).is_some_and(|rest| {
        rest.starts_with(|first: char| first.is_ascii_digit() || first == 'S') && rest.contains([',', ';'])
    });
    if ["JvN29", "Nobili32", "Hutton32"].iter().any(|name| is_same(name, text)) {
        Some("JvN")
    } else {
        is_margolus.then_some("Margolus")
    }
}

const MAX_NAME_LENGTH: usize = 120;

pub fn could_name_a_file(name: &str) -> bool {
    let is_allowed = |mark: char| !mark.is_whitespace() && !mark.is_control() && !"/\\:=$!".contains(mark);
    (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(is_allowed)
}

/// Whether this is a well-known name.
pub fn is_name(text: &str) -> bool {
    text.len() <= MAX_NAME_LENGTH && resolve(text).is_some()
}
