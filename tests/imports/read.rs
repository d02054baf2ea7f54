//! Parses files into a [`Source`]. Code under every `cfg` is read.

use std::collections::BTreeSet;

use syn::visit::{self, Visit};

use crate::source::{Impl, Item, Mention, MentionKind, Scope, ScopeId, Segments, Source};
use crate::tokens;

/// Takes each file's name, such as `src/app/mod.rs`, and its text.
pub fn read<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Source {
    let mut reader = Reader::default();
    for (file, text) in files {
        let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{file}: {error}"));
        let stem = file.trim_start_matches("src/").trim_end_matches(".rs").trim_end_matches("/mod");
        let module = if stem == "lib" { Vec::new() } else { stem.split('/').map(str::to_owned).collect() };
        reader.enter_module(file.to_owned(), module);
        reader.visit_file(&syntax);
    }
    reader.source
}

#[derive(Default)]
struct Reader {
    source: Source,
    scope: ScopeId,
    /// The variables of the item being read. They hide whatever else has their names.
    variables: BTreeSet<String>,
}

fn segments(path: &syn::Path) -> Segments {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn type_path(written: &syn::Type) -> Option<Segments> {
    let syn::Type::Path(path) = written else { return None };
    Some(segments(&path.path))
}

fn is_private(visibility: &syn::Visibility) -> bool {
    match visibility {
        syn::Visibility::Inherited => true,
        syn::Visibility::Restricted(within) => within.path.is_ident("self"),
        syn::Visibility::Public(_) => false,
    }
}

fn takes_mut_self(item: &syn::ImplItem) -> bool {
    let syn::ImplItem::Fn(method) = item else { return false };
    let receiver = method.sig.receiver().map(|receiver| &*receiver.ty);
    matches!(receiver, Some(syn::Type::Reference(reference)) if reference.mutability.is_some())
}

fn definition(item: &syn::Item) -> Option<(&syn::Ident, Item)> {
    Some(match item {
        syn::Item::Struct(item) => {
            let open = item.fields.iter().enumerate().filter(|(_, field)| !is_private(&field.vis));
            let names = open.map(|(at, field)| field.ident.as_ref().map_or(at.to_string(), ToString::to_string));
            (&item.ident, Item::Struct { open_fields: names.collect() })
        }
        syn::Item::Type(item) => (&item.ident, type_path(&item.ty).map_or(Item::Other, Item::Alias)),
        syn::Item::Const(item) => (&item.ident, Item::Other),
        syn::Item::Enum(item) => (&item.ident, Item::Other),
        syn::Item::Fn(item) => (&item.sig.ident, Item::Other),
        syn::Item::Macro(item) => (item.ident.as_ref()?, Item::Other),
        syn::Item::Static(item) => (&item.ident, Item::Other),
        syn::Item::Trait(item) => (&item.ident, Item::Other),
        syn::Item::Union(item) => (&item.ident, Item::Other),
        _ => return None,
    })
}

impl Reader {
    fn here(&mut self) -> &mut Scope {
        &mut self.source.scopes[self.scope]
    }

    /// Two inline modules of one name, under different `cfg`s, are read as one.
    fn enter_module(&mut self, file: String, module: Segments) {
        let next = self.source.scopes.len();
        self.scope = *self.source.modules.entry(module.clone()).or_insert(next);
        if self.scope == next {
            self.source.scopes.push(Scope { file, module, ..Scope::default() });
        }
    }

    fn mention(&mut self, path: Segments, kind: MentionKind) {
        self.source.mentions.push(Mention { scope: self.scope, path, kind });
    }

    fn mention_inline(&mut self, path: Segments, kind: MentionKind) {
        let is_variable = kind == MentionKind::Plain && path.len() == 1 && self.variables.contains(&path[0]);
        if !is_variable {
            self.mention(path, kind);
        }
    }

    fn import(&mut self, mut path: Segments, name: &syn::Ident, rename: Option<&syn::Ident>, kind: MentionKind) {
        if name != "self" || path.is_empty() {
            path.push(name.to_string());
        }
        let known_as = rename.map_or_else(|| path[path.len() - 1].clone(), ToString::to_string);
        self.here().imports.push((known_as, path.clone()));
        self.mention(path, kind);
    }

    fn use_tree(&mut self, mut prefix: Segments, tree: &syn::UseTree, kind: MentionKind) {
        match tree {
            syn::UseTree::Path(step) => {
                prefix.push(step.ident.to_string());
                self.use_tree(prefix, &step.tree, kind);
            }
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.use_tree(prefix.clone(), tree, kind)),
            syn::UseTree::Name(leaf) => self.import(prefix, &leaf.ident, None, kind),
            syn::UseTree::Rename(leaf) => self.import(prefix, &leaf.ident, Some(&leaf.rename), kind),
            syn::UseTree::Glob(_) => {
                self.here().globs.push(prefix.clone());
                self.mention(prefix, kind);
            }
        }
    }
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &syn::Item) {
        if let Some((name, defined)) = definition(item) {
            self.here().items.insert(name.to_string(), defined);
            if matches!(item, syn::Item::Macro(_)) && self.here().outer.is_none() {
                self.source.macros.insert(name.to_string(), self.scope);
            }
        }
        let outer_variables = std::mem::take(&mut self.variables);
        visit::visit_item(self, item);
        self.variables = outer_variables;
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.variables.clear();
        visit::visit_impl_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let file = self.here().file.clone();
        let is_moved = item.attrs.iter().any(|attribute| attribute.path().is_ident("path"));
        // Unit tests may borrow a helper from `tests`.
        assert!(!is_moved || file.contains("/tests/"), "{file}: #[path] would hide which module a file is");
        let Some((_, items)) = &item.content else { return };
        let outer = self.scope;
        let module = [self.here().module.clone(), vec![item.ident.to_string()]].concat();
        self.enter_module(file, module);
        items.iter().for_each(|item| self.visit_item(item));
        self.scope = outer;
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let outer = self.scope;
        let file = self.here().file.clone();
        let module = self.here().module.clone();
        self.scope = self.source.scopes.len();
        self.source.scopes.push(Scope { file, module, outer: Some(outer), ..Scope::default() });
        visit::visit_block(self, block);
        self.scope = outer;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let kind = if is_private(&item.vis) { MentionKind::Plain } else { MentionKind::ReExport };
        self.use_tree(Vec::new(), &item.tree, kind);
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        self.import(Vec::new(), &item.ident, item.rename.as_ref().map(|(_, name)| name), MentionKind::Plain);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let Some(self_type) = type_path(&item.self_ty) {
            let has_mut_method = item.items.iter().any(takes_mut_self);
            self.source.impls.push(Impl {
                scope: self.scope,
                self_type,
                is_inherent: item.trait_.is_none(),
                has_mut_method,
            });
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        // The grammar cannot tell a new variable from a constant or a unit struct.
        if name.starts_with(char::is_uppercase) {
            self.mention(vec![name], MentionKind::Plain);
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention_inline(segments(path), MentionKind::Plain);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.mention(segments(&call.path), MentionKind::MacroCall);
        tokens::paths(call.tokens.clone()).into_iter().for_each(|(path, kind)| self.mention_inline(path, kind));
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.visit_path(&list.path);
        tokens::paths(list.tokens.clone()).into_iter().for_each(|(path, kind)| self.mention_inline(path, kind));
        tokens::quoted_paths(list.tokens.clone()).iter().for_each(|path| self.visit_path(path));
    }

    /// `pub(in path)` says who may import an item, and imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
