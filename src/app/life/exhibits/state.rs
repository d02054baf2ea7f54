//! Asks for an exhibit, shows its caption, puts it in the address, and leads back to the user's own field.

use super::ids::Id;
use crate::app::life::editing::Tool;
use crate::app::life::files::ExhibitInfo;
use crate::app::life::guide::{Caption, GuideRequest};
use crate::app::life::storage::StoredView;
use crate::app::life::worker::{BuiltInPattern, OpenTarget};
use crate::app::life::{Context, LifeScreen, fragment};
use crate::app::shell::{NoticeKind, RequestId, WorkerId};
use crate::app::ui::{View, text};
use crate::life::Rect;

const SWITCHES: [Id; 2] = [Id::InputA, Id::InputB];
const LABELS: [Id; 3] = [Id::LabelA, Id::LabelB, Id::LabelOut];

#[derive(Clone)]
pub struct ExhibitRequest {
    /// `None` asks for the first showpiece.
    pub address: Option<String>,
    pub switches: u8,
    pub target: OpenTarget,
    pub may_play: bool,
}

impl ExhibitRequest {
    pub fn to_run(address: Option<String>) -> Self {
        Self { address, switches: 0, target: OpenTarget::Field, may_play: true }
    }
}

/// A visit lasts from the first of several exhibits in a row until the field is no exhibit.
struct ExhibitVisit {
    /// The view of the user's own field, from before the visit.
    view: StoredView,
    tool: Tool,
    /// This becomes `None` when the field is no longer the exhibit that it describes.
    caption: Option<Caption>,
    has_address: bool,
}

#[derive(Default)]
pub struct Exhibits {
    pub awaited: Option<(RequestId, ExhibitRequest)>,
    /// A request that has failed is sent again only if the user says so.
    pub has_failed: bool,
    /// Whether the guide has answered, and so has been downloaded.
    pub is_guide_loaded: bool,
    visit: Option<ExhibitVisit>,
    pub is_caption_closed: bool,
    /// Whether the user is going back with the caption's button, and not with Undo.
    pub is_leaving: bool,
}

impl Exhibits {
    pub fn caption(&self) -> Option<&Caption> {
        self.visit.as_ref()?.caption.as_ref().filter(|_| !self.is_caption_closed)
    }

    pub fn is_awaiting(&self) -> bool {
        self.awaited.is_some() && !self.has_failed
    }

    pub fn ask(&mut self, request: ExhibitRequest, context: &mut Context) {
        // Nothing else on the screen explains the wait.
        if !self.is_guide_loaded {
            context.tell(text!("Loading…", "読み込み中…")).of_kind(NoticeKind::Loading);
        }
        let message = GuideRequest::Exhibit(request.address.clone(), request.switches, context.language());
        self.awaited = Some((context.ask(WorkerId::Guide, &message), request));
        self.has_failed = false;
    }

    /// While the address names an exhibit, the stored field is still the one before it. Returns that field's view.
    pub fn view_behind(&self) -> Option<StoredView> {
        self.visit.as_ref().filter(|visit| visit.has_address).map(|visit| visit.view)
    }

    /// An address starts its exhibit afresh, so this removes it once a reload should bring back the field as it is.
    pub fn update(&mut self, is_playing: bool, context: &mut Context) {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.has_address) else { return };
        if !is_playing || visit.caption.is_none() {
            visit.has_address = false;
            context.set_fragment(fragment(&[]));
        }
    }
}

impl LifeScreen {
    /// Starts an exhibit that has become the field. `before` is the view of the field that it replaced.
    pub(crate) fn begin_exhibit(&mut self, exhibit: ExhibitInfo, before: StoredView, context: &mut Context) {
        let ExhibitInfo { presentation, caption, may_play } = exhibit;
        let (view, tool) =
            self.exhibits.visit.take().map_or((before, self.editor.tool()), |last| (last.view, last.tool));
        // Someone who touches a showpiece wants to look around, and not to draw on it.
        self.editor.set_tool(if caption.is_showpiece() { Tool::Pan } else { tool });
        self.player.viewpoint.present(presentation);
        self.player.playback.presentation = Some(presentation);
        self.player.playback.set_speed(presentation.speed.into(), context.now());
        if may_play {
            self.player.playback.play_after_delay(context.now());
        }
        context.set_fragment(caption.fragment());
        context.announce(caption.title.clone().then(&caption.text));
        self.exhibits.visit = Some(ExhibitVisit { view, tool, caption: Some(caption), has_address: true });
        self.exhibits.is_caption_closed = false;
        self.exhibits.is_leaving = false;
    }

    /// Ends an exhibit's caption and presentation, once the field is another pattern.
    pub(crate) fn drop_caption(&mut self) {
        if self.exhibits.visit.as_mut().and_then(|visit| visit.caption.take()).is_some() {
            self.player.playback.presentation = None;
            if self.player.viewpoint.end_presentation() {
                self.player.viewpoint.fit();
            }
        }
    }

    /// Ends the visit if the field is no longer an exhibit.
    pub(crate) fn check_exhibit_visit(&mut self, context: &mut Context) {
        let status = self.player.connection.status();
        let has_gone_back = status.can_redo;
        let could_leave = status.can_leave_exhibits;
        let Some(visit) = self.exhibits.visit.take_if(|_| status.built_in != BuiltInPattern::Exhibit) else { return };
        if visit.has_address {
            context.set_fragment(fragment(&[]));
        }
        if visit.caption.is_some() && !has_gone_back && could_leave && !context.has_notice() {
            context.tell(text!(
                "You have changed it, so it is your field now. Undo leads back to the one before.",
                "編集したので、これがあなたの盤面になりました。「元に戻す」で前の盤面に戻れます。"
            ));
        }
        self.player.playback.presentation = None;
        self.player.viewpoint.end_presentation();
        if self.editor.tool() == Tool::Pan {
            self.editor.set_tool(visit.tool);
        }
        if visit.caption.is_none() {
            self.player.playback.set_speed(visit.view.speed.into(), context.now());
        }
        if has_gone_back {
            let camera = (!visit.view.is_framed).then_some(visit.view.camera);
            self.player.resume(visit.view, camera, self.exhibits.is_leaving, context.now());
        }
    }

    pub(crate) fn show_caption(&self, view: &mut View) {
        let caption = self.exhibits.caption();
        view.show(Id::Caption, caption.is_some());
        for (at, id) in LABELS.into_iter().enumerate() {
            let cell = caption.and_then(|caption| caption.labels.get(at));
            self.player.show_box(view, id, cell.map(|&(x, y)| Rect::new(x.into(), y.into(), 1, 1)));
        }
        let Some(caption) = caption else { return };
        view.text(Id::CaptionTitle, &caption.title);
        view.text(Id::CaptionText, &caption.text);
        view.text(Id::CaptionCredit, &caption.credit);
        view.show(Id::CaptionNext, caption.next.is_some());
        view.show(Id::CaptionBack, self.player.connection.status().can_leave_exhibits);
        for (bit, id) in SWITCHES.into_iter().enumerate() {
            let is_on = caption.switches.is_some_and(|off| off >> bit & 1 == 0);
            view.show(id, caption.switches.is_some());
            view.flag(id, "data-on", is_on);
            view.state(id, "aria-pressed", is_on);
        }
    }
}
