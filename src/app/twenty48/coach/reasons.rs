//! The coach's chances, reasons and habits, in words.

use crate::app::twenty48::words::direction;
use crate::app::ui::{Text, percent, text};
use crate::twenty48::advisor::{Fault, FaultKind};
use crate::twenty48::{Board, Direction};

pub fn arrow(direction: Direction) -> char {
    ['←', '→', '↑', '↓'][direction as usize]
}

/// Only what is certain is shown as certain.
pub fn chance(chance: f32) -> String {
    match percent(chance) {
        0 if chance > 0.0 => "<1%".to_owned(),
        100 if chance < 1.0 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// What is wrong with one move, and which is better.
pub fn criticism(board: &Board, played: Direction, better: Direction) -> Text {
    let Fault { kind, tile, counts: [own, other], marks, .. } = Fault::of(board, played, better);
    let half = tile / 2;
    let fault = match kind {
        FaultKind::MissesTarget => text!("misses making {tile}.", "だと{tile}を作りそこねます。"),
        FaultKind::RisksLosing if own == 100 => text!("ends the game.", "だとすぐに詰みます。"),
        FaultKind::RisksLosing => text!("has a {own}% risk of losing at once.", "だと{own}%の確率ですぐに詰みます。"),
        FaultKind::LeavesCorner => text!("pulls the {tile} out of its corner.", "だと{tile}が角から離れます。"),
        FaultKind::RisksCorner => {
            text!(
                "has a {own}% risk of forcing the {tile} out of its corner.",
                "だと{own}%の確率で{tile}を角から動かすしかなくなります。"
            )
        }
        FaultKind::MissesCorner => text!("leaves the {tile} out of the corners.", "だと{tile}が角に入りません。"),
        FaultKind::MissesMerge => text!("misses merging two {tile}s.", "だと{tile}どうしの合体を逃します。"),
        FaultKind::MissesPair => text!("does not line up two {tile}s.", "だと{tile}どうしが並びません。"),
        FaultKind::ShiftsTile if board.values().filter(|&value| value == tile).count() > 1 => {
            let cell = marks[1].trailing_zeros() as usize;
            let (row, column) = (cell / board.size() + 1, cell % board.size() + 1);
            text!("shifts the {tile} in row {row}, column {column}.", "だと{row}行{column}列の{tile}の位置がずれます。")
        }
        FaultKind::ShiftsTile => text!("shifts the {tile} out of place.", "だと{tile}の位置がずれます。"),
        FaultKind::BreaksChain => text!("leaves the {half} apart from the {tile}.", "だと{half}と{tile}が離れます。"),
        FaultKind::BuriesTile if other == 0 && own == 1 => {
            text!("traps a small tile among much larger ones.", "だと小さいタイルが大きいタイルに囲まれます。")
        }
        FaultKind::BuriesTile => {
            text!(
                "traps more small tiles among much larger ones: {own} of them, against {other}.",
                "だと大きいタイルに囲まれるタイルが{other}個ではなく{own}個になります。"
            )
        }
        FaultKind::FewerEmptyCells => {
            text!("leaves fewer cells free: {own}, not {other}.", "だと空きマスが{other}ではなく{own}になります。")
        }
        FaultKind::FewerPairs => {
            text!(
                "lines up fewer pairs to merge: {own}, not {other}.",
                "だと合体できる組が{other}ではなく{own}になります。"
            )
        }
        FaultKind::BreaksOrder => {
            text!(
                "leaves more lines out of order: {own}, not {other}.",
                "だと並びの乱れた列が{other}ではなく{own}になります。"
            )
        }
        FaultKind::MixesSizes => {
            text!(
                "puts small tiles beside much larger ones in {own} places, not {other}.",
                "だと大きさのかけ離れた隣どうしが{other}組ではなく{own}組になります。"
            )
        }
        FaultKind::Other => text!("leads to a weaker position.", "だと形が悪くなります。"),
    };
    direction(played).then(&fault).then(&direction(better)).then(&text!("is better.", "に動かすほうが良い手です。"))
}

/// Returns a habit's name and its cure, or `None` if faults of this kind have nothing in common.
pub fn habit(kind: FaultKind) -> Option<[Text; 2]> {
    Some(match kind {
        FaultKind::Other => return None,
        FaultKind::MissesTarget => [
            text!("Putting off the big merge", "大きな合体を後回しにする"),
            text!("Make the target tile as soon as you can.", "目標のタイルは作れるときにすぐ作りましょう。"),
        ],
        FaultKind::RisksLosing => [
            text!("Risking the end", "詰む危険を冒す"),
            text!(
                "With one cell left, check that a merge will follow.",
                "空きが1マスのときは、次に合体できるか確かめましょう。"
            ),
        ],
        FaultKind::LeavesCorner => [
            text!("Leaving the corner", "角から離れる"),
            text!(
                "Slide away from it only when the largest tile cannot move.",
                "角と逆に動かすのは、最大のタイルが動かないときだけにしましょう。"
            ),
        ],
        FaultKind::RisksCorner => [
            text!("Running out of safe moves", "安全な手がなくなる"),
            text!(
                "Do not pack your tiles into a full block.",
                "タイルをすき間のない長方形に固めないようにしましょう。"
            ),
        ],
        FaultKind::MissesCorner => [
            text!("Staying out of the corner", "角に戻らない"),
            text!(
                "Bring the largest tile into a corner when you can.",
                "最大のタイルは、入れられるときに角へ入れましょう。"
            ),
        ],
        FaultKind::MissesMerge => [
            text!("Missing merges", "合体を逃す"),
            text!("Look for the largest pair first.", "まず一番大きい組を探しましょう。"),
        ],
        FaultKind::MissesPair => [
            text!("Not lining up large pairs", "大きい組を並べない"),
            text!("Look for the move that brings equal tiles together.", "同じ数を隣り合わせる手を探しましょう。"),
        ],
        FaultKind::ShiftsTile => [
            text!("Shifting large tiles", "大きいタイルを動かす"),
            text!("Fill their row before you slide along it.", "その列を埋めてから動かしましょう。"),
        ],
        FaultKind::BreaksChain => [
            text!("Breaking the chain", "つながりを切る"),
            text!(
                "Keep each large tile beside the next smaller one.",
                "大きいタイルは、その半分の数の隣に置きましょう。"
            ),
        ],
        FaultKind::BuriesTile => [
            text!("Burying small tiles", "小さいタイルを埋める"),
            text!(
                "Leave no gap among the large tiles for a 2 to fall into.",
                "大きいタイルの間に2が入るすき間を作らないようにしましょう。"
            ),
        ],
        FaultKind::FewerEmptyCells => [
            text!("Crowding the board", "盤面を狭くする"),
            text!("When room is short, merge what you can.", "空きが少ないときは、できる合体をしましょう。"),
        ],
        FaultKind::FewerPairs => [
            text!("Leaving nothing to merge", "合体できる組を残さない"),
            text!("When room is short, set up the next merge.", "空きが少ないときは、次の合体を用意しましょう。"),
        ],
        FaultKind::BreaksOrder => [
            text!("Leaving lines out of order", "並びを乱す"),
            text!("Keep each row and column in order of size.", "縦も横も大きさの順に並べましょう。"),
        ],
        FaultKind::MixesSizes => [
            text!("Mixing large and small", "大小を入り混ぜる"),
            text!(
                "Keep small tiles together, away from the large ones.",
                "小さいタイルは、大きいタイルから離してまとめましょう。"
            ),
        ],
    })
}
