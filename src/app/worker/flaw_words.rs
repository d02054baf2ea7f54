//! The words for refusals that are rare, or that only the rule families have. They are here, so that the page need not download them.

use crate::app::life::protocol::{Landing, Problem};
use crate::app::ui::text::{Text, text};
use crate::life::{FileFlaw, HAS_FAMILIES, PatternFlaw, Refusal, RuleFlaw};

/// Of a pattern that was to land so, or with `None` of an edit.
pub fn problem(refusal: Refusal, landing: Option<Landing>) -> Problem {
    let why = match (refusal, landing) {
        (Refusal::Error(error), Some(landing)) => return Problem::NotOpened(landing, error),
        (Refusal::Error(error), None) => return Problem::Refused(error),
        (refusal @ Refusal::GzipLayers, _) => text!("{refusal}.", "gzipの多重圧縮が上限の3回を超えています。"),
        (refusal, _) if HAS_FAMILIES && landing != Some(Landing::First) && wants_file(&refusal) => {
            return Problem::WantsRuleFile(
                text!("Nothing was changed:", "変更していません：").then(&explain(&refusal)),
            );
        }
        (refusal, _) if HAS_FAMILIES => explain(&refusal),
        _ => text!(
            "it needs a part of Gridplay that could not be downloaded. Check the connection, or update the page.",
            "必要な部品をダウンロードできませんでした。接続を確認するか、ページを更新してください。"
        ),
    };
    Problem::Flawed(landing, why)
}

fn wants_file(refusal: &Refusal) -> bool {
    refusal.missing_rule().is_some() || matches!(refusal, Refusal::RuleFile { .. })
}

pub fn no_known_past() -> Problem {
    Problem::Remark(text!(
        "No earlier generation is known. Only one still life, oscillator or spaceship can go back further than it has been stepped.",
        "これより前の世代はわかりません。進めた分より前に戻せるのは、1つの固定物体・振動子・宇宙船だけです。"
    ))
}

pub fn turned_as_squares() -> Problem {
    Problem::Remark(text!(
        "These cells turn and flip as squares, so the pattern may now behave differently.",
        "セルは正方形として回転・反転するので、パターンの動きが変わることがあります。"
    ))
}

fn explain(refusal: &Refusal) -> Text {
    if let Some(name) = refusal.missing_rule() {
        return text!(
            "this needs the file {name}.rule. Choose, drop or paste it to go on.",
            "ファイル{name}.ruleが必要です。選ぶか、ドロップするか、貼り付けると続行します。"
        );
    }
    let japanese = match refusal {
        Refusal::Rule { rule, flaw, .. } => format!("ルール「{rule}」{}", of_rule(flaw)),
        Refusal::RuleFile { name, line, flaw } => format!("{name}.ruleの{line}行目：{}", of_file(flaw)),
        Refusal::Pattern { line, column, flaw } => format!("{line}行{column}文字目：{}", of_pattern(flaw)),
        Refusal::Error(_) | Refusal::GzipLayers | Refusal::NeedsFamilies => refusal.to_string(),
    };
    text!("{refusal}.", "{japanese}。")
}

fn of_rule(flaw: &RuleFlaw) -> &'static str {
    match flaw {
        RuleFlaw::NeedsFile(_) => "にはルールファイルが必要です",
        RuleFlaw::States => "の状態数は2から256までです",
        RuleFlaw::Range => "の範囲は1から500までです",
        RuleFlaw::BirthInEmptySpace => "は何もない所で誕生します（B0）が、この種類のルールでは使えません",
        RuleFlaw::Grid => "は近傍を広げたライフなので、無限の盤面、端のある平面、ずらしのないトーラスでしか動きません",
        RuleFlaw::Notation => "は R5,C0,M1,S34..58,B34..45,NM または R3,C2,S2-8,B4-5,7,NN のように書いてください",
        RuleFlaw::Neighbourhood => "の近傍が不明か、桁数が範囲に合いません",
        RuleFlaw::Wolfram => "の番号は0から254までの偶数です",
    }
}

fn of_file(flaw: &FileFlaw) -> String {
    match flaw {
        FileFlaw::Missing(setting) => return format!("この前に{setting}が必要です"),
        FileFlaw::Neighbourhood(name) => return format!("近傍「{name}」は不明です"),
        FileFlaw::Symmetry(name) => return format!("対称性「{name}」はこの近傍にはありません"),
        FileFlaw::Word(word) => return format!("「{word}」はこのルールの状態でも変数でもありません"),
        FileFlaw::Entries { expected, found } => return format!("項目は{expected}個必要ですが、{found}個あります"),
        FileFlaw::Result(word) => return format!("結果の「{word}」は、どのセルにも使われていない変数です"),
        FileFlaw::NoName => "ルールファイルは@RULEとルール名で始めます",
        FileFlaw::NoRule => "@TABLEも@TREEもありません",
        FileFlaw::TooLarge => "上限の16 MiBを超えています",
        FileFlaw::TooMany => "1つのテキストに入れられるルールファイルは64個までです",
        FileFlaw::States => "状態数は2から256までで、指定は1回だけです",
        FileFlaw::Transitions => "繰り返し使われる変数を展開すると、遷移が上限の262,144個を超えます",
        FileFlaw::Nodes => "木のノードは1から1,048,576個、枝は合計8,388,608本までです",
        FileFlaw::Node => "このノードの深さか枝が正しくありません。枝は1段下の、先に書かれたノードを指します",
        FileFlaw::Root => "num_nodes個目のノードが根になっていません。途中で切れている可能性があります",
        FileFlaw::BirthInEmptySpace => "何もない所は、何もないままでなければなりません",
    }
    .to_owned()
}

fn of_pattern(flaw: &PatternFlaw) -> String {
    match flaw {
        PatternFlaw::State { state, states } => {
            format!("状態{state}のセルがありますが、このルールの状態は{states}個だけです")
        }
        PatternFlaw::Include(name) => {
            format!("「{name}」を取り込もうとしていますが、このファイルにそのブロックはありません")
        }
        PatternFlaw::Nesting => "ブロックの取り込みが循環しているか、64段を超えています".to_owned(),
        PatternFlaw::Turned => "回転・反転・遅延つきの取り込みには対応していません".to_owned(),
        PatternFlaw::Game(game) => {
            format!("MCellの「{game}」には対応していません。Life、Generations、Larger than Lifeに対応しています")
        }
    }
}
