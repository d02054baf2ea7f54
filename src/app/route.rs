//! The address's fragment: `#/2048?…` or `#/life?…`.

/// Longer links are cut by some chats and mail programs.
pub(super) const MAX_LINK_BYTES: usize = 16_000;

/// A screen's name and its options.
pub(super) struct Route<'a> {
    pub screen: &'a str,
    query: &'a str,
}

impl<'a> Route<'a> {
    pub fn parse(fragment: &'a str) -> Self {
        let (screen, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        Self { screen: screen.trim_matches(['#', '/']), query }
    }

    pub fn option(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    /// For pattern text, where `+` can be a space, as forms write it, or itself, as in a MAP rule or `T10+2,8`.
    /// Only an encoder that leaves `+` alone writes spaces as `%20`.
    pub fn pattern_option(&self, name: &str) -> Option<String> {
        let query = if self.query.contains("%20") { self.query.replace('+', "%2B") } else { self.query.to_owned() };
        Route { screen: "", query: &query }.option(name)
    }
}

/// A fragment with options.
pub(super) fn fragment(screen: &str, options: &[(&str, &str)]) -> String {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(options).finish();
    format!("#/{screen}{}{query}", if query.is_empty() { "" } else { "?" })
}
