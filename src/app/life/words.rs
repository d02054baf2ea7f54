//! Life's errors, in words. An error's English is its own; the Japanese is here.

use super::command::{Command, FieldCommand};
use super::context::Context;
use super::protocol::{Landing, Problem, ResetTo};
use crate::app::ui::text::{Language, Text, grouped, text};
use crate::life::{Cause, Error, Format, Note, Omission, RuleError};

/// Tells the user, with a way past it if there is one.
pub fn report(problem: Problem, context: &mut Context) {
    let words = describe(&problem);
    match problem {
        Problem::WouldCut(edit, ..) => context.warn_and_offer(
            words,
            text!("Cut them off", "切り捨てる"),
            Command::Field(FieldCommand::EditAnyway(edit)),
        ),
        Problem::NoCells(Landing::FieldUnlessEmpty) => {
            context.warn_and_offer(words, text!("Open anyway", "それでも開く"), Command::OpenAnyway)
        }
        Problem::TooWideForGolly | Problem::StatesNotWritten => context.warn_of_loss_and_offer(
            words,
            text!("Download macrocell", "マクロセルで保存"),
            Command::DownloadAs(Format::Macrocell),
        ),
        Problem::WantsRuleFile(_) => context.warn_and_offer(words, text!("Choose…", "選ぶ…"), Command::ChooseFile),
        Problem::Lost(_) | Problem::StatesDropped(_) => context.warn_of_loss(words),
        _ => context.warn(words),
    }
}

pub fn report_reset(place: ResetTo, context: &mut Context) {
    match place {
        ResetTo::Start => {}
        ResetTo::LastEdit => context.offer(
            text!("Back at your last edit.", "最後に編集した状態に戻りました。"),
            text!("As opened", "開いた状態へ"),
            Command::Field(FieldCommand::Reset),
        ),
        ResetTo::Opened => context.offer(
            text!(
                "Back at the pattern as it began, without your later edits.",
                "編集する前の、最初のパターンに戻りました。"
            ),
            text!("Undo", "元に戻す"),
            Command::Field(FieldCommand::Undo),
        ),
    }
}

pub fn describe(problem: &Problem) -> Text {
    match problem {
        Problem::NotOpened(landing, why) => describe(&Problem::Flawed(Some(*landing), error(why))),
        Problem::Flawed(Some(_), why) => text!("Could not open the pattern:", "パターンを開けませんでした：").then(why),
        Problem::Flawed(None, why) => text!("Nothing was changed:", "変更していません：").then(why),
        Problem::WantsRuleFile(words) | Problem::Remark(words) => words.clone(),
        Problem::NoCells(_) => text!(
            "Nothing was changed: the pattern has no live cells. It may be cut off.",
            "変更していません：パターンに生きたセルがありません。途中で切れている可能性があります。"
        ),
        Problem::WouldCut(_, (width, height), count) => {
            let [width, height] = [width, height].map(|&side| if side == 0 { "∞".to_owned() } else { grouped(side) });
            let count = grouped(count);
            text!(
                "Cells that a size of {width}×{height} would cut off: {count}. Change it anyway?",
                "{width}×{height}にすると{count}個のセルが切り捨てられます。変更しますか？"
            )
        }
        Problem::Stopped(why) => {
            text!("Paused at the last good generation:", "最後の正常な世代で停止しました：").then(&error(why))
        }
        Problem::Refused(why) => describe(&Problem::Flawed(None, error(why))),
        Problem::Lost(lost) => text!("Done, but", "実行しましたが、").then(&note(lost)),
        Problem::StatesDropped(count) => {
            let count = grouped(count);
            text!(
                "Cells removed, since this rule lacks their states: {count}.",
                "このルールにない状態のセルを{count}個取り除きました。"
            )
        }
        Problem::TooWideForGolly => text!(
            "Golly cannot open this RLE: it reaches past 2^31 cells.",
            "2^31セルを超えるため、このRLEはGollyでは開けません。"
        ),
        Problem::StatesNotWritten => text!(
            "This format holds only the live cells, and not their states.",
            "この形式には生きたセルだけが入り、状態は入りません。"
        ),
        Problem::HistoryDropped => text!(
            "Older history was dropped to stay within the memory budget.",
            "メモリの上限に収めるため、古い履歴を消去しました。"
        ),
        Problem::NotAGeneration => text!(
            "Write the generation as a whole number, such as 1000, 1e9 or 2^40, up to 2^2000.",
            "世代は1000、1e9、2^40のような整数で入力してください（2^2000まで）。"
        ),
        Problem::BeforeLastEdit(generation) => {
            let generation = grouped(generation);
            text!(
                "The field was opened or edited at generation {generation}. Use Undo to go further back.",
                "盤面は第{generation}世代で開かれたか編集されました。さらに戻るには「元に戻す」を使ってください。"
            )
        }
    }
}

pub fn error(error: &Error) -> Text {
    let japanese = match error {
        Error::Syntax { line, column, cause: why } => &format!("{line}行{column}文字目：{}", cause(why)),
        Error::Rule(why) => &rule(why),
        Error::NoPattern => {
            "パターンが見つかりません。RLE、プレーンテキスト、Life 1.05、Life 1.06、マクロセル、MCell、apgcodeに対応しています"
        }
        Error::OtherFile(kind) => {
            &format!("これは{}ファイルです。パターンのファイルそのものを開いてください", in_japanese(kind))
        }
        Error::Gzip => "gzipデータが壊れているか、途中で切れています",
        Error::InputTooLarge => "展開後の大きさが上限の128 MiBを超えています",
        Error::OutputTooLarge => "この形式では128 MiBを超えます。マクロセル形式が最も小さくなります",
        Error::OutOfMemory => "メモリ不足です。パターンがメモリの上限を超えました",
        Error::TooFar => "遠すぎます。上限は1回に2^2000世代、通算10^699世代、盤面の幅は2^2048セルです",
        Error::TooManyCells(limit) => {
            &format!("セルが多すぎて列挙できません（上限{limit}）。マクロセル形式なら保存できます")
        }
        Error::TooWide => "この形にするにはパターンが大きすぎるか遠すぎます。マクロセル形式なら保存できます",
        Error::FillTooLarge => "埋める範囲が大きすぎます（上限は8192×8192セル）",
        Error::NotSettled => "パターンがまだ安定していません",
    };
    text!("{error}.", "{japanese}。")
}

fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Character(mark) => return format!("想定外の文字「{mark}」があります"),
        Cause::State(mark) => return format!("「{mark}」は2状態のルールにはない状態です"),
        Cause::Rule(why) => return rule(why),
        Cause::UnknownNode(node) => return format!("ノード{node}がこの行より前に定義されていません"),
        Cause::NodeSize(node) => return format!("ノード{node}の大きさがこの正方形に合いません"),
        Cause::SpaceInRun => "個数と記号の間に空白があります",
        Cause::ZeroCount => "個数が0です",
        Cause::DanglingCount => "個数の後に記号がありません。途中で切れている可能性があります",
        Cause::NumberTooLarge => "数が大きすぎます（生きたセルは連続2^25個・合計2^30個、距離は2^62、世代は700桁まで）",
        Cause::Number => "整数が必要です",
        Cause::Depth => "正方形の深さは1から2049までです",
        Cause::LeafSize => "葉が8×8を超えています",
        Cause::Indentation => "行の字下げがそろっていません。死んだセルはピリオドで書いてください",
        Cause::Interrupted => "パターン以外の文の後に、さらにセルが続いています",
        Cause::Header => "ヘッダーが壊れています。RLEでは x = 3, y = 3, rule = B3/S23 を1行に書きます",
        Cause::Start => "パターンの一部かどうか判断できません。パターンは行頭から始めてください",
        Cause::Population => "apgcodeのセル数が合いません。途中で切れている可能性があります",
    }
    .to_owned()
}

fn rule(error: &RuleError) -> String {
    match error {
        RuleError::Unknown(rule) => {
            format!("ルール「{rule}」は不明です。B3/S23の形式、等方ルールの文字、またはMAPで書いてください")
        }
        RuleError::Family { rule, family } => format!("ルール「{rule}」は未対応の種類（{}）です", in_japanese(family)),
        RuleError::Neighbours(rule) => format!("ルール「{rule}」に、その近傍ではありえない数または文字があります"),
        RuleError::Map(rule) => {
            format!("ルール「{rule}」はMAPの後に86文字のbase64が必要です（六角形は22、ノイマン近傍は6）")
        }
        RuleError::Topology(grid) => {
            format!("盤面「:{grid}」は無効です。P80,24、T80,24、T80+2,24、K80*,24、C80,24、S80のように書いてください")
        }
    }
}

/// The engine's names for rules, rule families and kinds of file.
const JAPANESE_NAMES: &[(&str, &str)] = &[
    ("Life", "ライフ"),
    ("HighLife", "ハイライフ"),
    ("Day & Night", "デイ・アンド・ナイト"),
    ("Seeds", "シーズ"),
    ("Life without Death", "死のないライフ"),
    ("Replicator", "レプリケーター"),
    ("Maze", "迷路"),
    ("Mazectric", "メイズトリック"),
    ("Coral", "サンゴ"),
    ("Diamoeba", "ダイアメーバ"),
    ("34 Life", "34ライフ"),
    ("Morley", "モーリー"),
    ("Anneal", "アニール"),
    ("DryLife", "ドライライフ"),
    ("Pedestrian Life", "ペデストリアン・ライフ"),
    ("EightLife", "エイトライフ"),
    ("HoneyLife", "ハニーライフ"),
    ("Long Life", "ロングライフ"),
    ("Gnarl", "ナール"),
    ("AntiLife", "アンチライフ"),
    ("tlife", "ティーライフ"),
    ("Just Friends", "ジャスト・フレンズ"),
    ("Margolus", "マーゴラス近傍"),
    ("JvN", "フォン・ノイマンの自己複製型"),
    ("rich text (RTF)", "リッチテキスト（RTF）"),
];

fn in_japanese(name: &str) -> &str {
    JAPANESE_NAMES.iter().find(|(english, _)| *english == name).map_or(name, |(_, japanese)| japanese)
}

pub fn rule_name(name: &str, language: Language) -> &str {
    if language == Language::Japanese { in_japanese(name) } else { name }
}

pub fn calming() -> Text {
    text!("Slowed down, because the field is flashing.", "画面が点滅しているため、速度を落としました。")
}

/// `None` if there are none.
pub fn omissions(omissions: &[Omission]) -> Option<Text> {
    let all = omissions.iter().map(omission).reduce(|all, one| all.and(&one))?;
    Some(text!("Opened, but:", "開きましたが、").then(&all))
}

fn omission(omission: &Omission) -> Text {
    let japanese = match omission {
        Omission::Note(plain) => return note(plain),
        Omission::AfterEnd => "パターンの終わりの「!」より後のセルを省きました",
        Omission::Frames => "タイムラインのうち1コマだけを開きました",
    };
    text!("{omission}.", "{japanese}。")
}

fn note(note: &Note) -> Text {
    let japanese = match note {
        Note::CutOff(count) => &format!("盤面の外にある{count}個のセルを切り捨てました"),
        Note::Walls => "LifeHistoryの壁（状態6）を取り除いたため、動きが変わることがあります",
        Note::Unfinished => "テキストが途中で終わっているようです。一部が欠けているかもしれません",
        Note::MorePatterns => "複数のパターンがあったため、最初のものを開きました",
        Note::IgnoredRule => "RLEの#R行はルールではないため無視しました。ルールはヘッダーに書いてください",
        Note::LongComments => "1 MiBを超えた分のコメントを省きました",
    };
    text!("{note}.", "{japanese}。")
}

/// What the reader has left out, and then the warning about a script.
pub fn losses(notes: &[Omission], of_script: Option<Text>) -> Option<Text> {
    omissions(notes).into_iter().chain(of_script).reduce(|all, loss| all.then(&loss))
}
