//! The rules, tried on small crates that break them in one way each.

use std::collections::BTreeMap;

use crate::read::read;
use crate::rules::{circles, layers, owners, screens};
use crate::source::Source;

const SOUND: [(&str, &str); 11] = [
    ("src/lib.rs", "mod api; mod app; mod compact; mod life; mod twenty48; mod web; pub use web::Host as Root;"),
    ("src/api/mod.rs", "use wasm_bindgen::prelude::*; use crate::{life::Field, twenty48::Board};"),
    ("src/app/mod.rs", "mod a; mod b; mod life; mod twenty48; pub use a::A; pub use b::*; pub use life::Screen;"),
    ("src/app/a.rs", "use super::b::B; pub struct A(B); pub fn start() {}"),
    ("src/app/b.rs", "pub struct B;"),
    ("src/app/life.rs", "pub struct Screen(crate::life::Field);"),
    ("src/app/twenty48.rs", "pub struct Game(crate::twenty48::Board);"),
    ("src/compact.rs", "pub fn checksum() {}"),
    ("src/life/mod.rs", "use crate::compact::checksum; pub struct Field;"),
    ("src/twenty48/mod.rs", "pub struct Board;"),
    ("src/web/mod.rs", "use crate::app::A; pub use web_sys::Element; pub struct Host(A);"),
];

/// The sound crate, with more text at the end of some files.
fn with(additions: &[(&str, &str)]) -> Source {
    let mut files: BTreeMap<_, _> = SOUND.iter().map(|&(file, text)| (file, text.to_owned())).collect();
    for (file, text) in additions {
        files.entry(file).or_default().push_str(text);
    }
    read(files.iter().map(|(file, text)| (*file, text.as_str())))
}

#[track_caller]
fn assert_caught(rule: fn(&Source) -> Vec<String>, additions: &[(&str, &str)], words: &str) {
    let complaints = rule(&with(additions)).join("\n");
    assert!(complaints.contains(words), "{additions:?} should give {words:?}, but gave {complaints:?}");
}

#[track_caller]
fn assert_sound(additions: &[(&str, &str)]) {
    let source = with(additions);
    let complaints = [layers, screens, circles, owners].map(|rule| rule(&source)).concat();
    assert!(complaints.is_empty(), "{additions:?} gave {complaints:?}");
}

#[test]
fn a_higher_layer_is_found_however_it_is_written() {
    for text in [
        "use crate::web::Host;",
        "use crate::{life::Field, web::{self}};",
        "use super::super::web::Host;",
        "use self::super::super::web::*;",
        "use crate::web as quiet;",
        "use crate as top; type T = top::web::Host;",
        "use crate::*; type T = web::Host;",
        "use crate::Root;",
        "fn f() { use crate::{web::Host as _}; }",
        "fn f(_: Vec<super::super::web::Host>) {}",
        "fn f() { <crate::web::Host as Default>::default(); }",
        "fn f() { assert!(matches!(0..crate::web::Host::new(), _)); }",
        "macro_rules! m { () => { $crate::web::Host }; }",
        "m! { use crate::{life, web::{Host}}; }",
        "#[derive(crate::web::Trait)] struct S;",
        "struct S(#[serde(with = \"crate::web::codec\")] u8);",
        "#[cfg(test)] mod tests { use super::super::super::web::Host; }",
    ] {
        assert_caught(layers, &[("src/app/b.rs", text)], "src/app/b.rs may not name web");
    }
}

#[test]
fn each_layer_is_held_to_its_arrows() {
    for (file, forbidden) in [
        ("src/life/mod.rs", &["twenty48", "app", "web", "api"][..]),
        ("src/twenty48/mod.rs", &["life", "app", "web", "api"]),
        ("src/compact.rs", &["twenty48", "life", "app", "web", "api"]),
        ("src/app/mod.rs", &["web", "api"]),
        ("src/api/mod.rs", &["app", "web"]),
        ("src/web/mod.rs", &["api"]),
    ] {
        for layer in forbidden {
            let text = format!("use super::{{{layer} as other}};");
            assert_caught(layers, &[(file, &text)], &format!("{file} may not name {layer}"));
        }
    }
}

#[test]
fn a_browser_crate_is_found_however_it_is_written() {
    for text in [
        "use {std::fmt, js_sys as quiet};",
        "use web_sys;",
        "extern crate getrandom as quiet;",
        "use crate::web::Element;",
        "fn f() { ::gloo_timers::start(); }",
        "fn f() { println!(\"{}\", js_sys::Date::now()); }",
        "#[cfg_attr(all(), wasm_bindgen)] struct S;",
    ] {
        let complaints = layers(&with(&[("src/life/mod.rs", text)])).join("\n");
        let crates = ["js_sys", "web_sys", "getrandom", "gloo_timers", "wasm_bindgen"];
        assert!(crates.iter().any(|name| complaints.contains(&format!("may not name {name}"))), "{text}");
    }
}

#[test]
fn one_screen_may_not_reach_the_other() {
    for text in ["use super::{life::Screen};", "use crate::app::Screen;", "use super::*; type T = Screen;"] {
        assert_caught(screens, &[("src/app/twenty48.rs", text)], "src/app/twenty48.rs may not name app::life");
    }
    assert_caught(screens, &[("src/app/life.rs", "type T = super::twenty48::Game;")], "may not name app::twenty48");
}

#[test]
fn a_circle_is_found_however_it_is_closed() {
    for text in [
        "use super::{a::{A}};",
        "use super::a::A as Other;",
        "use crate::app::A;",
        "pub use super::a::A;",
        "use super::*; fn f(_: A) {}",
        "use super::a::{self as other}; fn f(_: other::A) {}",
        "fn f() { use super::a::*; A::new(); }",
        "fn f() { vec![crate::app::A::new()]; }",
        "macro_rules! m { () => { $crate::app::A }; }",
    ] {
        assert_caught(circles, &[("src/app/b.rs", text)], "src/app/a.rs -> src/app/b.rs (B) -> src/app/a.rs (A)");
    }
    let shared_macro = [("src/app/a.rs", "macro_rules! m { () => {}; }"), ("src/app/b.rs", "fn f() { m!(); }")];
    assert_caught(circles, &shared_macro, "src/app/a.rs (m)");
    let made_by_macro = [("src/app/a.rs", "names! { Name }"), ("src/app/b.rs", "use super::a::Name;")];
    assert_caught(circles, &made_by_macro, "src/app/a.rs (Name)");
    let long = [("src/app/b.rs", "use super::c::C;"), ("src/app/c.rs", "pub struct C(super::A);")];
    assert_caught(circles, &long, "3 files import each other");
}

#[test]
fn a_parent_is_on_a_circle_only_if_it_uses_its_child() {
    let child = ("src/app/b.rs", "use super::LIMIT;");
    assert_sound(&[child, ("src/app/mod.rs", "const LIMIT: u8 = 1;")]);
    let parent = ("src/app/mod.rs", "const LIMIT: u8 = 1; fn f(_: B) {}");
    assert_caught(circles, &[child, parent], "src/app/b.rs -> src/app/mod.rs (LIMIT) -> src/app/b.rs (B)");
}

#[test]
fn what_only_looks_like_an_import_is_let_be() {
    for text in [
        "/** crate::web::Host */ const S: &str = \"crate::web::Host web_sys\";",
        "use super::a::*; fn f(start: u8) { g(start); m!(start, x.start, S { start: 1 }); }",
        "use super::*; struct A; fn f(_: A) {}",
        "fn f() { use std::fmt as a; a::A(); }",
        "pub(in crate::app) fn f() {} #[cfg(test)] mod tests { use super::*; type T = B; }",
        "macro_rules! m { () => {}; } pub(crate) use m;",
    ] {
        assert_sound(&[("src/app/b.rs", text)]);
    }
}

#[test]
fn methods_stay_with_their_type() {
    for text in [
        "impl B {}",
        "impl crate::app::B {}",
        "use super::B as Other; impl Other {}",
        "type Other = B; impl Other {}",
        "fn f() { impl B {} }",
    ] {
        assert_caught(owners, &[("src/app/a.rs", text)], "src/app/a.rs has an `impl B`, which belongs in src/app/b.rs");
    }
    assert_sound(&[("src/app/a.rs", "impl A {} impl Default for B {}")]);
}

#[test]
fn a_struct_that_changes_itself_keeps_its_fields_private() {
    for (text, fields) in [
        ("struct S { pub x: u8, y: u8 } impl S { fn f(&mut self) {} }", "private: x"),
        ("struct S<T> { pub(super) x: T } impl<T> S<T> { fn f(self: &mut Self) {} }", "private: x"),
        ("struct S(u8, pub(crate) u8); impl Trait for S { fn f(&mut self) {} }", "private: 1"),
    ] {
        assert_caught(owners, &[("src/web/mod.rs", text)], fields);
    }
    assert_sound(&[("src/web/mod.rs", "struct S { pub x: u8 } impl S { fn f(&self) {} fn g(mut self) {} }")]);
    assert_sound(&[("src/web/mod.rs", "struct S { x: u8 } impl S { fn f(&mut self) {} }")]);
    assert_sound(&[("src/life/mod.rs", "struct S { pub x: u8 } impl S { fn f(&mut self) {} }")]);
}
