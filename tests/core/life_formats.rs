//! Reading what people bring, and reading back what we write.

use gridplay::life::{DEFAULT_BUDGET, Error, Format, Info, Life, Note, OpenOptions, Pace};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::check;
use crate::life_gzip::gzip;
use crate::life_model::{Cells, cells_of, grids, laws, parse, soups};
use crate::property::{Damage, for_all};

/// The same cells in each format, with a rule where the format holds one.
pub const SAMPLES: [&str; 6] = [
    "#N Sample\n#C Two gliders\nx = 14, y = 3, rule = B36/S23\nbo10bo$2bo10bo$\n3o8b3o!\n",
    "bo10bo$2bo10bo$\n3o8b3o!\n",
    "!Name: Sample\n.O..........O\n..O..........O\nOOO........OOO\n",
    "#Life 1.05\n#D Two gliders\n#R 23/36\n#P 0 0\n.*\n..*\n***\n#P 11 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n12 0\n2 1\n13 1\n0 2\n1 2\n2 2\n11 2\n12 2\n13 2\n",
    "[M2] (sample)\n#R B36/S23\n$$$$$$$.*$\n$$$$$$$....*$\n4 0 0 1 2\n..*$***$\n.....*$...***$\n4 4 5 0 0\n5 0 3 0 6\n",
];

pub fn read(bytes: &[u8]) -> Result<(Life, Vec<Note>), Error> {
    let mut options = OpenOptions::default();
    options.budget = 64 << 20;
    Pace::finish(async |pace| Life::open(bytes, &options, pace).await)
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], expected: &str) {
    let message = read(bytes).err().map(|error| error.to_string());
    assert!(message.as_ref().is_some_and(|message| message.contains(expected)), "{message:?} lacks {expected:?}");
}

#[check]
fn every_reference_input_gives_its_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/life-inputs.json")).unwrap();
    assert!(cases.len() > 65);
    for case in cases {
        let (name, text) = (&case["name"], case["text"].as_str().unwrap());
        if let Some(expected) = case["error"].as_str() {
            assert_refused(text.as_bytes(), expected);
            continue;
        }
        let mut life = parse(&parse(text).encode(Format::Rle).unwrap());
        assert_eq!(life.cells(), parse(&parse(text).encode(Format::Macrocell).unwrap()).cells(), "{name}");
        let expect =
            |key: &str, actual: Value| assert!(case[key].is_null() || case[key] == actual, "{name}: {key} is {actual}");
        expect("cells", serde_json::json!(life.cells().unwrap()));
        expect("rule", life.rule().to_string().into());
        expect("generation", life.generation().to_string().into());
        life.step(case["steps"].as_u64().unwrap_or(0)).unwrap();
        expect("cellsAfter", serde_json::json!(life.cells().unwrap()));
        expect("population", life.population().to_string().into());
    }
}

fn variants(sample: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line =
        |before: &str, after: &str| sample.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>();
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let full_width =
        |mark: char| if mark.is_ascii_graphic() { char::from_u32(mark as u32 + 0xfee0).unwrap() } else { mark };
    let texts = [
        ("CRLF", sample.replace('\n', "\r\n")),
        ("CR", sample.replace('\n', "\r")),
        ("CR CR LF", sample.replace('\n', "\r\r\n")),
        ("line separators", sample.replace('\n', "\u{2028}")),
        ("no last line end", sample.trim_end().to_owned()),
        ("end-of-file mark", format!("{sample}\u{1a}")),
        ("byte-order mark", format!("\u{feff}{sample}")),
        ("blank lines around", format!("\n\n{sample}\n\n")),
        ("indented", each_line("    ", "")),
        ("tabs", each_line("\t", "\t").replace(' ', "\t")),
        ("odd spaces", each_line("\u{3000}", "\u{200b}").replace(' ', "\u{a0}")),
        ("doubled spaces", sample.replace(' ', "  ")),
        ("upper case", sample.to_uppercase()),
        ("lower case", sample.to_lowercase()),
        ("full width", sample.chars().map(full_width).collect()),
        ("ellipses", sample.replace("...", "…")),
        ("mail", format!("On Monday you wrote:\n{}\nThanks, Bob\n", each_line("> > ", ""))),
        ("chat", format!("Look at this one\n```text\n{sample}```\nCool, isn't it?")),
        ("forum", format!("Found today:\n[code]{}[/code]\nEnjoy!", sample.trim_end())),
        ("wiki", format!("== Pattern ==\n<pre>\n{sample}</pre>\n[[Category:Ships]]")),
        ("line-break tags", each_line("", "<br>")),
    ];
    let binary = [
        ("UTF-16 LE", wide(&format!("\u{feff}{sample}"), u16::to_le_bytes)),
        ("UTF-16 BE", wide(&format!("\u{feff}{sample}"), u16::to_be_bytes)),
        ("UTF-16 without a mark", wide(sample, u16::to_le_bytes)),
        ("Shift JIS prose", [b"\x83\x89\x83\x43\x83\x74\x83\x51\x81\x5b\x83\x80\n", sample.as_bytes()].concat()),
        ("gzip", gzip(sample.as_bytes())),
        ("gzip twice", gzip(&gzip(sample.as_bytes()))),
        ("gzip in two parts", [gzip(&sample.as_bytes()[..5]), gzip(&sample.as_bytes()[5..])].concat()),
    ];
    texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(binary).collect()
}

#[check]
fn ordinary_variants_give_the_same_cells_and_rule() {
    let expected = cells_of(&mut parse(SAMPLES[0]));
    for sample in SAMPLES {
        for (name, bytes) in variants(sample) {
            let (mut life, notes) = read(&bytes).unwrap_or_else(|error| panic!("{name}: {error}, from {sample}"));
            assert_eq!(
                (cells_of(&mut life), life.rule(), notes),
                (expected.clone(), parse(sample).rule(), vec![]),
                "{name}: {sample}"
            );
        }
    }
    for sample in ["xq4_153\n", "[[1, 1, 1],\n [0, 0, 1],\n [0, 1, 0]]\n", "1,1,1\n0,0,1\n0,1,0\n"] {
        for (name, bytes) in variants(sample) {
            let (mut life, _) = read(&bytes).unwrap_or_else(|error| panic!("{name}: {error}, from {sample}"));
            assert_eq!(cells_of(&mut life), cells_of(&mut parse("3o$2bo$bo!")), "{name}: {sample}");
        }
    }
}

#[check]
fn rle_is_found_among_other_words() {
    for (text, rule) in [
        ("try this: bo$2bo$3o! it flies", "B3/S23"),
        ("It is `bo$2bo$3o!`, see?", "B3/S23"),
        ("Bob\nbo$2bo$3o!", "B3/S23"),
        ("...\n\nbo$2bo$3o!", "B3/S23"),
        ("bo$ 2bo$ 3o!", "B3/S23"),
        ("Bo$2bo$3o\n\nBye for now", "B3/S23"),
        ("```\nbo$2bo$3o\n```\nboo", "B3/S23"),
        ("Put it at x = 5, y = 6\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("[12:01] ann: x = 3, y = 3, rule = B36/S23 bo$2bo$3o!", "B36/S23"),
        ("#N Glider #C Small x = 3, y = 3, rule = B36/S23 bo$2bo$3o!", "B36/S23"),
        ("#C x = 1, y = 1\n#P 5 5\n#R 7 7\nx = 3, y = 3,\nrule =\nB36/S23\nbo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = Day & Night bo$2bo$3o!", "B3678/S34678"),
        ("x = 3, y = 3, rule = 34 Life\nbo$2bo$3o!", "B34/S34"),
        ("x = 3, y = 3, rule = B36/S23, h = 0, v = 0\nbo$2bo$3o!", "B36/S23"),
        ("#CXRLE Pos = 0, 0\nx = 3, y = 3, rule = B3/S23: T80, 24\nbo$2bo$3o!", "B3/S23:T80,24"),
        ("x = 3, y = 3\nbx$2by$\nxzo!", "B3/S23"),
        ("x = 3, y = 3, rule = lifehistory\nba$2dc$aea!", "LifeHistory"),
    ] {
        let mut life = parse(text);
        assert_eq!(
            (cells_of(&mut life), life.rule().to_string()),
            (cells_of(&mut parse("bo$2bo$3o!")), rule.to_owned()),
            "{text}"
        );
    }
    assert_eq!(parse("https://example.org/object/xq4_153/b36s23").rule().to_string(), "B36/S23");
    assert_eq!(parse("#P 4 5\n.*\n\n*").cells().unwrap(), [(5, 5), (4, 6)]);
    assert_eq!(parse("2\n0o$o!").population(), 21u8.into());
}

#[check]
fn doubt_is_an_error_with_line_column_and_cause() {
    for (text, expected) in [
        ("x = 3, y = 1\n  o2 o!", "line 2, column 5: a space inside a run"),
        ("x = 3, y = 1\r\no0o!", "line 2, column 3: a run count of zero"),
        ("#C é\nx = 3, y = 1\noéo!", "line 3, column 2: unexpected character 'é'"),
        ("x = 3, y = 1\n3o$2", "line 2, column 4: a count with no cell"),
        ("x = 3, y = 1\nAB!", "'B' is a cell state"),
        ("x = 3, y = 1\nA2C!", "'C' is a cell state"),
        ("x = 3, y = 1\nao!", "unexpected character 'a'"),
        ("x =3D 3, y =3D 3, rule =3D B36/S23\nbo$2bo$3o!", "line 1, column 1: this header is damaged"),
        ("x = 3, y = 33o!", "header is damaged"),
        ("x = 3, y = 3", "no pattern"),
        ("#CXRLE Pos=1\n3o!", "line 1, column 13: expected a whole number"),
        ("3o2k4o\no$o!", "line 1, column 4"),
        ("see 2 o$bo!", "unclear whether this belongs"),
        ("x = 3, y = 3\nbo$\n\nPage two\n2bo$3o!", "line 5, column 1: more cells follow"),
        (".O.\n.X.\nOOO", "line 2, column 2: unexpected character 'X'"),
        (" O\n  O\nOOO", "line 2, column 3: rows are indented unevenly"),
        (".O.\nand then\nOOO", "line 3, column 1: more cells follow"),
        ("#Life 1.05\n#P 1\n*", "line 2"),
        ("#Life 1.06\n1 2\n3\n", "line 3, column 2: expected a whole number"),
        ("#Life 1.06\n1 2 3\n", "line 2, column 5"),
        ("#Life 1.06\n1 -9223372036854775808\n", "too large"),
        ("[M2]\n.........*$", "line 2, column 9: a leaf is larger"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 3: node 1 is the wrong size"),
        ("[M2]\n#R Codd\n1 0 1 2 3", "Codd"),
        ("xs6_69", "population does not match"),
        ("xp2_7y", "cut off"),
        ("", "no pattern"),
        ("Hello... it costs $5, too!", "no pattern"),
        ("PK\u{3}\u{4}bo$o!", "ZIP"),
    ] {
        assert_refused(text.as_bytes(), expected);
    }
    assert_refused(&gzip(SAMPLES[0].as_bytes())[..30], "gzip");
    assert_refused(b"\xff\xfe\0\0o\0\0\0!\0\0\0", "UTF-32");
}

#[check]
fn whatever_is_dropped_is_said() {
    for (text, note) in [
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", Note::CutOff("5".to_owned())),
        ("[[0, 1],\n [1, 1],", Note::Unfinished),
        ("[[0, 1], [1, 1]]\n[[1, 1], [1, 1]]", Note::MorePatterns),
        ("x = 3, y = 30\nbo$2bo", Note::Unfinished),
        ("[M2]\n*$\n4 1 0 0 0\n**$", Note::Unfinished),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", Note::MorePatterns),
        ("#R 23/36\nx = 1, y = 1\no!", Note::IgnoredRule),
        (&format!("#C {}\no!", "long ".repeat(300_000)), Note::LongComments),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().1, [note]);
    }
}

#[check]
fn descriptions_are_kept_in_any_script() {
    let (life, _) = read("#N Café\n#O 山\n#C <b>a</b>\n#c  indented\no!".as_bytes()).unwrap();
    let comments = vec!["<b>a</b>".to_owned(), " indented".to_owned()];
    assert_eq!(*life.info(), Info { name: "Café".to_owned(), author: "山".to_owned(), comments });
}

#[check]
fn names_in_legacy_encodings_are_read() {
    // These are in Windows-1252, then in Shift JIS and EUC-JP by turns, and last in Windows-1251.
    for (bytes, name) in [
        (&b"Caf\xe9"[..], "Café"),
        (b"Mirek W\xf3jtowicz", "Mirek Wójtowicz"),
        (b"J\xfcrgen M\xfcller", "Jürgen Müller"),
        (b"\x93Acorn\x94 \x96 it\x92s 90\xb0", "“Acorn” – it’s 90°"),
        (b"\xa35", "£5"),
        (b"H\xe9l\xe8ne", "Hélène"),
        (b"S\xf8ren", "Søren"),
        (b"\x8eR\x93c", "山田"),
        (b"\xbb\xb3\xc5\xc4", "山田"),
        (b"\x8b\xe2\x89\xcd", "銀河"),
        (b"\xb6\xe4\xb2\xcf", "銀河"),
        (b"\x83\x89\x83C\x83t", "ライフ"),
        (b"\xa5\xe9\xa5\xa4\xa5\xd5", "ライフ"),
        (b"\x8eR\x93c\x82\xcc\x8b\xe2\x89\xcd", "山田の銀河"),
        (b"\xbb\xb3\xc5\xc4\xa4\xce\xb6\xe4\xb2\xcf", "山田の銀河"),
        (b"\xcf\xeb\xe0\xed\xe5\xf0\xed\xee\xe5 \xf0\xf3\xe6\xfc\xb8", "Планерное ружьё"),
    ] {
        assert_eq!(read(&[b"#N ", bytes, b"\nx = 1, y = 1\no!"].concat()).unwrap().0.info().name, name);
    }
}

/// A macrocell that is a solid square of side 2^depth.
fn solid(depth: usize) -> String {
    let nodes = (4..=depth).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
}

#[check]
fn limits_are_refused_by_name() {
    assert_refused(&gzip(&vec![b' '; 1 << 20]).repeat(129), "128 MiB");
    assert_refused(b"x = 1, y = 1\n1000000000000000o!", "too large");
    assert_refused(solid(5000).as_bytes(), "depth");
    let mut huge = parse(&solid(500));
    assert_eq!(huge.population(), BigUint::from(1u8) << 1000);
    assert!(matches!(huge.cells(), Err(Error::TooManyCells(_))));
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        assert!(matches!(huge.encode(format), Err(Error::TooManyCells(_))));
    }
    assert_eq!(parse(&huge.encode(Format::Macrocell).unwrap()).bounds(), huge.bounds());
    assert_eq!(parse("o1000000000000bo!").encode(Format::Plaintext), Err(Error::OutputTooLarge));
}

#[check]
fn writing_then_reading_keeps_all_that_the_format_holds() {
    let offset = || (-1..=1_i64, 0..61).prop_map(|(sign, scale)| sign << scale);
    let generations = prop_oneof![Just(0), 0..=1_u64 << 62];
    let cases = (soups(laws(), grids(50), 60), offset(), offset(), generations);
    for_all(150, cases, |(mut model, dx, dy, generation)| {
        if model.grid.suffix().is_empty() {
            model.cells = model.cells.iter().map(|(x, y)| (x + dx, y + dy)).collect();
        }
        model.generation = generation;
        let mut life = model.to_life(DEFAULT_BUDGET);
        let comments = ["x = 1, y = 1, rule = B2/S", "", "3o! ライフ </code>", "[M2]", "#Life 1.06", "Life 1.05"]
            .map(str::to_owned)
            .to_vec();
        life.set_info(Info { name: "A name".to_owned(), author: "名無し".to_owned(), comments });
        for format in Format::ALL {
            let text = life.encode(format).unwrap();
            let mut back = parse(&text);
            assert!(format == Format::Life106 || back.info() == life.info(), "{text}");
            match format {
                Format::Rle | Format::Macrocell => {
                    model.assert_matches(&mut back);
                    assert_eq!(back.rule(), life.rule());
                    assert!(
                        format != Format::Rle
                            || text.lines().all(|line| line.len() <= 70 || line.starts_with(['#', 'x']))
                    );
                }
                Format::Life106 => assert_eq!(cells_of(&mut back), model.cells),
                Format::Plaintext => {
                    let corner = model
                        .cells
                        .iter()
                        .fold((i64::MAX, i64::MAX), |least, cell| (least.0.min(cell.0), least.1.min(cell.1)));
                    assert_eq!(
                        cells_of(&mut back),
                        model.cells.iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect::<Cells>()
                    );
                }
            }
        }
    });
}

#[check]
fn damaged_text_is_read_or_refused_and_what_is_read_can_be_written() {
    for_all(3000, (select(&SAMPLES[..]), any::<Damage>()), |(sample, damage)| {
        if let Ok((mut life, _)) = read(&damage.apply(sample.as_bytes())) {
            assert_eq!(cells_of(&mut parse(&life.encode(Format::Macrocell).unwrap())), cells_of(&mut life));
        }
    });
}

#[check]
fn history_keeps_its_markings_and_walls() {
    for text in ["x = 6, y = 1, rule = LifeHistory\nABCDEF!", "[M2]\n#R LifeHistory\n1 1 2 3 4\n1 5 6 0 0\n2 1 2 0 0"] {
        let (life, notes) = read(text.as_bytes()).unwrap();
        assert_eq!((life.state_counts(), notes), ([0_u8, 1, 1, 1, 1, 1, 1].map(BigUint::from).to_vec(), vec![]));
    }
}

#[check]
fn a_matrix_is_read_as_programs_and_spreadsheets_write_it() {
    for text in [
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "x = [\n  [0, 1, 0],  # the nose\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        "glider = np.array([[0, 1, 0],\n  [0, 0,\n 1],\n  [1, 1, 1]], dtype=uint8)",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "int glider[3][3] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}; // 5 cells",
        "[0 1 0; 0 0 1; 1 1 1]",
        "[(False, True, False), (False, False, True), (True, True, True)]",
        "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  1,\n  1\n ]\n]",
        "[\"010\", \"001\", \"111\"]",
        "[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]",
        "My glider;;\n0;1;0\n0;0;1\n1;1;1\n;;",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0\t1\t0\n\n0\t0\t1\n\n1\t1\t1",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "0E+00,1E+00,0E+00\n0,0,1\n1,1,1",
        "010\n001\n111\nThanks",
    ] {
        assert_eq!(cells_of(&mut parse(text)), cells_of(&mut parse("bo$2bo$3o!")), "{text}");
    }
    for (text, expected) in [
        ("[[0,1,0],[0,1],[1,1,1]]", "line 1, column 14: this row is 2 wide, and the first is 3"),
        ("2,2,1\n0,0,1\n1,1,1", "line 1, column 1: a cell is in state 2"),
        ("0,1,0\n0,0,1\n1,l,1", "line 3, column 3: expected a whole number"),
        ("0,1,0\n0,0,1\n1,0.5,1", "line 3, column 3: expected a whole number"),
        (",1,1\n1,,1\n1,1,", "line 1, column 1: expected a whole number"),
        ("#N/A,1,0\n0,0,1\n1,1,1", "line 1, column 1: expected a whole number"),
        ("010\n001\nand\n111", "line 4, column 1: more cells follow"),
        ("010\n001\n\n111\n000", "line 4, column 1: more cells follow"),
    ] {
        assert_refused(text.as_bytes(), expected);
    }
    // Two columns with nothing around them are the coordinates of Life 1.06.
    assert_eq!(parse("0 0\n0 1\n1 1").cells().unwrap(), [(0, 0), (0, 1), (1, 1)]);
}

#[check]
fn any_matrix_gives_its_ones() {
    let rows = (3..12_usize).prop_flat_map(|width| vec(vec(any::<bool>(), width), 2..12));
    let styles = [("", ",", "\n", ""), ("", "", "\n", ""), ("[[", ", ", "], [", "]]"), ("m = [", " ", ";\n", "];")];
    for_all(100, (rows, select(styles.to_vec())), |(rows, (start, between_cells, between_rows, end))| {
        let spell = |row: &Vec<bool>| row.iter().map(|&cell| ["0", "1"][usize::from(cell)]).collect::<Vec<_>>();
        let lines: Vec<_> = rows.iter().map(|row| spell(row).join(between_cells)).collect();
        let ones =
            (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).filter(|cell| *cell.1).map(move |(x, _)| (x, y)));
        assert_eq!(cells_of(&mut parse(&format!("{start}{}{end}", lines.join(between_rows)))), ones.collect());
    });
}

#[check]
fn a_catagolue_address_gives_its_rule_wherever_that_stands() {
    for (address, rule) in [
        ("https://example.org/object?apgcode=xp2_7&rule=b36s23", "B36/S23"),
        ("See example.org/object?rule=b36s23&amp;apgcode=xp2_7&amp;page=2, it blinks", "B36/S23"),
        ("example.org/object?apgcode=xp2_7&amp;rule=B36%2FS23#top", "B36/S23"),
        ("(https://example.org/object?apgcode=xp2_7&rule=b3s23-q).", "B3/S23-q"),
        ("https://example.org/object/xp2_7/b36s23?from=census", "B36/S23"),
        ("https://example.org/object/xp2_7?rule=b36s23", "B36/S23"),
        ("https://example.org/object/xp2_7/xHighLife", "B36/S23"),
        ("https://example.org/object/xp2_7/r2b4t4s10t19", "R2,C0,M1,S10..19,B4..4,NM"),
    ] {
        let mut life = parse(address);
        assert_eq!((life.rule().to_string(), life.population()), (rule.to_owned(), 3_u8.into()), "{address}");
    }
    assert_refused(b"https://example.org/object/xq1_3_3/g3b2s", "more than two states");
}

#[check]
fn long_descriptions_are_written_on_short_lines_and_come_back_whole() {
    let pieces = select(&["o", "3o$ ", "山", " ", "[[ LABEL 0 0 4 \"a b\" ]] ", "*"][..]);
    let texts = || vec((pieces.clone(), 1..6000_usize), 1..4);
    let join = |runs: Vec<(&str, usize)>| runs.iter().map(|(piece, count)| piece.repeat(*count)).collect::<String>();
    for_all(12, (texts(), texts()), |(name, comment)| {
        let mut life = parse("3o!");
        let (name, comments) = (format!("A{}.", join(name)), vec![join(comment) + ".", "Short".to_owned()]);
        life.set_info(Info { name, author: String::new(), comments });
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let text = life.encode(format).unwrap();
            assert!(text.lines().all(|line| line.len() < 4100));
            for mut back in [parse(&text), parse(&text.replace('\n', "\r\n"))] {
                assert!(back.info() == life.info() && back.cells() == life.cells());
            }
        }
    });
}

#[check]
fn damaged_matrices_addresses_and_short_notations_are_read_or_refused() {
    let samples = [
        "m = array([[0, 1.0, True], # é\n [1, 1, 0]], dtype=int)",
        "0,1,0\n\"1\";1;0\n011",
        "example.org/object?rule=B36%2FS23&amp;apgcode=xp2_7",
        "x = 2, y = 1, rule = g4r2b80000as000001z\nAB!",
        "x = 2, y = 1, rule = B9X/S1LV/C3\nAB!",
        "x = 2, y = 1, rule = Life|B2-a/S1:T9\n2o!",
    ];
    for_all(3000, (select(samples.to_vec()), any::<Damage>()), |(sample, damage)| {
        if let Ok((mut life, _)) = read(&damage.apply(sample.as_bytes())) {
            let back = parse(&life.encode(Format::Macrocell).unwrap());
            assert_eq!((back.rule(), back.state_counts()), (life.rule(), life.state_counts()));
        }
    });
}

#[check]
fn pairs_of_coordinates_are_not_taken_for_rows_of_cells() {
    for text in ["[(10,10),(10,11),(11,10),(11,11)]", "10,10\n10,11\n11,10\n11,11"] {
        assert!(text.parse::<Life>().is_err(), "{text}");
    }
}
