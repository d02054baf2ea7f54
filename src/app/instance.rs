//! One mounted screen: the way in for its events, and the way out for its effects.

use super::context::{Context, Effect};
use super::environment::{Clock, Environment};
use super::later::LaterMarkup;
use super::order::Order;
use super::route::Route;
use super::screen::{ContextOf, Screen};
use super::stored::database::{Outcome, Reading};
use super::stored::settings::Setting;
use super::stored::storage::Backend;
use super::surround::{Command, Id};
use super::ui::control::{Commands, Control};
use super::ui::input::{Key, Phase, Pointer};
use super::ui::surface::{Surface, View};

/// Something that happened. `N` is what only one screen hears of.
#[derive(Debug)]
pub enum Event<N> {
    Control(Control),
    /// A key went down outside any text field.
    Key(Key),
    /// A mouse, finger or pen did something on the play area or the field.
    Pointer(Pointer),
    /// The browser is about to paint.
    Tick,
    /// A time asked for by [`Effect::WakeAfter`] has come.
    Timer,
    /// Whether text reached the clipboard.
    Copied(bool),
    /// What [`Effect::FetchMarkup`] brought.
    Markup(Option<String>),
    Database(Outcome),
    /// Another tab changed key-value storage.
    StorageChanged,
    Order(Order),
    News(N),
}

/// A screen with its context. It shares nothing with any other, apart from what its backend does.
pub struct Instance<S: Screen> {
    screen: S,
    context: ContextOf<S>,
    later: LaterMarkup,
}

impl<S: Screen> Instance<S> {
    /// Reads what is stored. It stays still until [`Order::Show`].
    pub fn new(environment: Environment, backend: Box<dyn Backend>, clock: Clock) -> Self {
        let mut context = Context::new(environment, backend, clock);
        let mut instance = Self { screen: S::new(&mut context), context, later: LaterMarkup::default() };
        instance.read_records("");
        instance
    }

    pub fn screen(&self) -> &S {
        &self.screen
    }

    pub fn context(&self) -> &ContextOf<S> {
        &self.context
    }

    pub fn is_shown(&self) -> bool {
        self.context.is_shown()
    }

    /// Whether something is moving, so that [`Event::Tick`] is needed.
    pub fn wants_tick(&self) -> bool {
        self.is_shown() && self.screen.wants_tick(&self.context)
    }

    /// What the events so far have asked the browser to do.
    pub fn take_effects(&mut self) -> Vec<Effect<S::Errand>> {
        self.context.take_effects()
    }

    /// Applies an event. Returns whether it had a use for it; if not, a key keeps its usual meaning.
    pub fn handle(&mut self, event: Event<S::News>, clock: Clock) -> bool {
        self.context.set_clock(clock);
        let is_input = match event {
            // A pointer may lift anywhere, even on Update, where a fetch would keep the old service worker awake.
            Event::Pointer(pointer) => pointer.phase != Phase::Up,
            _ => matches!(event, Event::Control(_) | Event::Key(_) | Event::Order(Order::OpenHelp)),
        };
        let mut is_used = true;
        match event {
            Event::Control(control) => is_used = self.use_control(&control),
            Event::Key(key) => is_used = self.screen.press(&key, &mut self.context) || self.press_around(&key),
            Event::Pointer(pointer) => self.screen.point(pointer, &mut self.context),
            Event::Tick if self.is_shown() => self.screen.tick(&mut self.context),
            Event::Tick => {}
            Event::Timer => self.context.expire_notice(clock.now),
            Event::Copied(is_copied) => self.screen.note_copied(is_copied, &mut self.context),
            Event::Markup(markup) => {
                let is_needed = self.screen.needs_later_markup(&self.context);
                self.later.note_answer(markup.is_some(), is_needed, &mut self.context);
            }
            Event::Database(outcome) => self.hear_database(outcome),
            Event::StorageChanged => self.screen.follow_storage(&mut self.context),
            Event::Order(order) => self.obey(order),
            Event::News(news) => self.screen.hear(news, &mut self.context),
        }
        self.screen.keep_up(&mut self.context);
        if let Some(file) = S::LATER_MARKUP.filter(|_| is_input || self.screen.needs_later_markup(&self.context)) {
            self.later.want(file, is_input, &mut self.context);
        }
        if self.context.storage().take_failure() {
            self.context.warn_of_storage();
        }
        is_used
    }

    /// Describes everything that is shown, apart from the board's tiles and the field's pixels.
    pub fn show_on(&self, surface: &mut dyn Surface) {
        let context = &self.context;
        let view = &mut View::new(surface, context.language());
        context.settings().show(S::HOME, view);
        context.show(view);
        for &(tab, id) in S::TABS {
            view.show(id, context.panel() == Some(tab));
        }
        self.screen.show(view, context);
    }

    /// Asks for those of the screen's records whose keys start with this.
    fn read_records(&mut self, start: &str) {
        for own in S::RECORDS {
            if own.starts_with(start) {
                self.context.read_records(own);
            } else if start.starts_with(own) {
                self.context.read_records(start);
            }
        }
    }

    /// The screen may have more to say of a failure, so it hears last.
    fn hear_database(&mut self, outcome: Outcome) {
        if matches!(outcome, Outcome::Written(_, false) | Outcome::Read(Reading { is_whole: false, .. })) {
            self.context.warn_of_storage();
        }
        match outcome {
            Outcome::Read(reading) => self.screen.read_records(reading, &mut self.context),
            Outcome::Written(write, is_stored) => self.screen.note_written(write, is_stored, &mut self.context),
            Outcome::Recovered => {
                self.context.withdraw_storage_warning();
                self.screen.note_recovery();
            }
            Outcome::Changed(start) => self.read_records(&start),
        }
    }

    fn use_control(&mut self, control: &Control) -> bool {
        if let Some(command) = S::Command::parse(control) {
            self.screen.run(command, &mut self.context);
        } else if let Some(command) = Command::parse(control) {
            self.run(command);
        } else if let Some(setting) = Setting::from_control(control, S::HOME) {
            self.context.choose(setting);
            self.screen.follow_settings(&mut self.context);
        } else {
            return false;
        }
        true
    }

    /// A key that the screen had no use for.
    fn press_around(&mut self, key: &Key) -> bool {
        let command = match key.key.as_str() {
            _ if key.command => return false,
            "?" => Command::OpenHelp,
            "Escape" if self.context.panel().is_some() => Command::Panel(None),
            "Escape" if self.context.has_notice() => Command::Dismiss,
            _ => return false,
        };
        self.run(command);
        true
    }

    fn run(&mut self, command: Command) {
        let context = &mut self.context;
        let is_open = context.panel().is_some();
        match command {
            Command::Panel(None) | Command::TogglePanel(_) if is_open => {
                context.set_panel(None);
                context.focus(self.screen.more_button());
            }
            Command::Panel(None) => {}
            Command::Panel(Some(tab)) | Command::TogglePanel(tab) => {
                context.set_panel(Some(tab));
                if !is_open {
                    context.focus(Id::Panel);
                }
            }
            Command::AcceptOffer => {
                if let Some(offered) = context.dismiss() {
                    self.screen.run(offered, context);
                }
            }
            Command::Dismiss => {
                context.dismiss();
            }
            Command::OpenHelp => context.request(Effect::OpenDialog(Id::Help.into())),
        }
    }

    fn obey(&mut self, order: Order) {
        let context = &mut self.context;
        match order {
            Order::Show => context.appear(),
            Order::Hide => {
                context.disappear();
                self.screen.hide(context);
            }
            Order::Adopt(settings) => {
                let mut has_changed = false;
                for setting in settings.iter().filter_map(|(name, value)| Setting::parse(name, value)) {
                    has_changed |= context.adopt(setting);
                }
                if has_changed {
                    self.screen.follow_settings(context);
                }
            }
            Order::Follow(fragment) => {
                let route = Route::parse(&fragment).unwrap_or(Route::plain(S::NAME));
                if route.screen == S::NAME {
                    self.screen.follow(&route, context);
                }
            }
            Order::OpenHelp => self.run(Command::OpenHelp),
            Order::Tell(text) => context.tell(text),
            Order::Warn(text) => context.warn(text),
            Order::StorageFailed => context.warn_of_storage(),
            Order::Imported => {
                self.screen.follow_storage(context);
                self.read_records("");
            }
        }
    }
}
