//! The colours and themes that a script can name, as 0xRRGGBB.

/// The themes are in the order of their numbers. Only a theme's colours for live cells and the ground are used.
pub const THEMES: [(&str, [u32; 2]); 20] = [
    ("MONO", [0xffffff, 0x000000]),
    ("BLUES", [0x00ffff, 0x000000]),
    ("FIRE", [0xff9000, 0x000000]),
    ("POISON", [0x00ffa0, 0x000000]),
    ("YELLOW", [0xffff00, 0x002080]),
    ("GRAY", [0xc0c0c0, 0x000000]),
    ("INVERSE", [0x000000, 0xffffff]),
    ("DAY", [0x0000ff, 0xffffff]),
    ("OCCUPIED", [0xf0f0f0, 0x000000]),
    ("RED", [0xff4040, 0x000000]),
    ("LIFEHISTORY", [0x00ff00, 0x000000]),
    ("GENERATIONS", [0xffff00, 0x000000]),
    ("GOLLY", [0xffffff, 0x303030]),
    ("MCELL", [0xffff00, 0x000000]),
    ("CATAGOLUE", [0x000000, 0xc0ffee]),
    ("CATERER", [0xffffff, 0x36393e]),
    ("LIFE32", [0x000080, 0xffffff]),
    ("MARGOLUS", [0xffff00, 0x000000]),
    ("PCA", [0xffffff, 0x000000]),
    ("BOOK", [0x000000, 0xffffff]),
];

const NAMED: [(&str, u32); 10] = [
    ("BLACK", 0x000000),
    ("WHITE", 0xffffff),
    ("RED", 0xff0000),
    ("LIME", 0x00ff00),
    ("GREEN", 0x008000),
    ("BLUE", 0x0000ff),
    ("YELLOW", 0xffff00),
    ("CYAN", 0x00ffff),
    ("MAGENTA", 0xff00ff),
    ("ORANGE", 0xffa500),
];

pub fn theme_named(name: &str) -> Option<[u32; 2]> {
    THEMES.iter().find(|(known, _)| *known == name).map(|&(_, colours)| colours)
}

/// Reads a colour's name, or `#RRGGBB`.
pub fn named(name: &str) -> Option<u32> {
    match name.strip_prefix('#') {
        Some(digits) => u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6),
        None => NAMED.iter().find(|(known, _)| *known == name).map(|&(_, colour)| colour),
    }
}

/// Returns black or white, whichever can be seen against a colour.
pub fn opposite(colour: u32) -> u32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue < 500 { 0xffffff } else { 0x000000 }
}
