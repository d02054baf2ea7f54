//! The site: loading screens when they are wanted, and the settings that it shares with them.
use gridplay::app::shell::{Environment, SiteMessage};
use gridplay::app::site::effect::{SiteEffect, SiteEvent};
use gridplay::app::site::state::Site;
use gridplay::app::stored::ScreenName::{Life, Twenty48};
use gridplay::app::stored::{ScreenName, Setting, Settings};
use gridplay::app::ui::Control;

use crate::browser::{Browser, Input};
use crate::check;
use crate::disk::Disk;

const BACKUP: &[u8] = include_bytes!("../data/backup-v1.gridplay");

/// What an event makes the site load, show, hide and open.
fn effects(site: &mut Site, event: SiteEvent) -> Vec<SiteEffect> {
    site.handle(event);
    let is_routine = |effect: &SiteEffect| {
        matches!(effect, SiteEffect::Message(_, SiteMessage::Adopt(_)) | SiteEffect::SetFragment(_))
    };
    site.take_effects().into_iter().filter(|effect| !is_routine(effect)).collect()
}

fn choose(name: &str) -> SiteEvent {
    SiteEvent::Control(Control::new("screen", name))
}

fn follow(screen: ScreenName, fragment: &str) -> SiteEffect {
    SiteEffect::Message(screen, SiteMessage::Follow(fragment.to_owned()))
}

#[check]
fn a_screen_is_loaded_once_and_shown_only_if_it_is_still_wanted() {
    let site = &mut Site::new(Environment::default(), Box::new(Disk::default().access(None)));
    assert_eq!(effects(site, SiteEvent::Route(String::new())), [SiteEffect::Load(Twenty48)]);
    assert_eq!(
        effects(site, SiteEvent::Loaded(Twenty48)),
        [SiteEffect::Message(Twenty48, SiteMessage::Show), follow(Twenty48, "")]
    );

    let link = "#/life?rle=3o!";
    assert_eq!(
        effects(site, SiteEvent::Route(link.to_owned())),
        [SiteEffect::Message(Twenty48, SiteMessage::Hide), SiteEffect::Load(Life)]
    );
    assert_eq!(effects(site, choose("life")), []);
    assert_eq!(effects(site, choose("2048")), [SiteEffect::Message(Twenty48, SiteMessage::Show)]);
    assert_eq!(effects(site, SiteEvent::Loaded(Life)), [follow(Life, link)]);
    assert_eq!(
        effects(site, choose("life")),
        [SiteEffect::Message(Twenty48, SiteMessage::Hide), SiteEffect::Message(Life, SiteMessage::Show)]
    );
}

#[check]
fn a_screen_that_failed_to_load_can_be_tried_again_with_its_link() {
    let site = &mut Site::new(Environment::default(), Box::new(Disk::default().access(None)));
    let link = "#/life?rle=3o!";
    assert_eq!(effects(site, SiteEvent::Route(link.to_owned())), [SiteEffect::Load(Life)]);
    assert_eq!(effects(site, SiteEvent::LoadFailed(Life)), []);
    assert_eq!(effects(site, SiteEvent::Control(Control::new("load-again", ""))), [SiteEffect::Load(Life)]);
    assert_eq!(
        effects(site, SiteEvent::Loaded(Life)),
        [SiteEffect::Message(Life, SiteMessage::Show), follow(Life, link)]
    );
}

#[check]
fn a_screen_of_another_build_is_tried_again_by_a_reload() {
    let site = &mut Site::new(Environment::default(), Box::new(Disk::default().access(None)));
    assert_eq!(effects(site, choose("life")), [SiteEffect::Load(Life)]);
    assert_eq!(effects(site, SiteEvent::Outdated(Life)), []);
    assert_eq!(effects(site, SiteEvent::Control(Control::new("load-again", ""))), [SiteEffect::Reload]);
}

#[check]
fn unreadable_settings_are_spoken_of_once() {
    let disk = Disk::default();
    disk.storage.borrow_mut().insert("gridplay.settings".to_owned(), "v=2".to_owned());
    let mut browser = Browser::open(disk, "#/life");
    assert!(browser.text("notice-text").contains("newer version"));
    browser.act("screen", "2048");
    assert_eq!(browser.text("notice-text"), "");
}

#[check]
fn a_setting_reaches_the_screen_that_is_hidden_and_one_that_is_loaded_later() {
    let mut browser = Browser::open(Disk::default(), "#/2048");
    browser.act("language", "ja");
    assert_eq!(browser.text("best-label"), "ベスト");
    browser.act("screen", "life");
    assert_eq!(browser.text("speed-text"), "毎秒10世代");
    browser.act("language", "en");
    browser.act("screen", "2048");
    assert_eq!(browser.text("best-label"), "Best");
}

#[check]
fn every_setting_is_stored_beside_those_of_a_later_build() {
    for setting in Setting::every() {
        let (name, value) = setting.written();
        let disk = Disk::default();
        disk.storage.borrow_mut().insert("gridplay.settings".to_owned(), "v=1&later=kept&grid=dotted".to_owned());
        let mut browser = Browser::open(disk, "#/life");
        // One of the two screens has its control.
        for screen in ["life", "2048"] {
            browser.act("screen", screen);
            browser.act(name, value);
        }
        let stored = browser.disk().storage.borrow()["gridplay.settings"].clone();
        assert!(Settings::decode(&stored).unwrap().each().any(|known| known == setting), "{name}={value} in {stored}");
        assert!(stored.contains("later=kept") && (name == "grid" || stored.contains("grid=dotted")), "{stored}");
    }
}

#[check]
fn an_import_reaches_a_screen_that_has_not_been_loaded() {
    let mut browser = Browser::open(Disk::default(), "#/2048");
    browser.send(Input::Site(SiteEvent::DataFile(BACKUP.to_vec())));
    browser.act("screen", "life");
    browser.act("panel", "library");
    assert!(browser.text("saved").starts_with("Imported field|保存"));
}
