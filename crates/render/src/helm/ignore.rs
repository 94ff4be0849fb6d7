//! `.helmignore`, which looks like `.gitignore` and is not read like it.

use regex_lite::Regex;

use crate::template::glob;

pub(super) struct Rules(Vec<Rule>);

struct Rule {
    pattern: Regex,
    /// Helm then ignores all that does not match.
    is_negated: bool,
    wants_folder: bool,
    /// Whether it is matched against the whole path, and not the last name in it.
    is_path: bool,
}

impl Rules {
    pub fn read(text: &str) -> Result<Self, String> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.chain(["templates/.?*"]).map(Rule::read).collect::<Result<_, _>>().map(Self)
    }

    /// Whether a file, or a folder above it, is ignored.
    pub fn ignore(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        folders.chain([(path, false)]).any(|(path, is_folder)| self.0.iter().any(|rule| rule.ignores(path, is_folder)))
    }
}

impl Rule {
    fn read(line: &str) -> Result<Self, String> {
        if line.contains("**") {
            return Err("double-star (**) syntax is not supported".into());
        }
        let pattern = line.strip_prefix('!').unwrap_or(line);
        let pattern = pattern.strip_suffix('/').unwrap_or(pattern);
        Ok(Self {
            pattern: glob(pattern.strip_prefix('/').unwrap_or(pattern), false).ok_or("syntax error in pattern")?,
            is_negated: line.starts_with('!'),
            wants_folder: line.ends_with('/'),
            is_path: pattern.contains('/'),
        })
    }

    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let subject = if self.is_path { path } else { path.rsplit('/').next().unwrap_or(path) };
        ((is_folder || !self.wants_folder) && self.pattern.is_match(subject)) != self.is_negated
    }
}
