//! Which of a crate's top-level modules each of its files names.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Stands for `lib.rs` or `main.rs`.
pub const ROOT: &str = "(root)";

/// A crate's files, by their paths below `src/`.
pub type Sources = BTreeMap<String, String>;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub from: String,
    pub to: String,
    pub file: String,
    pub name: String,
}

/// The modules that a file lies in, from the top.
fn module_path(file: &str) -> Vec<&str> {
    let parts = file.trim_end_matches(".rs").split('/');
    parts.filter(|part| !matches!(*part, "mod" | "lib" | "main")).collect()
}

fn top_module(file: &str) -> &str {
    module_path(file).first().copied().unwrap_or(ROOT)
}

pub fn modules(sources: &Sources) -> BTreeSet<&str> {
    sources.keys().map(|file| top_module(file)).filter(|module| *module != ROOT).collect()
}

pub fn imports(sources: &Sources) -> BTreeSet<Import> {
    let homes = homes(sources);
    let mut all = BTreeSet::new();
    for (file, text) in sources.iter().filter(|(file, _)| top_module(file) != ROOT) {
        let mut names = Vec::new();
        names_from_root(&tokens(text), module_path(file).len(), &mut names);
        for name in names {
            let (from, to) = (top_module(file).to_owned(), homes.get(&name).map_or(ROOT, String::as_str).to_owned());
            if from != to {
                all.insert(Import { from, to, file: file.clone(), name });
            }
        }
    }
    all
}

fn tokens(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>().expect("the source is Rust").into_iter().collect()
}

fn is(token: &TokenTree, word: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == word
}

/// What follows `word::`, if the tokens begin so.
fn after<'t>(tokens: &'t [TokenTree], word: &str) -> Option<&'t [TokenTree]> {
    match tokens {
        [first, colon, second, rest @ ..] if is(first, word) && is(colon, ":") && is(second, ":") => Some(rest),
        _ => None,
    }
}

/// The first name of each path that starts at the crate's root. `depth` is how many `super`s lead there.
fn names_from_root(mut rest: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    while let Some((first, later)) = rest.split_first() {
        let by_super = (0..depth).try_fold(rest, |rest, _| after(rest, "super"));
        rest = match (after(rest, "crate").or(by_super), first, later) {
            (Some(path), ..) => {
                names.extend(first_names(path));
                path
            }
            (_, keyword, [_, TokenTree::Group(body), later @ ..]) if is(keyword, "mod") => {
                names_from_root(&Vec::from_iter(body.stream()), depth + 1, names);
                later
            }
            (_, TokenTree::Group(group), _) => {
                names_from_root(&Vec::from_iter(group.stream()), depth, names);
                later
            }
            _ => later,
        };
    }
}

/// `a` of `a::b`, and `a` and `c` of `{a::b, c}`.
fn first_names(path: &[TokenTree]) -> Vec<String> {
    match path.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            Vec::from_iter(group.stream()).split(|token| is(token, ",")).flat_map(first_names).collect()
        }
        first => first.map(ToString::to_string).into_iter().collect(),
    }
}

fn words_in(tokens: &[TokenTree]) -> Vec<String> {
    let words = |token: &TokenTree| match token {
        TokenTree::Group(group) => words_in(&Vec::from_iter(group.stream())),
        other => vec![other.to_string()],
    };
    tokens.iter().flat_map(words).collect()
}

/// The module that each name at the crate's root comes from. A name that is not here is defined in the root itself.
fn homes(sources: &Sources) -> BTreeMap<String, String> {
    let modules = modules(sources);
    let mut homes = BTreeMap::new();
    let root =
        sources.iter().find(|(file, _)| top_module(file) == ROOT).map(|(_, text)| tokens(text)).unwrap_or_default();
    for statement in root.split(|token| is(token, ";")) {
        let Some(start) = statement.iter().position(|token| is(token, "use")) else { continue };
        let mut words = words_in(&statement[start + 1..]);
        words.retain(|word| !matches!(word.as_str(), "self" | "crate" | ":" | ","));
        let Some((source, names)) = words.split_first() else { continue };
        // What comes from another crate has no place in this one's order.
        let home = if modules.contains(source.as_str()) { source.as_str() } else { "(outside)" };
        for name in names {
            let named = if name == "*" { defined_in(sources, source) } else { vec![name.clone()] };
            homes.extend(named.into_iter().map(|name| (name, home.to_owned())));
        }
    }
    for module in modules {
        let files = sources.iter().filter(|(file, _)| top_module(file) == module);
        let exported = files.flat_map(|(_, text)| text.split("#[macro_export]\nmacro_rules! ").skip(1));
        homes.extend(exported.filter_map(|rest| Some((rest.split(' ').next()?.to_owned(), module.to_owned()))));
        homes.insert(module.to_owned(), module.to_owned());
    }
    homes
}

/// The public items of a module, also those that a macro declares.
fn defined_in(sources: &Sources, module: &str) -> Vec<String> {
    let files = sources.iter().filter(|(file, _)| module_path(file) == [module]);
    let lines = files.flat_map(|(_, text)| text.lines());
    let name = |line: &str| {
        let (keyword, rest) = line.trim_start().strip_prefix("pub")?.split_once(' ')?.1.split_once(' ')?;
        let is_type = matches!(keyword, "struct" | "enum" | "trait" | "type");
        let is_free = matches!(keyword, "fn" | "const" | "static") && line.starts_with("pub");
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        (is_type || is_free).then(|| name.to_owned())
    };
    lines.filter_map(name).collect()
}
