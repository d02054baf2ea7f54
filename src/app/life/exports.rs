//! Patterns on their way out, to the clipboard, a file or a link; and the File tab.

use super::command::Command;
use super::context::Context;
use super::ids::Id;
use super::words;
use crate::app::context::Effect;
use crate::app::route::{self, MAX_LINK_BYTES};
use crate::app::stored::settings::ScreenName;
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::life::{Error, Format, Info};

const MAX_FILE_NAME: usize = 60;

pub struct Exports {
    format: Format,
    /// The last link made.
    link: String,
}

impl Default for Exports {
    fn default() -> Self {
        Self { format: Format::Rle, link: String::new() }
    }
}

impl Exports {
    pub fn format(&self) -> Format {
        self.format
    }

    pub fn set_format(&mut self, format: Format) {
        self.format = format;
    }

    /// Copies the link with this `share` option, which is `None` if the worker could not make one.
    pub fn copy_link(&mut self, option: Option<Vec<u8>>, context: &mut Context) {
        let Some(option) = option.filter(|option| option.len() < MAX_LINK_BYTES) else {
            self.link.clear();
            let too_large = text!(
                "This pattern is too large for a link. Share it as a file.",
                "このパターンはリンクには大きすぎます。ファイルで共有してください。"
            );
            return context.offer(too_large, text!("Download", "ダウンロード"), Command::DownloadAs(Format::Macrocell));
        };
        let fragment = route::fragment(ScreenName::Life, &[("share", &String::from_utf8_lossy(&option))]);
        self.link = format!("{}{fragment}", context.environment().address);
        context.request(Effect::Copy(self.link.clone()));
    }

    pub fn show(&self, info: &Info, view: &mut View) {
        view.show(Id::About, *info != Info::default());
        view.plain(Id::AboutName, &info.name);
        view.plain(Id::AboutAuthor, &info.author);
        view.plain(Id::AboutComments, &info.comments.join("\n"));
        view.chosen(Id::Formats, self.format.name());
        view.show(Id::LifeLinkBox, !self.link.is_empty());
        view.value(Id::LifeLink, &self.link);
    }
}

/// Offers a file that is named after its pattern.
pub fn download(bytes: Vec<u8>, format: Format, name: &str, context: &mut Context) {
    let safe: String =
        name.chars().filter(|mark| mark.is_alphanumeric() || " -_".contains(*mark)).take(MAX_FILE_NAME).collect();
    let name = if safe.trim().is_empty() { "pattern" } else { safe.trim() };
    context.request(Effect::Download(format!("{name}.{}", format.extension()), bytes));
}

pub fn report_failure(error: &Error, context: &mut Context) {
    context.warn(text!("Could not write the pattern:", "パターンを書き出せませんでした：").then(&words::error(error)));
}
