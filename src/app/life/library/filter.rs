//! Searching by words, whatever their case, accents or width, and in either kana.

use crate::app::shell::Locale;

/// The words that were typed into the search box.
#[derive(Default)]
pub struct TextFilter {
    words: Vec<String>,
    locale: Locale,
}

impl TextFilter {
    pub fn new(typed: &str, locale: Locale) -> Self {
        Self { words: folded(typed, locale).split_whitespace().map(str::to_owned).collect(), locale }
    }

    /// Whether the text has every word.
    pub fn finds(&self, text: &str) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let text = folded(text, self.locale);
        self.words.iter().all(|word| text.contains(word))
    }
}

fn folded(text: &str, locale: Locale) -> String {
    const KATAKANA_TO_HIRAGANA: u32 = 0x60;
    let fold = |mark: char| match mark {
        '\u{300}'..='\u{36f}' => None,
        'ァ'..='ヶ' => char::from_u32(u32::from(mark) - KATAKANA_TO_HIRAGANA),
        // A phone's keyboard types a curly apostrophe.
        '’' => Some('\''),
        _ => Some(mark),
    };
    (locale.decomposed)(text).chars().filter_map(fold).collect()
}
