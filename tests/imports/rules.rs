//! Each rule returns its complaints.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::source::{Item, Mention, MentionKind, Resolver, Scope, ScopeId, Source, Target};

/// Each layer, and those that it may import. Any other module, such as `compact`, lies below them all.
const LAYERS: [(&str, &[&str]); 6] = [
    ("web", &["app", "linker", "twenty48", "life"]),
    ("app", &["twenty48", "life"]),
    ("api", &["linker", "twenty48", "life"]),
    ("linker", &["life"]),
    ("twenty48", &[]),
    ("life", &[]),
];
const BROWSER_LAYERS: [&str; 3] = ["web", "api", "linker"];
/// How their names start.
const BROWSER_CRATES: [&str; 6] =
    ["wasm_bindgen", "js_sys", "web_sys", "gloo", "getrandom", "console_error_panic_hook"];
const SCREENS: [[&str; 2]; 2] = [["app", "twenty48"], ["app", "life"]];

fn is_in(scope: &Scope, module: &[&str]) -> bool {
    scope.module.iter().take(module.len()).eq(module)
}

fn is_in_page(scope: &Scope) -> bool {
    is_in(scope, &["app"]) || is_in(scope, &["web"])
}

/// Where a mention ends, and every module on the way there.
fn reached<'a>(source: &'a Source, mention: &Mention) -> Vec<&'a Scope> {
    let mut resolver = Resolver::new(source);
    let ends = resolver.mention(mention).into_iter().filter_map(|target| match target {
        Target::Module(scope) | Target::Item(scope, _) => Some(scope),
        Target::Outside(_) => None,
    });
    ends.chain(resolver.passed).map(|scope| &source.scopes[scope]).collect()
}

pub fn layers(source: &Source) -> Vec<String> {
    let mut complaints = BTreeSet::new();
    for mention in &source.mentions {
        let from = &source.scopes[mention.scope];
        let mut complain = |about: &str| {
            complaints.insert(format!("{} may not name {about}, as `{}` does", from.file, mention.path.join("::")));
        };
        let allowed = LAYERS.iter().find(|(layer, _)| is_in(from, &[layer])).map_or(&[][..], |(_, below)| below);
        let reached = reached(source, mention);
        for (layer, _) in LAYERS {
            // The root re-exports from any layer. Whoever uses such a name is judged by where it leads.
            let may_name = from.module.is_empty() || is_in(from, &[layer]) || allowed.contains(&layer);
            if !may_name && reached.iter().any(|scope| is_in(scope, &[layer])) {
                complain(layer);
            }
        }
        if BROWSER_LAYERS.iter().any(|layer| is_in(from, &[layer])) {
            continue;
        }
        for target in Resolver::new(source).mention(mention) {
            if let Target::Outside(name) = target
                && BROWSER_CRATES.iter().any(|start| name.starts_with(start))
            {
                complain(&name);
            }
        }
    }
    complaints.into_iter().collect()
}

pub fn screens(source: &Source) -> Vec<String> {
    let mut complaints = BTreeSet::new();
    for mention in &source.mentions {
        let from = &source.scopes[mention.scope];
        for (own, other) in [(SCREENS[0], SCREENS[1]), (SCREENS[1], SCREENS[0])] {
            if is_in(from, &own) && reached(source, mention).iter().any(|scope| is_in(scope, &other)) {
                let path = mention.path.join("::");
                complaints.insert(format!("{} may not name {}, as `{path}` does", from.file, other.join("::")));
            }
        }
    }
    complaints.into_iter().collect()
}

/// For each file, the files whose items it uses, with one such item.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

fn page_graph(source: &Source) -> Graph<'_> {
    let mut graph = Graph::new();
    for mention in &source.mentions {
        let from = &source.scopes[mention.scope];
        for target in Resolver::new(source).mention(mention) {
            let Target::Item(scope, name) = target else { continue };
            let to = &source.scopes[scope];
            let only_passes_it_up = mention.kind == MentionKind::ReExport && to.module.starts_with(&from.module);
            if is_in_page(from) && is_in_page(to) && from.file != to.file && !only_passes_it_up {
                graph.entry(&from.file).or_default().entry(&to.file).or_insert(name);
            }
        }
    }
    graph
}

/// The shortest way from a file to each that it reaches, which includes itself only on a circle.
fn routes<'a>(graph: &Graph<'a>, start: &'a str) -> BTreeMap<&'a str, String> {
    let mut routes = BTreeMap::new();
    let mut queue = VecDeque::from([(start, start.to_owned())]);
    while let Some((file, route)) = queue.pop_front() {
        for (&next, item) in graph.get(file).into_iter().flatten() {
            if !routes.contains_key(next) {
                let longer = format!("{route} -> {next} ({item})");
                routes.insert(next, longer.clone());
                queue.push_back((next, longer));
            }
        }
    }
    routes
}

/// One complaint for each group of files that all reach each other, with a circle through each file.
pub fn circles(source: &Source) -> Vec<String> {
    let graph = page_graph(source);
    let all: BTreeMap<_, _> = graph.keys().map(|&file| (file, routes(&graph, file))).collect();
    let reaches = |from: &str, to: &str| all[from].contains_key(to);
    let group_of = |file| all.keys().copied().filter(|other| reaches(file, other) && reaches(other, file)).collect();
    let groups: BTreeSet<Vec<&str>> = all.keys().copied().filter(|file| reaches(file, file)).map(group_of).collect();
    let describe = |group: Vec<&str>| {
        let circles: Vec<_> = group.iter().map(|file| all[file][file].as_str()).collect();
        format!("{} files import each other:\n  {}", group.len(), circles.join("\n  "))
    };
    groups.into_iter().map(describe).collect()
}

/// Where a type is defined and its name there, seen through any aliases.
fn defined_type(source: &Source, scope: ScopeId, path: &[String]) -> Option<(ScopeId, String)> {
    Resolver::new(source).path(scope, path).into_iter().find_map(|target| {
        let Target::Item(scope, name) = target else { return None };
        match source.scopes[scope].items.get(&name) {
            Some(Item::Alias(aliased)) => defined_type(source, scope, aliased),
            _ => Some((scope, name)),
        }
    })
}

pub fn owners(source: &Source) -> Vec<String> {
    let mut complaints = BTreeSet::new();
    for block in &source.impls {
        let Some((scope, name)) = defined_type(source, block.scope, &block.self_type) else { continue };
        let from = &source.scopes[block.scope];
        let home = &source.scopes[scope];
        if block.is_inherent && from.file != home.file && (is_in_page(from) || is_in_page(home)) {
            complaints.insert(format!("{} has an `impl {name}`, which belongs in {}", from.file, home.file));
        }
        if let Some(Item::Struct { open_fields }) = home.items.get(&name)
            && is_in_page(home)
            && block.has_mut_method
            && !open_fields.is_empty()
        {
            let fields = open_fields.join(", ");
            complaints
                .insert(format!("{}: {name} has a `&mut self` method, so make these private: {fields}", home.file));
        }
    }
    complaints.into_iter().collect()
}
