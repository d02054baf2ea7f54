//! A library entry or a showpiece on the field: asking for it, its caption and its address, and the way back.

use super::ids::Id;
use crate::app::life::context::Context;
use crate::app::life::editing::editor::{Editor, Tool};
use crate::app::life::field::player::Player;
use crate::app::life::files::opening::{ExhibitInfo, PendingPattern};
use crate::app::life::guide::client::Guide;
use crate::app::life::guide::protocol::{Caption, Exhibit, GuideRequest};
use crate::app::life::storage::format::StoredView;
use crate::app::life::worker::protocol::{BuiltIn, OpenTarget, PatternSource};
use crate::app::shell::route;
use crate::app::shell::workers::{RequestId, WorkerId};
use crate::app::stored::setting_values::ScreenName;
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, text};
use crate::life::Rect;

const SWITCHES: [Id; 2] = [Id::InputA, Id::InputB];
const LABELS: [Id; 3] = [Id::LabelA, Id::LabelB, Id::LabelOut];

/// What the guide is asked for.
#[derive(Clone)]
pub struct ExhibitRequest {
    /// `None` for the first showpiece.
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

/// From the first exhibit of a row until the field is something else.
struct ExhibitVisit {
    /// How the user's own field was being watched.
    view: StoredView,
    tool: Tool,
    /// `None` once the field is not the one that it is about.
    caption: Option<Caption>,
    is_caption_closed: bool,
    has_address: bool,
    /// Whether the user has asked to go back, as against undoing.
    is_leaving: bool,
}

#[derive(Default)]
pub struct Exhibits {
    awaited: Option<(RequestId, ExhibitRequest)>,
    /// It is asked for again only if the user says so.
    has_failed: bool,
    visit: Option<ExhibitVisit>,
}

impl Exhibits {
    pub fn caption(&self) -> Option<&Caption> {
        self.visit.as_ref().filter(|visit| !visit.is_caption_closed)?.caption.as_ref()
    }

    pub fn is_awaiting(&self) -> bool {
        self.awaited.is_some() && !self.has_failed
    }

    pub fn ask(&mut self, request: ExhibitRequest, guide: &Guide, context: &mut Context) {
        guide.tell_if_loading(context);
        let id = context.ask(
            WorkerId::Guide,
            &GuideRequest::Exhibit(request.address.clone(), request.switches, context.language()),
        );
        self.awaited = Some((id, request));
        self.has_failed = false;
    }

    pub fn ask_again(&mut self, guide: &Guide, context: &mut Context) {
        if let Some((_, request)) = self.awaited.take() {
            self.ask(request, guide, context);
        }
    }

    pub fn on_death(&mut self) {
        self.has_failed = true;
    }

    /// The user has gone on to something else.
    pub fn forget_request(&mut self) {
        self.awaited = None;
    }

    pub fn next(&self) -> ExhibitRequest {
        ExhibitRequest::to_run(self.caption().and_then(|caption| caption.next.clone()))
    }

    /// The same exhibit, with one input switched.
    pub fn switched(&self, input: usize) -> Option<ExhibitRequest> {
        let caption = self.caption()?;
        let switches =
            self.awaited.as_ref().map_or(caption.switches?, |(_, request)| request.switches) ^ (1 << input.min(1));
        Some(ExhibitRequest { switches, ..ExhibitRequest::to_run(Some(caption.address.clone())) })
    }

    pub fn receive(
        &mut self,
        id: RequestId,
        answer: Result<Box<Exhibit>, Text>,
        context: &mut Context,
    ) -> Option<PendingPattern> {
        let (_, ExhibitRequest { target, may_play, .. }) = self.awaited.take_if(|(awaited, _)| *awaited == id)?;
        let Exhibit { pattern, presentation, caption } = *answer.map_err(|why| context.warn(why)).ok()?;
        let show = Some(ExhibitInfo { presentation, caption, may_play });
        Some(PendingPattern { show, ..PendingPattern::new(PatternSource::Exhibit(pattern), target) })
    }

    /// An exhibit has become the field. `before` is how the field before it was being watched.
    pub fn begin(
        &mut self,
        show: ExhibitInfo,
        before: StoredView,
        player: &mut Player,
        editor: &mut Editor,
        context: &mut Context,
    ) {
        let (view, tool) = self.visit.take().map_or((before, editor.tool()), |last| (last.view, last.tool));
        // A finger on a showpiece means to look around, and not to spoil it.
        editor.set_tool(if show.is_showpiece() { Tool::Pan } else { tool });
        player.viewpoint.stage(show.presentation);
        player.playback.stage(Some(show.presentation));
        player.playback.set_speed(show.presentation.speed.into(), context.now());
        if show.may_play {
            player.playback.play_after_a_look(context.now());
        }
        let caption = show.caption;
        context.set_fragment(fragment(&caption));
        context.announce(caption.title.clone().then(&caption.text));
        let caption = Some(caption);
        self.visit =
            Some(ExhibitVisit { view, tool, caption, is_caption_closed: false, has_address: true, is_leaving: false });
    }

    pub fn close_caption(&mut self) {
        if let Some(visit) = &mut self.visit {
            visit.is_caption_closed = true;
        }
    }

    pub fn leave(&mut self) {
        if let Some(visit) = &mut self.visit {
            visit.is_leaving = true;
        }
    }

    pub fn link(&self, context: &Context) -> Option<String> {
        Some(context.environment().address.clone() + &fragment(self.caption()?))
    }

    /// The field's description has changed, so it is another field.
    pub fn on_replacement(&mut self, player: &mut Player) {
        if self.visit.as_mut().and_then(|visit| visit.caption.take()).is_some() {
            player.playback.stage(None);
            if player.viewpoint.unstage() {
                player.viewpoint.fit();
            }
        }
    }

    pub fn on_status(&mut self, player: &mut Player, editor: &mut Editor, context: &mut Context) {
        let status = player.connection.status();
        let has_gone_back = status.can_redo;
        let could_leave = status.can_leave_exhibits;
        let Some(visit) = self.visit.take_if(|_| status.built_in != BuiltIn::Exhibit) else { return };
        if visit.has_address {
            context.set_fragment(route::fragment(ScreenName::Life, &[]));
        }
        if visit.caption.is_some() && !has_gone_back && could_leave && !context.has_notice() {
            context.tell(text!(
                "You have changed it, so it is your field now. Undo leads back to the one before.",
                "編集したので、これがあなたの盤面になりました。「元に戻す」で前の盤面に戻れます。"
            ));
        }
        player.playback.stage(None);
        player.viewpoint.unstage();
        if editor.tool() == Tool::Pan {
            editor.set_tool(visit.tool);
        }
        if visit.caption.is_none() {
            player.playback.set_speed(visit.view.speed.into(), context.now());
        }
        if has_gone_back {
            player.resume(
                visit.view,
                (!visit.view.is_framed).then_some(visit.view.camera),
                visit.is_leaving,
                context.now(),
            );
        }
    }

    /// While the address names an exhibit, the field that is kept is still the one before it. This is that one's view.
    pub fn view_behind(&self) -> Option<StoredView> {
        self.visit.as_ref().filter(|visit| visit.has_address).map(|visit| visit.view)
    }

    /// The address starts an exhibit afresh, so it goes once a reload should bring back the field as it is.
    pub fn update(&mut self, is_playing: bool, context: &mut Context) {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.has_address) else { return };
        if !is_playing || visit.caption.is_none() {
            visit.has_address = false;
            context.set_fragment(route::fragment(ScreenName::Life, &[]));
        }
    }

    pub fn show(&self, player: &Player, view: &mut View) {
        let caption = self.caption();
        view.show(Id::Caption, caption.is_some());
        for (at, id) in LABELS.into_iter().enumerate() {
            let cell = caption.and_then(|caption| caption.labels.get(at));
            player.show_box(view, id, cell.map(|&(x, y)| Rect::new(x.into(), y.into(), 1, 1)));
        }
        let Some(caption) = caption else { return };
        view.text(Id::CaptionTitle, &caption.title);
        view.text(Id::CaptionText, &caption.text);
        view.text(Id::CaptionCredit, &caption.credit);
        view.show(Id::CaptionNext, caption.next.is_some());
        view.show(Id::CaptionBack, player.connection.status().can_leave_exhibits);
        for (bit, id) in SWITCHES.into_iter().enumerate() {
            let is_on = caption.switches.is_some_and(|off| off >> bit & 1 == 0);
            view.show(id, caption.switches.is_some());
            view.flag(id, "data-on", is_on);
            view.state(id, "aria-pressed", is_on);
        }
    }
}

fn fragment(caption: &Caption) -> String {
    route::fragment(ScreenName::Life, &[("pattern", &caption.address)])
}
