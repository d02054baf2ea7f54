//! Patterns on their way into the Life screen and out of it: files, pastes, links and saved patterns.

use serde_bytes::ByteBuf;

use super::camera::Camera;
use super::kept::{FIELD_KEY, Kept, Shared};
use super::protocol::{Aim, Landing, Purpose, Request, Source};
use super::screen::{Floating, LifeScreen, Stage};
use super::words;
use crate::app::context::{Context, explain_unreadable};
use crate::app::event::Effect;
use crate::app::route::{self, MAX_LINK_BYTES, Route};
use crate::app::surface::Button;
use crate::app::text::{Text, text};
use crate::life::{Error, Note, Rect};

#[derive(Default)]
pub struct Link {
    /// A pattern that came before the worker was ready.
    waiting: Option<(Source, Landing)>,
    /// The view of the pattern being opened, if it has one.
    pub camera: Option<Camera>,
    /// The last link made.
    pub made: String,
}

impl LifeScreen {
    pub(in crate::app) fn follow(&mut self, route: &Route, context: &mut Context) {
        let (pattern, camera) =
            match (route.option("share").map(|text| Shared::decode(&text)), route.pattern_option("rle")) {
                (Some(Ok(shared)), _) => (shared.pattern, Some(shared.camera)),
                (Some(Err(why)), _) => return context.warn(explain_unreadable(text!("The link", "このリンク"), why)),
                (None, Some(text)) => (text.into_bytes().into(), None),
                (None, None) => return,
            };
        self.open(Source::Bytes(pattern), Landing::Field, context);
        self.link.camera = camera;
    }

    pub(in crate::app) fn open_attachment(&mut self, is_paste: bool, context: &mut Context) {
        self.open(Source::Attachment, if is_paste { Landing::Paste } else { Landing::Field }, context);
    }

    pub(super) fn open(&mut self, source: Source, landing: Landing, context: &mut Context) {
        (self.link.waiting, self.link.camera) = (Some((source, landing)), None);
        context.notice.take_if(|_| self.stage == Stage::Running);
    }

    pub(super) fn open_waiting(&mut self, context: &mut Context) {
        if let Some((source, landing)) = self.link.waiting.take_if(|_| self.stage == Stage::Running) {
            self.end_intro();
            self.form.is_pasted = landing == Landing::Paste;
            self.send(Request::Open(source, landing), context);
        }
    }

    pub(super) fn opened(&mut self, landing: Landing, notes: &[Note], context: &mut Context) {
        if matches!(landing, Landing::First { .. }) {
            return;
        }
        (self.playback.is_playing, self.selection, self.floating, self.cursor, self.finding) =
            (false, None, None, None, None);
        self.playback.restart_leaps();
        self.populations.clear();
        self.aim = Aim::Stay;
        match self.link.camera.take() {
            Some(camera) => (self.camera, self.is_framed) = (camera, false),
            None => self.fit(),
        }
        let name: String = self.info.name.chars().take(60).collect();
        let opened = if name.is_empty() {
            text!("Pattern opened.", "パターンを開きました。")
        } else {
            text!("Opened “{name}”.", "「{name}」を開きました。")
        };
        if notes.is_empty() && context.notice.is_none() {
            context.tell(opened, Some(Button::new(text!("Undo", "元に戻す"), "life.undo", "")));
        }
        report(notes, context);
        // The field is kept from here on, so a reload should bring that back and not the link's pattern.
        if context.shows_life() {
            context.request(Effect::SetFragment(route::fragment("life", &[])));
        }
    }

    /// Shows a piece that the worker now holds, in the middle of the view.
    pub(super) fn hold(&mut self, width: i128, height: i128, notes: &[Note], context: &mut Context) {
        let (x, y) = self.cursor.unwrap_or(self.camera.cell_at(self.viewport.middle(), self.viewport));
        let area = Rect::new(x - width / 2, y - height / 2, width, height);
        let visible = self.camera.visible(self.viewport);
        if width > visible.width() || height > visible.height() {
            (self.camera, self.is_framed) = (Camera::fitted(area, self.viewport, 0.8), false);
        }
        (self.floating, self.selection) = (Some(Floating { area, from: None }), None);
        self.redraw();
        context.announcement =
            text!("Move it with the arrow keys, and press Enter to place it.", "矢印キーで動かし、Enterで置きます。");
        context.request(Effect::Focus("field"));
        report(notes, context);
    }

    pub(super) fn exported(&mut self, purpose: Purpose, result: Result<ByteBuf, Error>, context: &mut Context) {
        let as_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        match (purpose, result.map(ByteBuf::into_vec)) {
            (Purpose::Keep { key, .. }, result) if key == FIELD_KEY => self.field_kept(result.ok(), context),
            (Purpose::Keep { key, name, .. }, Ok(record)) => {
                if let Ok(pattern) = Kept::decode(&record) {
                    self.shelf.put(key, pattern, context);
                    context
                        .tell(text!("Saved “{name}” to the library.", "「{name}」をライブラリに保存しました。"), None);
                }
            }
            (Purpose::Copy(_), Ok(text)) => context.request(Effect::Copy(as_text(&text))),
            (Purpose::Download(format), Ok(text)) => {
                let name: String = self
                    .info
                    .name
                    .chars()
                    .filter(|mark| mark.is_alphanumeric() || " -_".contains(*mark))
                    .take(60)
                    .collect();
                let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("pattern");
                context.request(Effect::Download(format!("{name}.{}", format.extension()), text));
            }
            (Purpose::Link(_), Ok(option)) if option.len() < MAX_LINK_BYTES => {
                self.link.made = format!(
                    "{}{}",
                    context.environment.address,
                    route::fragment("life", &[("share", &as_text(&option))])
                );
                context.request(Effect::Copy(self.link.made.clone()));
            }
            (Purpose::Link(_), _) => {
                self.link.made.clear();
                let download = Button::new(text!("Download", "ダウンロード"), "life.download", "macrocell");
                context.tell(
                    text!(
                        "This pattern is too large for a link. Share it as a file.",
                        "このパターンはリンクには大きすぎます。ファイルで共有してください。"
                    ),
                    Some(download),
                );
            }
            (_, Err(error)) => context.warn(
                text!("Could not write the pattern:", "パターンを書き出せませんでした：").then(&words::error(&error)),
            ),
        }
    }
}

fn report(notes: &[Note], context: &mut Context) {
    if !notes.is_empty() {
        context.warn(
            text!("Opened, but:", "開きましたが、")
                .then(&notes.iter().fold(Text::default(), |all, note| all.and(&words::note(note)))),
        );
    }
}
