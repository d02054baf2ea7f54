//! Reads ids, controls and English text out of our own markup.

use gridplay::app::ui::Control;
use scraper::{ElementRef, Html, Selector};

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

/// The value of an attribute on each element that has it.
pub fn attributes(markup: &str, name: &str) -> Vec<String> {
    let html = Html::parse_document(markup);
    html.root_element().descendent_elements().filter_map(|element| element.attr(name)).map(str::to_owned).collect()
}

/// What a control can hold. A slider or a text field is tried with one number.
fn values(control: ElementRef<'_>) -> Vec<&str> {
    match (control.value().name(), control.attr("type")) {
        ("select", _) => select(control, "option").iter().filter_map(|option| option.attr("value")).collect(),
        ("button", _) => vec![control.attr("value").unwrap_or("")],
        (_, Some("checkbox")) => vec!["off", "on"],
        _ => vec!["1"],
    }
}

/// Each way to fill in a form's named fields.
fn fillings(form: ElementRef) -> Vec<Vec<(String, String)>> {
    let mut fillings = vec![Vec::new()];
    for field in select(form, "[name]") {
        let name = field.attr("name").unwrap();
        let with = |so_far: &[_], value: &str| [so_far, &[(name.to_owned(), value.to_owned())]].concat();
        let values = values(field);
        fillings = fillings.iter().flat_map(|so_far| values.iter().map(|value| with(so_far, value))).collect();
    }
    fillings
}

/// Everything that the markup's controls can send, with each line of each menu.
pub fn controls(markup: &str) -> Vec<Control> {
    let html = Html::parse_document(markup);
    let mut controls = Vec::new();
    for element in select(html.root_element(), "[data-do]") {
        let name = element.attr("data-do").unwrap();
        if element.value().name() == "form" {
            controls.extend(fillings(element).into_iter().map(|fields| Control { name: name.to_owned(), fields }));
        } else {
            controls.extend(values(element).into_iter().map(|value| Control::new(name, value)));
        }
    }
    controls
}

/// English that has no Japanese. Text needs `data-ja` on its element, and an attribute `x` needs `data-ja-x`.
pub fn untranslated(markup: &str) -> Vec<String> {
    let html = Html::parse_document(markup);
    let mut missing = Vec::new();
    for element in select(html.root_element(), ":not([translate=no], noscript)") {
        let filled = |name: &str| element.attr(name).filter(|value| !value.is_empty());
        let text: String = element.children().filter_map(|child| Some(&**child.value().as_text()?)).collect();
        if text.contains(|letter: char| letter.is_ascii_alphabetic()) && filled("data-ja").is_none() {
            missing.push(text.trim().to_owned());
        }
        let lacking = ["aria-label", "label", "title", "placeholder"]
            .into_iter()
            .filter(|name| filled(&format!("data-ja-{name}")).is_none());
        missing.extend(lacking.filter_map(filled).map(str::to_owned));
    }
    missing
}

/// The ids in a style sheet's selectors.
pub fn styled_ids(css: &str) -> Vec<&str> {
    let selectors = css.rsplit('{').skip(1).map(|before| before.rsplit(['}', ';']).next().unwrap_or(""));
    let ids = selectors.flat_map(|selector| selector.split('#').skip(1));
    ids.filter_map(|id| id.split(|mark: char| !mark.is_ascii_alphanumeric() && mark != '-').next()).collect()
}
