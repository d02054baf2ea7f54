//! Finds the paths among a macro's or an attribute's tokens, which have no grammar to go by.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::source::{MentionKind, Segments};

pub fn paths(tokens: TokenStream) -> Vec<(Segments, MentionKind)> {
    let mut found = Vec::new();
    scan(tokens, &[], &mut found);
    found
}

/// The paths that an attribute gives as strings, as in `#[serde(with = "a::b")]`.
pub fn quoted_paths(tokens: TokenStream) -> Vec<syn::Path> {
    let quoted = |token: TokenTree| match token {
        TokenTree::Group(group) => quoted_paths(group.stream()),
        other => syn::parse2::<syn::LitStr>(other.into()).and_then(|text| text.parse()).into_iter().collect(),
    };
    tokens.into_iter().flat_map(quoted).filter(|path: &syn::Path| path.segments.len() > 1).collect()
}

fn starts_with(tokens: &[TokenTree], marks: &str) -> bool {
    let is_at = |(at, mark)| matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
    marks.chars().enumerate().all(is_at)
}

/// `prefix` is what stands before the braces of `a::{b, c}`.
fn scan(tokens: TokenStream, prefix: &[String], found: &mut Vec<(Segments, MentionKind)>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        rest = match (first, rest.get(1)) {
            (TokenTree::Ident(_), _) => scan_path(rest, prefix, found),
            (TokenTree::Group(group), _) => {
                scan(group.stream(), prefix, found);
                &rest[1..]
            }
            _ if starts_with(rest, "..") => &rest[2..],
            // A field, a method, a lifetime or a macro's variable.
            (TokenTree::Punct(mark), Some(TokenTree::Ident(name)))
                if ".'$".contains(mark.as_char()) && name != "crate" =>
            {
                &rest[2..]
            }
            _ => &rest[1..],
        };
    }
}

/// Reads one path, and returns the tokens after it.
fn scan_path<'a>(
    mut rest: &'a [TokenTree],
    prefix: &[String],
    found: &mut Vec<(Segments, MentionKind)>,
) -> &'a [TokenTree] {
    let mut path = prefix.to_vec();
    while let Some(TokenTree::Ident(name)) = rest.first() {
        if name != "self" || path.is_empty() {
            path.push(name.to_string());
        }
        rest = &rest[1..];
        if !starts_with(rest, "::") {
            break;
        }
        rest = &rest[2..];
        if let Some(TokenTree::Group(group)) = rest.first()
            && group.delimiter() == Delimiter::Brace
        {
            scan(group.stream(), &path, found);
            return &rest[1..];
        }
    }
    let is_label = path.len() == 1 && starts_with(rest, ":");
    if starts_with(rest, "!") && !starts_with(rest, "!=") {
        found.push((path, MentionKind::MacroCall));
    } else if !is_label {
        found.push((path, MentionKind::Plain));
    }
    rest
}
