//! The names that a crate defines and uses, and what each path leads to.

use std::collections::BTreeMap;

/// An index into [`Source::scopes`].
pub type ScopeId = usize;
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Source {
    pub scopes: Vec<Scope>,
    pub modules: BTreeMap<Segments, ScopeId>,
    /// The `macro_rules!` at the top of a module, which `#[macro_use]` can put in reach without a path.
    pub macros: BTreeMap<String, ScopeId>,
    pub mentions: Vec<Mention>,
    pub impls: Vec<Impl>,
}

/// A module, or a block within one.
#[derive(Default)]
pub struct Scope {
    pub file: String,
    pub module: Segments,
    /// The scope around a block.
    pub outer: Option<ScopeId>,
    pub items: BTreeMap<String, Item>,
    pub imports: Vec<(String, Segments)>,
    pub globs: Vec<Segments>,
}

pub enum Item {
    Struct { open_fields: Vec<String> },
    Alias(Segments),
    Other,
}

/// A path as it is written.
pub struct Mention {
    pub scope: ScopeId,
    pub path: Segments,
    pub kind: MentionKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MentionKind {
    Plain,
    ReExport,
    MacroCall,
}

pub struct Impl {
    pub scope: ScopeId,
    pub self_type: Segments,
    pub is_inherent: bool,
    pub has_mut_method: bool,
}

#[derive(Clone)]
pub enum Target {
    Module(ScopeId),
    Item(ScopeId, String),
    /// Another crate, or a name that nothing here defines.
    Outside(String),
}

/// Follows one path.
pub struct Resolver<'a> {
    source: &'a Source,
    /// The look-ups under way, since globs and `use name;` can lead back to themselves.
    pending: Vec<(ScopeId, String)>,
    /// The modules that the path, and the re-exports behind it, went through.
    pub passed: Vec<ScopeId>,
}

impl<'a> Resolver<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, pending: Vec::new(), passed: Vec::new() }
    }

    pub fn mention(&mut self, mention: &Mention) -> Vec<Target> {
        let mut targets = self.path(mention.scope, &mention.path);
        if mention.kind == MentionKind::MacroCall && !targets.iter().any(|target| matches!(target, Target::Item(..))) {
            let name = &mention.path[0];
            targets.extend(self.source.macros.get(name).map(|&scope| Target::Item(scope, name.clone())));
        }
        targets
    }

    /// There can be several targets: a module and a function may share a name, and so may imports under two `cfg`s.
    pub fn path(&mut self, scope: ScopeId, path: &[String]) -> Vec<Target> {
        let mut targets = self.first_segment(scope, &path[0]);
        for name in &path[1..] {
            if targets.iter().any(|target| matches!(target, Target::Module(_))) {
                targets.retain(|target| matches!(target, Target::Module(_)));
            }
            targets = targets.into_iter().flat_map(|target| self.next_segment(target, name)).collect();
        }
        targets
    }

    fn first_segment(&mut self, scope: ScopeId, name: &str) -> Vec<Target> {
        let module = &self.source.scopes[scope].module;
        match name {
            "crate" => return self.module(&[]),
            "self" => return self.module(module),
            "super" => return self.parent(scope),
            _ => {}
        }
        let found = self.look_up(scope, name);
        if !found.is_empty() {
            return found;
        }
        match self.source.scopes[scope].outer {
            Some(outer) => self.first_segment(outer, name),
            None => vec![Target::Outside(name.to_owned())],
        }
    }

    fn next_segment(&mut self, target: Target, name: &str) -> Vec<Target> {
        // What follows an item's name is a variant or an associated item.
        let Target::Module(scope) = target else { return vec![target] };
        if name == "super" {
            return self.parent(scope);
        }
        self.passed.push(scope);
        let found = self.look_up(scope, name);
        if found.is_empty() && !self.pending.contains(&(scope, name.to_owned())) {
            // The crate compiles, so a macro defines it.
            return vec![Target::Item(scope, name.to_owned())];
        }
        found
    }

    fn module(&self, path: &[String]) -> Vec<Target> {
        self.source.modules.get(path).map(|&scope| Target::Module(scope)).into_iter().collect()
    }

    fn parent(&self, scope: ScopeId) -> Vec<Target> {
        self.source.scopes[scope].module.split_last().map_or_else(Vec::new, |(_, parent)| self.module(parent))
    }

    fn look_up(&mut self, id: ScopeId, name: &str) -> Vec<Target> {
        let scope = &self.source.scopes[id];
        let mut found = Vec::new();
        if scope.outer.is_none() {
            found.extend(self.module(&[&scope.module[..], &[name.to_owned()]].concat()));
        }
        if scope.items.contains_key(name) {
            found.push(Target::Item(id, name.to_owned()));
        }
        let key = (id, name.to_owned());
        if self.pending.contains(&key) {
            return found;
        }
        self.pending.push(key);
        for (_, path) in scope.imports.iter().filter(|(imported, _)| imported == name) {
            found.extend(self.path(id, path));
        }
        if found.is_empty() {
            found.extend(scope.globs.iter().flat_map(|glob| self.through_glob(id, glob, name)));
        }
        self.pending.pop();
        found
    }

    fn through_glob(&mut self, scope: ScopeId, glob: &[String], name: &str) -> Vec<Target> {
        let passed_before = self.passed.len();
        let mut found = Vec::new();
        for target in self.path(scope, glob) {
            if let Target::Module(module) = target {
                self.passed.push(module);
                found.extend(self.look_up(module, name));
            }
        }
        if found.is_empty() {
            self.passed.truncate(passed_before);
        }
        found
    }
}
