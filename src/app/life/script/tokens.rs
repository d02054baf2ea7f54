//! Splits a script into words, numbers and quoted text.

use std::iter::Peekable;
use std::str::Chars;

const MAX_CHARACTERS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A name is held in upper case.
    Name(String),
    Number(f64),
    Text(String),
}

/// Returns the tokens of all the scripts in some comments. A script may go on over several comments.
pub fn words(comments: &[String]) -> Vec<Token> {
    let (mut words, mut is_inside) = (Vec::new(), false);
    for comment in comments {
        let mut marks = comment.chars().peekable();
        let mut word = String::new();
        while let Some(mark) = marks.next() {
            let bracket = if is_inside { ']' } else { '[' };
            let is_fence =
                mark == bracket && marks.next_if_eq(&bracket).is_some() && (is_inside || !is_wiki_link(&marks));
            if is_fence || mark.is_whitespace() {
                end_word(&mut word, &mut words);
                is_inside ^= is_fence;
            } else if is_inside && word.is_empty() && matches!(mark, '"' | '“') {
                words.push(Token::Text(quoted(&mut marks, if mark == '"' { '"' } else { '”' })));
            } else if is_inside && word.len() < MAX_CHARACTERS {
                word.push(mark.to_ascii_uppercase());
            }
        }
        end_word(&mut word, &mut words);
    }
    words
}

/// Whether the text after `[[` is a wiki link. A script starts with a space, or at least with a command in capitals.
fn is_wiki_link(marks: &Peekable<Chars>) -> bool {
    let start: String = marks.clone().take_while(|mark| !mark.is_whitespace()).take(4).collect();
    start == "RLE]" || start.bytes().any(|mark| mark.is_ascii_lowercase())
}

fn end_word(word: &mut String, words: &mut Vec<Token>) {
    if !word.is_empty() {
        let word = std::mem::take(word);
        words.push(number(&word).map_or(Token::Name(word), Token::Number));
    }
}

fn quoted(marks: &mut Peekable<Chars>, end: char) -> String {
    let mut text = Vec::new();
    while let Some(mark) = marks.next().filter(|&mark| mark != end) {
        let escaped = if mark == '\\' { marks.next_if(|&next| next == 'n' || next == end) } else { None };
        text.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(mark) });
    }
    text.into_iter().take(MAX_CHARACTERS).collect()
}

/// Reads a decimal, or a fraction of two decimals.
pub fn number(word: &str) -> Option<f64> {
    // The standard reader also takes exponents, `inf` and `nan`, which scripts do not have.
    let decimal = |text: &str| text.parse::<f64>().ok().filter(|_| !text.contains(char::is_alphabetic));
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(decimal(above)? / decimal(below)?).filter(|number| number.is_finite())
}
