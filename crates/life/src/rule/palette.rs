//! The colours and names of a rule's states.

use super::Rule;
use super::colours::{LIVE, StateStyle, channels, grade, spectrum};
use super::extension::RuleExtension;
use super::family::Family;

#[rustfmt::skip]
const MARKINGS: [(u32, &str); 25] = [
    (LIVE, "live"), (0x1f3f9e, "has been live"), (0xffffff, "marked, live"), (0xe0403a, "marked, dead"),
    (0xffe14d, "start"), (0x7b8491, "wall"), (0x7ad7d0, "spark, live"), (0x7a2f52, "spark, dead"),
    (0xd9a3ff, "trail 1, live"), (0x5a2d91, "trail 1, dead"), (0xffb37a, "trail 2, live"), (0x80491c, "trail 2, dead"),
    (0x9be8a8, "no trail, live"), (0xa36a00, ""), (0x66c2ff, "live"), (0x56604a, ""), (0xff8fc7, "live"),
    (0x9c2fb0, ""), (0xc6e34b, "live"), (0x1d7a78, ""), (0x9aa8ff, "live"), (0x3b4a63, ""), (0xffd1d1, "live"),
    (0x6b5a3a, ""), (0x00e5c0, "live"),
];

#[rustfmt::skip]
const INVESTIGATOR: [&str; 20] = [
    "live", "kills, counts as live", "kills", "counts as live", "blocks", "kills, flashing on", "kills, flashing off",
    "gives birth, counts as live", "gives birth", "flashing on", "flashing off", "gives birth, flashing on",
    "gives birth, flashing off", "kills and gives birth", "live beside a live cell", "kills, live beside a live cell",
    "live to dead cells", "live to live cells", "live to dead cells, flashing", "live to live cells, flashing",
];

impl Rule {
    /// Returns the colour and name of each state.
    pub fn palette(&self) -> Vec<StateStyle> {
        let (states, ground) = (self.states(), [StateStyle::default()].into_iter());
        match self.family() {
            Some(Family::File(file)) => file.looks.clone(),
            Some(Family::Overlaid(RuleExtension::Investigator, _)) => {
                let mut looks = spectrum(states);
                looks[1..].iter_mut().zip(INVESTIGATOR).for_each(|(look, name)| look.name = name.to_owned());
                looks
            }
            Some(Family::Overlaid(..)) => ground.chain(MARKINGS.into_iter().map(named)).take(states).collect(),
            _ => {
                let mut looks: Vec<_> = ground.chain([named((LIVE, "live"))]).collect();
                looks.resize(states, named((0, "dying")));
                grade(&mut looks[2..], &[0xffc93c, 0xe0523a, 0x5b2a86].map(channels));
                looks
            }
        }
    }
}

fn named((colour, name): (u32, &str)) -> StateStyle {
    StateStyle { colour: Some(channels(colour)), name: name.to_owned() }
}
