use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fluent_syntax::ast::{Entry, Resource};
use skewlab_phrase::{Arg, Phrase, phrase};

fn files(pattern: &str) -> Vec<(String, String)> {
    let paths = glob::glob(&format!("../../{pattern}")).unwrap().map(Result::unwrap);
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

fn leading_name(text: &str) -> String {
    text.chars().take_while(|each| each.is_ascii_alphanumeric() || "-_".contains(*each)).collect()
}

/// Each message's id, and the variables that it uses.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for (path, text) in files(&format!("locales/{language}/*.ftl")) {
        let resource =
            fluent_syntax::parser::parse(text.as_str()).unwrap_or_else(|(_, errors)| panic!("{path}: {errors:?}"));
        for entry in resource.body {
            let Entry::Message(mut message) = entry else { continue };
            let id = message.id.name.to_owned();
            message.comment = None;
            let source = fluent_syntax::serializer::serialize(&Resource { body: vec![Entry::Message(message)] });
            let variables = source.split("{ $").skip(1).map(leading_name).collect();
            assert!(messages.insert(id.clone(), variables).is_none(), "{path}: {id} is defined twice");
        }
    }
    messages
}

#[test]
fn translations_have_every_message_and_no_variable_of_their_own() {
    let english = messages("en");
    for language in ["zh-Hant", "zh-Hans"] {
        let translated = messages(language);
        let missing: Vec<_> = english.keys().filter(|id| !translated.contains_key(*id)).collect();
        assert!(missing.is_empty(), "{language} lacks {missing:?}");
        // A translation may drop a variable that English needs only for a plural.
        let strays: Vec<_> = translated
            .iter()
            .filter(|(id, used)| !english.get(*id).is_some_and(|given| used.is_subset(given)))
            .collect();
        assert!(strays.is_empty(), "{language} has what English lacks: {strays:?}");
    }
}

#[test]
fn every_id_in_the_code_has_a_message() {
    let english = messages("en");
    let (mut used, mut unknown) = (0, Vec::new());
    let scripts = files("web/js/**/*.ts").into_iter().map(|(path, text)| (path, text.replace("format(", "t!(")));
    for (path, text) in [files("crates/*/src/**/*.rs"), files("web/src/**/*.rs"), scripts.collect()].concat() {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        for (at, _) in code.match_indices("!(") {
            let called = code[..at].rsplit(|each: char| !each.is_alphanumeric() && each != '_').next();
            if let (Some("phrase" | "t"), Some(literal)) = (called, code[at + 2..].trim_start().strip_prefix('"')) {
                used += 1;
                let id = leading_name(literal);
                if !english.contains_key(&id) {
                    unknown.push(format!("{path}: {id}"));
                }
            }
        }
    }
    assert!(used > 0 && unknown.is_empty(), "{unknown:#?}");
}

/// `verbatim` is for names, commands and Kubernetes' own messages. Words of ours in it would stay English.
#[test]
fn no_words_of_ours_bypass_the_catalogue() {
    let is_word =
        |word: &&str| word.len() > 1 && word.trim_end_matches([',', '.']).chars().all(|c| c.is_ascii_alphabetic());
    let (mut calls, mut found) = (0, Vec::new());
    for (path, text) in [files("crates/*/src/**/*.rs"), files("web/src/**/*.rs")].concat() {
        for call in text.split("verbatim(").skip(1) {
            calls += 1;
            let written = call.trim_start().trim_start_matches(['&']).trim_start_matches("format!(").trim_start();
            let literal = written.strip_prefix('"').and_then(|rest| rest.split('"').next()).unwrap_or_default();
            if literal.split(' ').filter(is_word).count() >= 2 && !literal.starts_with("kubectl ") {
                found.push(format!("{path}: {literal}"));
            }
        }
    }
    assert!(calls > 0 && found.is_empty(), "{found:#?}");
}

#[test]
fn arguments_nest_and_stay_text() {
    let listed = |items: Vec<Arg>| phrase!("verbatim", text = items).english();
    assert_eq!(listed(vec!["{ $x }".into()]), "{ $x }");
    assert_eq!(listed(vec!["a".into(), 2.into(), Phrase::verbatim("c").into()]), "a, 2 and c");
}
