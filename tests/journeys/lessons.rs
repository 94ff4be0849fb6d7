//! The lessons that the site ships: each is played, and held to the course's conventions.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use serde_json::Value;
use skewlab_advisor::expect::{judge, unmet, verify};
use skewlab_commands::Run;
use skewlab_manifest::expectation::{Check, Expectation};
use skewlab_manifest::{LANGUAGES, Manifests, Scenario, Source, Text, edit, link, read, read_text};

const SEEDS: u64 = 20;

struct Lesson {
    file: String,
    text: String,
    manifests: Rc<Manifests>,
}

impl Lesson {
    fn scenario(&self) -> &Scenario {
        self.manifests.scenario.as_ref().unwrap_or_else(|| panic!("{} has no Scenario", self.file))
    }

    /// The reader's run after the lesson's steps and then these moves, each a command or `edit OLD => NEW`.
    fn attempt(&self, moves: &[&str]) -> Run {
        let make = |text: String, line: &&str| {
            let Some(change) = line.strip_prefix("edit ").map(|change| change.replace("\\n", "\n")) else {
                return edit::append_step(&text, line).unwrap();
            };
            let (old, new) = change.split_once(" => ").unwrap();
            assert!(text.contains(old), "{} has no {old:?}", self.file);
            text.replacen(old, new, 1)
        };
        play(&moves.iter().fold(edit::without_lesson(&self.text, usize::MAX).unwrap(), make))
    }
}

fn play(text: &str) -> Run {
    Run::play(read_text(text), None).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../public/lessons")
}

fn index() -> Value {
    serde_json::from_str(&fs::read_to_string(folder().join("index.json")).unwrap()).unwrap()
}

fn entries(index: &Value) -> impl Iterator<Item = &Value> {
    index["courses"].as_array().unwrap().iter().flat_map(|course| course["lessons"].as_array().unwrap())
}

fn lesson(file: &str) -> Lesson {
    let text = fs::read_to_string(folder().join(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
    Lesson { file: file.into(), manifests: read(&[Source::new(file, &text)]).into(), text }
}

fn wanted() -> String {
    std::env::var("LESSON").unwrap_or_default()
}

/// All of them, or those whose file names hold `$LESSON`.
fn lessons() -> Vec<Lesson> {
    let (index, wanted) = (index(), wanted());
    let files = entries(&index).map(|entry| entry["file"].as_str().unwrap());
    let lessons: Vec<_> = files.filter(|file| file.contains(&wanted)).map(lesson).collect();
    assert!(!lessons.is_empty(), "no lesson is named like {wanted:?}");
    lessons
}

fn texts(scenario: &Scenario) -> Vec<&Text> {
    let mut texts: Vec<_> = scenario.title.iter().chain(&scenario.start.note).collect();
    for step in &scenario.steps {
        texts.extend(step.note.iter().chain(&step.why));
        texts.extend(step.question.iter().flat_map(|question| question.choices.iter().chain([&question.text])));
    }
    if let Some(challenge) = &scenario.challenge {
        texts.extend(challenge.hints.iter().chain([&challenge.task]).chain(&challenge.why));
        texts.extend(challenge.goals.iter().map(|goal| &goal.text));
    }
    texts
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_lesson_holds_on_twenty_seeds() {
    let faults_on = |lesson: &Lesson, seed| -> Vec<String> {
        match verify(lesson.manifests.clone(), Some(seed)) {
            Ok(report) => report
                .failures
                .iter()
                .map(|it| format!("{} (seed {seed}): {}", it.span, it.message.english()))
                .collect(),
            Err(errors) => errors.iter().map(ToString::to_string).collect(),
        }
    };
    let first_faults = |lesson| (1..=SEEDS).map(|seed| faults_on(lesson, seed)).find(|faults| !faults.is_empty());
    assert_none(lessons().iter().filter_map(first_faults).flatten().collect());
}

/// The page plays a text that grows by one step at a time, and the simulation looks ahead at a scenario's steps.
#[test]
fn every_lesson_plays_the_same_in_the_readers_editor() {
    let mut faults = Vec::new();
    for lesson in lessons() {
        let (scenario, mut fault) = (lesson.scenario(), |what: String| faults.push(format!("{}: {what}", lesson.file)));
        let mut text = edit::without_lesson(&lesson.text, 0).unwrap();
        let start = play(&text);
        unmet(&start, &scenario.start.expect).iter().for_each(|why| fault(why.english()));
        start.starter().iter().for_each(|_| fault("starts on the starter cluster".into()));
        for step in &scenario.steps {
            text = edit::append_step(&text, &step.run).unwrap();
            let run = play(&text);
            unmet(&run, &step.expect).iter().for_each(|why| fault(why.english()));
            let output = &run.played().last().unwrap().output;
            let foresees =
                |it: &Expectation| matches!(&it.check, Check::Output(printed) if printed.fails == Some(true));
            if output.failed && !step.expect.iter().any(foresees) {
                fault(format!("`{}` fails: {}", step.run, output.text));
            }
        }
        let Some(challenge) = &scenario.challenge else { continue };
        let solved = lesson.attempt(&challenge.solution.iter().map(|line| line.run.as_str()).collect::<Vec<_>>());
        if judge(&play(&text), scenario).is_passed() || !judge(&solved, scenario).is_passed() {
            fault("the challenge is misjudged".into());
        }
        for played in solved.played()[scenario.steps.len() + 1..].iter().filter(|played| played.output.failed) {
            fault(format!("`{}` fails: {}", played.command, played.output.text));
        }
    }
    assert_none(faults);
}

#[test]
fn no_challenge_is_passed_by_deleting_things() {
    let mut faults = Vec::new();
    for lesson in lessons().iter().filter(|lesson| lesson.scenario().challenge.is_some()) {
        for types in ["deployments,statefulsets,daemonsets,pods", "nodes"] {
            if judge(&lesson.attempt(&[&format!("kubectl delete {types} --all -A")]), lesson.scenario()).is_passed() {
                faults.push(format!("{}: deleting all {types} passes", lesson.file));
            }
        }
        if judge(&play(&edit::without_lesson(&lesson.text, 0).unwrap()), lesson.scenario()).is_passed() {
            faults.push(format!("{}: removing the steps passes", lesson.file));
        }
    }
    assert_none(faults);
}

#[test]
fn other_routes_pass_and_near_misses_do_not() {
    let mut faults = Vec::new();
    let routes = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/lesson_routes.txt")).unwrap();
    for lesson in lessons().iter().filter(|lesson| lesson.scenario().challenge.is_some()) {
        let headings = ["passes", "fails"].map(|verdict| format!("{verdict} {}", lesson.scenario().name));
        let missing = headings.iter().filter(|heading| routes.lines().all(|line| line != *heading));
        faults.extend(missing.map(|heading| format!("no route is headed `{heading}`")));
    }
    for case in routes.split("\n\n").filter(|case| !case.starts_with('#')) {
        let lines: Vec<_> = case.lines().collect();
        let (verdict, name) = lines[0].split_once(' ').unwrap();
        if !name.contains(&wanted()) {
            continue;
        }
        let lesson = lesson(&format!("{name}.yaml"));
        let run = lesson.attempt(&lines[1..]);
        let (progress, own) = (judge(&run, lesson.scenario()), &run.played()[lesson.scenario().steps.len() + 1..]);
        if progress.is_passed() != (verdict == "passes") || own.iter().any(|played| played.output.failed) {
            let unmet: Vec<_> = progress.goals.iter().flatten().map(|why| why.english()).collect();
            faults.push(format!("{case}\n  {unmet:?}\n  {:?}", own.iter().find(|played| played.output.failed)));
        }
    }
    assert_none(faults);
}

/// A route in `lesson_hints.txt` does what some hints say, as a reader would. A command that a hint spells out is played
/// as it stands there, so the two cannot drift apart.
#[test]
fn following_the_hints_passes() {
    let mut faults = Vec::new();
    let routes: Vec<Vec<_>> =
        include_str!("lesson_hints.txt").split("\n\n").skip(1).map(|it| it.lines().collect()).collect();
    for lesson in lessons() {
        let Some(challenge) = &lesson.scenario().challenge else { continue };
        let mut unplayed: BTreeSet<_> = (1..=challenge.hints.len()).collect();
        for route in routes.iter().filter(|route| route[0].split(' ').next() == Some(&lesson.scenario().name)) {
            let solution = || challenge.solution.iter().map(|line| line.run.as_str()).collect();
            let moves: Vec<_> =
                route[1..].iter().flat_map(|line| if *line == "solution" { solution() } else { vec![*line] }).collect();
            for number in route[0].split(' ').skip(1).map(|number| number.parse::<usize>().unwrap()) {
                unplayed.remove(&number);
                let spans = challenge.hints[number - 1].english().split('`').skip(1).step_by(2);
                let commands =
                    spans.filter(|span| ["kubectl ", "aws ", "terraform "].iter().any(|it| span.starts_with(it)));
                let skipped = commands.filter(|command| !moves.iter().any(|line| line.starts_with(command)));
                faults.extend(skipped.map(|command| format!("{}: `{command}` is not played", route[0])));
            }
            let run = lesson.attempt(&moves);
            let failed = run.played()[lesson.scenario().steps.len() + 1..].iter().find(|played| played.output.failed);
            let progress = judge(&run, lesson.scenario());
            if failed.is_some() || !progress.is_passed() {
                let unmet: Vec<_> = progress.goals.iter().flatten().map(|why| why.english()).collect();
                faults.push(format!("{route:?}\n  {unmet:?}\n  {failed:?}"));
            }
        }
        faults.extend(unplayed.iter().map(|number| format!("{}: no route follows hint {number}", lesson.file)));
    }
    assert_none(faults);
}

#[test]
fn every_text_is_in_every_language_with_the_same_code() {
    let code = |text: &str| -> BTreeSet<String> { text.split('`').skip(1).step_by(2).map(String::from).collect() };
    let mut faults = Vec::new();
    for lesson in lessons() {
        for text in texts(lesson.scenario()) {
            let has_words = text.english().split('`').step_by(2).any(|prose| prose.contains(char::is_alphabetic));
            let is_translated = text.translations().count() == LANGUAGES.len();
            if has_words && !is_translated || text.translations().any(|(_, it)| code(it) != code(text.english())) {
                faults.push(format!("{}: {text:?}", lesson.file));
            }
        }
    }
    assert_none(faults);
    for course in index()["courses"].as_array().unwrap() {
        assert!(LANGUAGES.iter().all(|tag| course["title"][tag].is_string() && course["summary"][tag].is_string()));
    }
}

#[test]
fn every_lesson_asks_and_backs_its_answers() {
    let (lessons, mut answers) = (lessons(), Vec::new());
    for lesson in &lessons {
        let (scenario, file) = (lesson.scenario(), &lesson.file);
        assert_eq!(lesson.manifests.diagnostics, [], "{file}");
        assert!(scenario.start.note.is_some() && !scenario.start.expect.is_empty(), "{file}");
        assert!(scenario.steps.iter().any(|step| step.question.is_some()), "{file}");
        for step in scenario.steps.iter().filter(|step| step.question.is_some() || step.why.is_some()) {
            assert!(step.why.is_some() && !step.expect.is_empty(), "{}", step.span);
            answers.extend(step.question.as_ref().map(|question| question.answer));
        }
    }
    let share = |position| answers.iter().filter(|answer| **answer == position).count();
    assert!(lessons.len() < 10 || (0..3).all(|position| share(position) * 2 < answers.len()), "guessing would pay");
}

#[test]
fn every_lesson_still_holds_in_a_link() {
    for lesson in lessons() {
        let linked = Rc::new(read_text(&link::redact(&lesson.text).text));
        assert_eq!(texts(linked.scenario.as_ref().unwrap()), texts(lesson.scenario()), "{}", lesson.file);
        assert_eq!(verify(linked, None).unwrap().failures, [], "{}", lesson.file);
    }
}

#[test]
fn the_index_and_the_folder_agree() {
    let (index, mut listed) = (index(), vec!["index.json".to_owned()]);
    for entry in entries(&index) {
        let lesson = lesson(entry["file"].as_str().unwrap());
        let title: Value = lesson.scenario().title.iter().flat_map(Text::translations).collect();
        assert_eq!((&entry["title"], format!("{}.yaml", lesson.scenario().name)), (&title, lesson.file.clone()));
        listed.push(lesson.file);
    }
    let mut present: Vec<_> =
        fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    listed.sort();
    present.sort();
    assert_eq!(listed, present);
}

#[test]
fn the_manuals_example_holds() {
    let example = include_str!("../../docs/lessons.md").split("```").nth(1).unwrap().strip_prefix("yaml").unwrap();
    let report = verify(read_text(example), None).unwrap();
    assert_eq!((report.checked, report.failures), (4, vec![]));
}
