//! A tape, where there is one, holds what the general parsers read.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use super::*;
use crate::syntax::{self, AliasBudget};

/// Whether the text has a tape.
fn check(text: &str) -> bool {
    let Some(tape) = Tape::scan(text, 0..text.len()) else { return false };
    let parsed = syntax::parse(text, 0..text.len(), &mut AliasBudget::of(text));
    let parsed = parsed.unwrap_or_else(|error| panic!("{text:?} has a tape, but {}", error.message));
    assert!(!parsed.repeats_a_key, "{text:?}");
    assert_eq!(tape.cursor(text, Id::ROOT).value(), parsed.value, "{text:?}");
    for (index, written) in tape.items.iter().enumerate() {
        let whole = syntax::outline(text, 0..text.len()).unwrap();
        let within = whole.entry("items").unwrap().value.items()[index].range.clone();
        assert!(
            syntax::dump::outline_item(text, written.clone()).is_none_or(|alone| alone.range == within),
            "{text:?}"
        );
    }
    true
}

/// A `¶` stands for a new line at the indentation of the map or the list that the scalar is in.
#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "a", "two words", "a#b", "a # comment", "a:b", "-a", "--flag=1", "http://x/y?z", "$(VAR)", "a, b]", "a  ", "it's", "é",
    "1", "0644", "1_000", "3.0", "1e3", "-5", ".5", "yes", "null", "~", "", "2026-01-01T00:00:00Z", "10.0.0.1", "250m",
    "\"\"", "''", "\"1\"", "'yes' # c", "\"a: b # c\"", "'it''s'", r#""a\"b\n""#, r"'a\b'", "\"a\\¶  \\ b\"", "'a¶¶  b'",
    "a¶  b", "a¶  # b", "¶  a", "¶  \"a\"", "¶  [a]", "|¶  a¶  # b¶¶   c: d", "|-¶  a", "|+¶  a¶¶", ">¶  a¶  b", "|2¶    a", "|",
    "{}", "[]", "{} # 繁體", "{a: 1}", "[a,¶  b]", "&x a", "&y {b: 2}", "!!str 1", "!!binary aGk=",
];
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "a", "b", "name", "items", "f:name", ".", "k:{\"name\":\"c\"}", "a b", "c ", "\"q\"", "'on'", "\"\"", "x/y.z", "on", "1", "é",
    "? long¶", "after",
];
#[rustfmt::skip]
const DAMAGE: &[&str] = &[
    "", " ", "  ", "\t", "\n", "\r", "\r\n", "\n\n", "#", " # c", "\n# c\n", "-", "- ", ":", ": ", "? ", "\"", "'", "\\", "{", "}",
    "[", "]", ",", "|", "&x ", "*x", "!", "<<: *y\n", "<<: {a: 1}\n", "---", "...\n", "\0", "\u{7f}", "\u{85}", "\u{2028}",
    "\u{feff}", "0", ".0", "e", "\\u0061", "\\ud800", "\\/",
];
#[rustfmt::skip]
const JSON_SCALARS: &[&str] = &[
    "0", "17", "-0", "-3", "3.0", "0.25", "1e3", "1E400", "9223372036854775808", "99999999999999999999", "true", "false", "null",
    r#""""#, r#""a""#, r#""é 🚀""#, r#""a\"\\\n""#, r#""\u003c\/""#, r#""\ud83d\ude80""#, r#""} {""#, "{}", "[ ]",
];
const JSON_KEYS: &[&str] = &[
    "a",
    "b",
    "c",
    "items",
    "",
    "é",
    r"\u0061",
    r#"k:{\"a\":1}"#,
    r"k:{\u0022a\u0022:1}",
    "/",
    r"\/",
    "some-longer-key",
];

#[derive(Clone, Debug)]
enum Tree {
    Scalar(&'static str),
    Map(Vec<(&'static str, Tree)>),
    List(Vec<Tree>),
}

fn tree(keys: &'static [&str], scalars: &'static [&str]) -> impl Strategy<Value = Tree> {
    let map = move |inner: BoxedStrategy<Tree>| {
        prop::collection::btree_map(select(keys), inner, 1..5).prop_map(|entries| Tree::Map(Vec::from_iter(entries)))
    };
    let inner = select(scalars).prop_map(Tree::Scalar).prop_recursive(
        4,
        40,
        4,
        move |inner| prop_oneof![2 => map(inner.clone()), 1 => prop::collection::vec(inner, 1..4).prop_map(Tree::List)],
    );
    // Items that repeat one another, until the damage makes them differ.
    let list = map(inner.clone().boxed()).prop_map(|item| Tree::Map(vec![("items", Tree::List(vec![item; 3]))]));
    prop_oneof![map(inner.boxed()), list]
}

/// What follows a key's colon or an item's dash, which is at `column`.
fn yaml(tree: &Tree, column: usize, step: usize, indents_lists: bool) -> String {
    let margin = |column| format!("\n{}", " ".repeat(column));
    match tree {
        Tree::Scalar(text) => format!(" {}", text.replace('¶', &margin(column))),
        Tree::Map(entries) => {
            let (column, margin) = (column + step, margin(column + step));
            let entry = |(key, value): &(&str, Tree)| {
                format!("{margin}{}:{}", key.replace('¶', &margin), yaml(value, column, step, indents_lists))
            };
            entries.iter().map(entry).collect()
        }
        Tree::List(items) => {
            let column = if indents_lists { column + step } else { column };
            let item = |item| {
                let text = yaml(item, column, step, indents_lists || matches!(item, Tree::List(_)));
                format!("{}-{}{}", margin(column), " ".repeat(step - 1), text.trim_start())
            };
            items.iter().map(item).collect()
        }
    }
}

fn json(tree: &Tree, space: &str) -> String {
    let joined = |parts: Vec<String>| parts.join(&format!(",{space}"));
    match tree {
        Tree::Scalar(text) => (*text).into(),
        Tree::List(items) => format!("[{}{space}]", joined(items.iter().map(|item| json(item, space)).collect())),
        Tree::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("\"{key}\":{space}{}", json(value, space)));
            format!("{{{space}{}}}", joined(entries.collect()))
        }
    }
}

/// Each is where, how many bytes go, and what takes their place.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..3_usize, select(DAMAGE)), 1..4)
}

fn check_as_it_decays(mut text: String, damage: Vec<(Index, usize, &str)>) {
    check(&text);
    for (at, length, new) in damage {
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        text.replace_range(start..text.floor_char_boundary(start + length), new);
        check(&text);
    }
}

proptest! {
    #[test]
    fn yaml_is_scanned_as_it_is_parsed(
        tree in tree(KEYS, SCALARS), step in 2..5_usize, indents_lists: bool, margin in select(&["\n", "\r\n", "\n "][..]),
        ending in select(&["", "\n", "\n  "][..]), damage in damage(),
    ) {
        let text = yaml(&tree, 0, step, indents_lists).replace(&format!("\n{}", " ".repeat(step)), margin);
        check_as_it_decays(text + ending, damage);
    }

    #[test]
    fn json_is_scanned_as_it_is_parsed(
        tree in tree(JSON_KEYS, JSON_SCALARS), space in select(&["", " ", "\n            ", "\r\n\t"][..]), damage in damage(),
    ) {
        check_as_it_decays(json(&tree, space), damage);
    }
}

#[test]
fn every_scalar_and_key_has_a_tape() {
    for scalar in SCALARS {
        let written = |margin| scalar.replace('¶', margin);
        assert!(check(&format!("a:\n  b: {}\n  c:\n  - {}\nd: 1", written("\n  "), written("\n  "))), "{scalar}");
    }
    for key in KEYS {
        assert!(check(&format!("top:\n  first: 1\n  {}: 2\n", key.replace('¶', "\n  "))), "{key}");
    }
    for (key, scalar) in JSON_KEYS.iter().cycle().zip(JSON_SCALARS) {
        assert_eq!(check(&format!("{{\"{key}\": {scalar}}}")), *scalar != "1E400", "{scalar}");
    }
}

#[test]
fn what_depends_on_another_part_of_the_text_has_none() {
    let many = String::from_iter((0..100).chain([7]).map(|index| format!("k{index}: 1\n")));
    let deep = format!("{{\"a\": {}{}}}", "[".repeat(200), "]".repeat(200));
    let texts =
        ["a: &x 1\nb: *x", "a: 1\n<<: {b: 1}", "a: 1\n'a': 2", r#"{"a": 1, "\u0061": 2}"#, "a: [\n]", &many, &deep];
    texts.into_iter().for_each(|text| assert!(!check(text), "{text}"));
}

#[test]
fn a_part_that_repeats_the_last_items_is_scanned_once() {
    let item = |name: &str| json!({"name": name, "env": Vec::from_iter((0..20).map(|index| json!({"value": index})))});
    let list = json!({"items": [item("a"), item("b"), item("c")]});
    for text in [list.to_string(), format!("{list:#}"), crate::render::block(&list, 0) + "\n"] {
        let tape = Tape::scan(&text, 0..text.len()).unwrap();
        assert!(check(&text) && tape.tokens.len() < 60, "{} tokens for {text}", tape.tokens.len());
    }
}
