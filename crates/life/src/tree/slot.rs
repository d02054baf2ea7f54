//! What a slot of the store holds, and how its contents hash to a place in the store's table.

use crate::Error;

/// A slot's number.
pub type Id = u32;

/// The empty square, at every level. Its slot is all zeros, so it reads as an empty leaf and as four empty children.
pub const EMPTY: Id = 0;

/// Sixteen rows from the top, with the leftmost cell in the lowest bit.
pub type Leaf = [u16; 16];

/// The memory budget has no room for another square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full;

impl From<Full> for Error {
    fn from(_: Full) -> Self {
        Self::OutOfMemory
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlotKind {
    Free,
    Node,
    Leaf,
}

/// A table entry is an id with a few bits of the hash above it, which spare most visits to the wrong slot.
pub const ID_MASK: u32 = (1 << 26) - 1;
const LEAF_TAG: u32 = 1 << 31;

/// Where in the table to start looking, and the tag to look for.
pub type HashProbe = (usize, u32);

/// The hash multiplies by these. They are odd, so a product loses no bit of its input.
const ODD: [u64; 4] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xff51_afd7_ed55_8ccd];

#[inline(always)]
pub(super) fn probe_for(words: &[u32; 8], kind: SlotKind) -> HashProbe {
    let pairs: [u64; 4] = bytemuck::cast(*words);
    // A product's low bits ignore the input's high bits, so each term's high bits go to a different place.
    let term = |pair: usize| pairs[pair].wrapping_mul(ODD[pair]).rotate_left(16 * pair as u32);
    let (sum, kind_tag) = match kind {
        SlotKind::Leaf => (term(0) ^ term(1) ^ term(2) ^ term(3), LEAF_TAG),
        _ => (term(0) ^ term(1), 0),
    };
    // Without this mixing, evenly spaced ids would crowd together in the table.
    let hash = (sum ^ sum >> 32).wrapping_mul(ODD[0]);
    ((hash >> 32) as usize, ((hash >> 59) as u32) << ID_MASK.count_ones() | kind_tag)
}

/// The slot of a node that remembers nothing yet.
#[inline(always)]
pub(super) fn new_node([nw, ne, sw, se]: [Id; 4]) -> [u32; 8] {
    [nw, ne, sw, se, 0, 0, 0, 0]
}
