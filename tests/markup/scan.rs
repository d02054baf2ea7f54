//! Reads ids and controls out of our own markup, which always quotes its attributes and closes its elements.

use gridplay::app::ui::control::Control;

/// An opening or closing tag, without its brackets.
#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a str);

impl<'a> Tag<'a> {
    fn name(self) -> &'a str {
        self.0.split_whitespace().next().unwrap_or("")
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.split_once(&format!(" {name}=\""))?.1.split('"').next()
    }
}

pub fn tags(markup: &str) -> Vec<Tag<'_>> {
    markup.split('<').filter_map(|piece| piece.split_once('>')).map(|(tag, _)| Tag(tag)).collect()
}

/// The tags up to the end of the element that the first one opens.
fn inside<'a, 'b>(tags: &'b [Tag<'a>]) -> &'b [Tag<'a>] {
    let end = format!("/{}", tags[0].name());
    &tags[1..tags.iter().position(|tag| tag.name() == end).expect("the element is closed")]
}

/// What the control that the first tag opens can hold. A slider or a text field is tried with one number.
fn values<'a>(tags: &[Tag<'a>]) -> Vec<&'a str> {
    match (tags[0].name(), tags[0].attribute("type")) {
        ("select", _) => inside(tags).iter().filter_map(|option| option.attribute("value")).collect(),
        ("button", _) => vec![tags[0].attribute("value").unwrap_or("")],
        (_, Some("checkbox")) => vec!["off", "on"],
        _ => vec!["1"],
    }
}

/// Everything that the markup's controls can send, with each line of each menu.
pub fn controls(markup: &str) -> Vec<Control> {
    let tags = tags(markup);
    let mut controls = Vec::new();
    for (at, tag) in tags.iter().enumerate() {
        let Some(name) = tag.attribute("data-do") else { continue };
        if tag.name() == "form" {
            controls.extend(
                fillings(inside(&tags[at..])).into_iter().map(|fields| Control { name: name.to_owned(), fields }),
            );
        } else {
            controls.extend(values(&tags[at..]).into_iter().map(|value| Control::new(name, value)));
        }
    }
    controls
}

/// Each way to fill in a form's named fields.
fn fillings(form: &[Tag]) -> Vec<Vec<(String, String)>> {
    let mut fillings = vec![Vec::new()];
    for (at, tag) in form.iter().enumerate() {
        let Some(name) = tag.attribute("name") else { continue };
        let with = |so_far: &[_], value: &str| [so_far, &[(name.to_owned(), value.to_owned())]].concat();
        let values = values(&form[at..]);
        fillings = fillings.iter().flat_map(|so_far| values.iter().map(|value| with(so_far, value))).collect();
    }
    fillings
}

/// The ids in a style sheet's selectors.
pub fn styled_ids(css: &str) -> Vec<&str> {
    let selectors = css.rsplit('{').skip(1).map(|before| before.rsplit(['}', ';']).next().unwrap_or(""));
    let ids = selectors.flat_map(|selector| selector.split('#').skip(1));
    ids.filter_map(|id| id.split(|mark: char| !mark.is_ascii_alphanumeric() && mark != '-').next()).collect()
}
