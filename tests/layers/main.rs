//! A crate imports only the crates before it in `order.txt`, and a module only the modules before it.

mod imports;

use std::collections::BTreeSet;
use std::fs;

use imports::{Import, ROOT, Sources, imports, modules};

/// A line of `order.txt`.
struct Crate {
    folder: String,
    uses: Vec<String>,
    modules: Vec<String>,
}

fn order() -> Vec<Crate> {
    let text = fs::read_to_string("order.txt").unwrap();
    let words = |list: &str| list.split_whitespace().map(String::from).collect();
    let entry = |paragraph: &str| {
        let (heading, modules) = paragraph.split_once('\n').unwrap_or((paragraph, ""));
        let (folder, uses) = heading.split_once(':').unwrap();
        Crate { folder: folder.into(), uses: words(uses), modules: words(modules) }
    };
    text.trim_end().split("\n\n").filter(|paragraph| !paragraph.starts_with('#')).map(entry).collect()
}

fn paths(pattern: &str) -> impl Iterator<Item = String> + use<> {
    glob::glob(&format!("../../{pattern}")).unwrap().map(|path| path.unwrap().display().to_string().replace('\\', "/"))
}

fn sources(folder: &str) -> Sources {
    let read = |path: String| (path.split_once("/src/").unwrap().1.to_owned(), fs::read_to_string(&path).unwrap());
    paths(&format!("{folder}/src/**/*.rs")).map(read).collect()
}

/// The root comes after every module, since it declares them.
fn backward_imports(sources: &Sources, order: &[impl AsRef<str>]) -> Vec<String> {
    let rank = |module: &str| order.iter().map(AsRef::as_ref).chain([ROOT]).position(|each| each == module);
    let backward = imports(sources).into_iter().filter(|import| rank(&import.to) > rank(&import.from));
    backward.map(|Import { to, file, name, .. }| format!("{file} imports {name} from {to}")).collect()
}

#[test]
fn every_crate_and_module_has_its_place() {
    let folders = paths("crates/*").map(|path| path.replace("../../", "")).chain(["web".into()]);
    assert_eq!(BTreeSet::from_iter(order().into_iter().map(|each| each.folder)), folders.collect());
    for each in order() {
        let listed: BTreeSet<_> = each.modules.iter().map(String::as_str).collect();
        assert_eq!(listed, modules(&sources(&each.folder)), "{}", each.folder);
    }
}

#[test]
fn a_crate_depends_only_on_those_that_are_listed_for_it() {
    let mut earlier = BTreeSet::new();
    for each in order() {
        let manifest = fs::read_to_string(format!("../../{}/Cargo.toml", each.folder)).unwrap();
        let lines = manifest.lines().take_while(|line| *line != "[dev-dependencies]");
        let used: BTreeSet<_> =
            lines.filter_map(|line| line.strip_prefix("skewlab-")?.split(['.', ' ']).next()).collect();
        assert_eq!(used, each.uses.iter().map(String::as_str).collect(), "{}", each.folder);
        assert!(each.uses.iter().all(|name| earlier.contains(name)), "{} uses a later crate", each.folder);
        earlier.insert(each.folder.replace("crates/", ""));
    }
}

#[test]
fn a_module_imports_only_those_before_it() {
    let of_crate = |each: &Crate| {
        let found = backward_imports(&sources(&each.folder), &each.modules);
        Vec::from_iter(found.iter().map(|fault| format!("{}/src/{fault}", each.folder)))
    };
    let faults: Vec<_> = order().iter().flat_map(of_crate).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_backward_import_is_found_however_it_is_written() {
    let faults = |file: &str, code: &str| {
        let root = "mod low; mod high; mod more; pub use high::{High, inner::Deep}; pub use more::*; struct Own;";
        let files = [("lib.rs", root), ("high.rs", "use crate::low;"), ("more.rs", "pub struct More;"), (file, code)];
        backward_imports(&files.map(|(file, text)| (file.into(), text.into())).into(), &["low", "high", "more"])
    };
    for code in [
        "use crate::high::High;",
        "use crate::{low::Low, high::{self}};",
        "use crate::Deep;",
        "use crate::More;",
        "use crate::Own;",
        "use super::high;",
        "fn f() { println!(\"{}\", crate::high::NAME) }",
        "mod inner { use super::super::High; }",
    ] {
        assert_eq!(faults("low/mod.rs", code).len(), 1, "{code}");
    }
    assert_eq!(faults("low/part.rs", "use super::super::high;"), ["low/part.rs imports high from high"]);
    for code in
        ["use super::high;", "// use crate::high;", "const A: &str = \"crate::high\";", "pub(crate) fn high() {}"]
    {
        assert_eq!(faults("low/part.rs", code), [""; 0], "{code}");
    }
}
