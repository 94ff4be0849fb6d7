//! Hand-ins: made as the lesson player makes them, found in what people send, and marked against the trainer's lesson.

use std::fs;

use serde_json::{Value, json};
use skewlab_manifest::link::{self, Comments};
use skewlab_manifest::{edit, read_text};
use skewlab_playground::class::{self, Entry, HandIn, Made, Marks, Origin, Outline, Verdict, Work};

const LESSON: &str = include_str!("../../../../tests/browser/fixtures/lesson.yaml");
const UNCORDON: &str = "kubectl uncordon node/node-b";

/// The student's text after all of the lesson's steps, and then these commands.
fn attempt(lesson: &str, commands: &[&str]) -> String {
    let start = edit::without_lesson(lesson, usize::MAX).unwrap();
    commands.iter().fold(start, |text, command| edit::append_step(&text, command).unwrap())
}

fn made(name: &str, lesson: &str, attempt: &str, choices: &[u32]) -> Made {
    let (source, attempt, choices) = (lesson.into(), attempt.into(), choices.into());
    class::make(&Work { name: name.into(), source, attempt, choices, ..Work::default() }).unwrap()
}

fn solved(name: &str) -> Made {
    made(name, LESSON, &attempt(LESSON, &[UNCORDON]), &[2])
}

fn url(made: &Made) -> String {
    format!("https://lab.example/#{}", made.fragment.as_ref().unwrap())
}

fn outline(lesson: &str) -> Outline {
    Outline::of("", Origin::Given, lesson).unwrap()
}

fn only_hand_in(text: &str) -> HandIn {
    let [Entry { hand_in: Some(hand_in), .. }] = &class::search("sent", text)[..] else { panic!("in {text}") };
    hand_in.clone()
}

fn notes(marks: &Marks) -> String {
    Vec::from_iter(marks.notes.iter().map(|note| note.english())).join(" ")
}

/// The verdict, the first goal's and the first prediction's.
fn gist(marks: &Marks) -> (Verdict, Option<bool>, Option<bool>) {
    (marks.verdict, marks.goals.first().and_then(|it| it.met), marks.predictions.first().and_then(|it| it.right))
}

/// Each entry's source, with the student's name or else what is wrong.
fn found(text: &str) -> Vec<String> {
    let said = |it: &Entry| it.hand_in.as_ref().map_or_else(|| notes(&it.marks), |hand_in| hand_in.name.clone());
    class::search("sent", text).iter().map(|entry| format!("{} {}", entry.source, said(entry))).collect()
}

#[test]
fn goals_and_predictions_are_read_off_the_replay() {
    let marks = |attempt: &str, choices: &[u32]| made("Ada", LESSON, attempt, choices).marks;
    assert_eq!(gist(&solved("Ada").marks), (Verdict::Passed, Some(true), Some(true)));
    assert_eq!(notes(&solved("Ada").marks), "");
    let stuck = marks(&attempt(LESSON, &[]), &[1]);
    assert_eq!(gist(&stuck), (Verdict::NotPassed, Some(false), Some(false)));
    assert!(stuck.goals[0].why.is_some());
    assert_eq!(gist(&marks(&attempt(LESSON, &[UNCORDON]), &[])), (Verdict::Passed, Some(true), None));
    let copied = marks(&attempt(LESSON, &["kubectl uncordon node-b"]), &[2]);
    assert_eq!(notes(&copied), "Ran the lesson's own solution, word for word.");
}

#[test]
fn leaving_out_the_step_that_makes_the_trouble_meets_no_goal() {
    let untouched = made("Ada", LESSON, &edit::without_lesson(LESSON, 0).unwrap(), &[2]).marks;
    assert_eq!(gist(&untouched), (Verdict::Unfinished, None, None));
    assert_eq!(notes(&untouched), "Ran 0 of the lesson's 2 steps.");
}

#[test]
fn nothing_that_a_hand_in_claims_is_a_mark() {
    // Its attempt brings goals of its own, which it meets.
    let easier = LESSON.replace("{status: Running}, count: 2", "{status: Running}, count: 1");
    let mut claiming = json!(made("Eve", &easier, &easier, &[1]).hand_in);
    claiming["marks"] = json!({"verdict": "passed"});
    claiming["lesson"]["version"] = json!(outline(LESSON).versions[0]);
    claiming["predictions"][0]["right"] = json!(true);
    let marks = class::mark(&only_hand_in(&claiming.to_string()), &outline(LESSON));
    assert_eq!(gist(&marks), (Verdict::NotPassed, Some(false), Some(false)));
}

#[test]
fn a_changed_setup_is_named_and_spoils_the_prediction_that_it_affects() {
    let roomy = attempt(LESSON, &["sleep 1"]).replace("cpu: 600m", "cpu: 100m");
    let marks = made("Bo", LESSON, &roomy, &[2]).marks;
    assert_eq!((marks.verdict, notes(&marks)), (Verdict::Passed, "Changed the starting setup: Deployment web.".into()));
    let scaled = edit::append_step(&edit::without_lesson(LESSON, 0).unwrap(), "kubectl scale deploy web --replicas=1");
    let drained = edit::append_step(&scaled.unwrap(), "kubectl drain node-b --ignore-daemonsets").unwrap();
    let marks = made("Bo", LESSON, &drained, &[2]).marks;
    assert_eq!((marks.predictions[0].choice, marks.predictions[0].right), (Some(2), None));
    assert!(notes(&marks).contains("Question 1 gets no verdict"));
}

#[test]
fn another_version_is_held_to_the_trainers_as_far_as_that_can_be_checked() {
    let against = |old: &str, new: &str| {
        assert!(LESSON.contains(old));
        let marks = class::mark(&solved("Ada").hand_in, &outline(&LESSON.replace(old, new)));
        (gist(&marks), notes(&marks))
    };
    let reworded = against("node-a is full.", "There is no room. # A comment");
    assert_eq!(reworded, ((Verdict::Passed, Some(true), Some(true)), String::new()));
    assert_eq!(against("answer: 2", "answer: 1").0, (Verdict::Passed, Some(true), Some(false)));
    let (harder, note) = against("{status: Running}, count: 2", "{status: Running}, count: 3");
    assert_eq!(harder, (Verdict::NotPassed, Some(false), Some(true)));
    assert!(note.contains("another version"), "{note}");
    let (asked_otherwise, note) = against("It moves to node-a", "It is deleted");
    assert_eq!(asked_otherwise, (Verdict::Passed, Some(true), None));
    assert!(note.contains("are not counted"), "{note}");
    assert_eq!(against("drain node-b", "drain node-a").0, (Verdict::NotChecked, None, None));
}

#[test]
fn an_attempt_that_cannot_be_replayed_gets_no_verdict() {
    let whole = attempt(LESSON, &[UNCORDON]);
    let operated =
        "---\napiVersion: postgresql.cnpg.io/v1\nkind: Cluster\nmetadata: {name: db}\nspec: {instances: 3}\n";
    for (text, why) in [
        (whole.replace("replicas: 2", "replicas: two"), "does not run"),
        (whole.replace("replicas: 2", "replicas: 900000"), "limit"),
        (whole.clone() + operated, "cannot be replayed"),
    ] {
        let marks = made("Ada", LESSON, &text, &[2]).marks;
        assert_eq!(gist(&marks), (Verdict::NotChecked, None, None), "{why}");
        assert!(notes(&marks).contains(why), "{}", notes(&marks));
    }
}

#[test]
fn a_link_leaves_out_private_values_and_is_marked_as_its_file() {
    let lesson = LESSON
        .replace("image: nginx,", "image: nginx, env: [{name: TOKEN, value: hunter2}],")
        .replace("run: kubectl get nodes", "run: kubectl annotate node node-a owner=swordfish");
    let shared = skewlab_link::redact(&lesson, Comments::LeaveOut).text;
    // The student had the trainer's file, or a link to it.
    for had in [&lesson, &shared] {
        let made = made("Ada", had, &attempt(had, &[UNCORDON]), &[2]);
        let (linked, filed) = (only_hand_in(&url(&made)), only_hand_in(&made.file));
        assert!(!linked.attempt.contains("hunter2") && !linked.attempt.contains("swordfish"));
        assert_eq!(filed.attempt, attempt(had, &[UNCORDON]));
        for hand_in in [linked, filed] {
            let marks = class::mark(&hand_in, &outline(&lesson));
            assert_eq!((gist(&marks), notes(&marks)), ((Verdict::Passed, Some(true), Some(true)), String::new()));
        }
    }
}

#[test]
fn no_link_is_offered_that_would_get_other_marks() {
    let check = "{run: 'kubectl get node node-a -o jsonpath={.metadata.annotations.owner}', equals: swordfish}";
    let lesson = LESSON.replace("{pods: {status: Running}, count: 2}", check);
    let made = made("Ada", &lesson, &attempt(&lesson, &["kubectl annotate node node-a owner=swordfish"]), &[]);
    assert_eq!(made.marks.verdict, Verdict::Passed);
    assert_eq!(made.fragment.unwrap_err().id, "hand-in-link-differs");
}

#[test]
fn each_shipped_lessons_solution_passes_through_a_link() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/lessons")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "yaml");
    for path in paths {
        let lesson = fs::read_to_string(&path).unwrap();
        let scenario = read_text(&lesson).scenario.unwrap();
        let solution = Vec::from_iter(scenario.challenge.iter().flat_map(|it| &it.solution).map(|line| &*line.run));
        let answers = scenario.steps.iter().map(|step| step.question.as_ref().map_or(0, |it| it.answer as u32 + 1));
        let made = made("Ada", &lesson, &attempt(&lesson, &solution), &Vec::from_iter(answers));
        assert!(made.fragment.is_ok() && made.marks.verdict == Verdict::Passed, "{path:?}: {:?}", made.marks);
        assert!(made.marks.predictions.iter().all(|it| it.right == Some(true)), "{path:?}");
        assert_eq!(notes(&made.marks), "Ran the lesson's own solution, word for word.", "{path:?}");
    }
}

#[test]
fn the_trainers_own_lesson_outweighs_the_sites_and_a_shared_name_is_not_enough() {
    let harder = LESSON.replace("{status: Running}, count: 2", "{status: Running}, count: 3");
    let of = |origin, text: &str| Outline::of("", origin, text).unwrap();
    let wanted = solved("Ada").hand_in.lesson;
    assert_eq!(class::choose(&wanted, &[of(Origin::Site, LESSON), of(Origin::Given, &harder)]), Some(1));
    assert_eq!(class::choose(&wanted, &[of(Origin::Linked, LESSON), of(Origin::Site, &harder)]), Some(1));
    assert_eq!(class::choose(&wanted, &[of(Origin::Given, &harder), of(Origin::Given, LESSON)]), Some(1));
    assert_eq!(class::choose(&wanted, &[of(Origin::Given, &harder.replace("Room for two", "A copy"))]), None);
    let by_link = of(Origin::Given, &format!("https://lab.example/#{}\n", link::encode(LESSON, &[])));
    assert_eq!(by_link.text, LESSON);
}

#[test]
fn a_link_is_found_however_it_was_carried() {
    let made = solved("王小明");
    let link = url(&made);
    let wrapped = |width, between| {
        Vec::from_iter(link.as_bytes().chunks(width).map(|line| String::from_utf8_lossy(line))).join(between)
    };
    for text in [
        format!("[10:02] Ming: here you go ({link})."),
        format!("name,link\r\n\"Wang, Ming\",\"{link}\"\r\n"),
        format!("<a href=\"{link}\">{}…</a>", &link[..60]),
        format!("[mine]({})", link.replace('_', "\\_").replace('-', "\\-")),
        format!("https://filter.example/?url={}&data=05", link.replace('#', "%23").replace('/', "%2F")),
        format!("{link}&lang=zh-Hant"),
        wrapped(25, "\n> "),
        wrapped(75, "=\r\n"),
        wrapped(40, "\u{200b}"),
    ] {
        assert_eq!(only_hand_in(&text), only_hand_in(&link));
    }
    assert_eq!(only_hand_in(&link).name, "王小明");
}

#[test]
fn a_file_is_found_however_it_was_saved() {
    let Made { file, hand_in, .. } = solved("Zoë 王");
    assert!(file.is_ascii());
    let compact = serde_json::from_str::<Value>(&file).unwrap().to_string();
    for text in [file.replace('\n', " \r\n"), format!("\u{feff}{file}"), format!("Hi!\n```json\n{file}```\n"), compact]
    {
        assert_eq!(only_hand_in(&text), hand_in);
    }
    assert_eq!(found(&format!("[{file}, {}]", solved("Bo").file)), ["sent Zoë 王", "sent Bo"]);
}

#[test]
fn what_is_damaged_or_no_hand_in_is_named_and_hides_no_other() {
    let (ada, bo) = (solved("Ada"), url(&solved("Bo")));
    let link = url(&ada);
    let chat = [
        format!("Cy: {}", &link[..200]),
        bo,
        format!("{}00000000", &link[..link.len() - 8]),
        link.replace(".v1.", ".v2."),
        "Di: https://lab.example/#lesson=max-skew".into(),
    ];
    let said = found(&chat.join("\n"));
    let wanted = [
        "sent:1 This link is cut off",
        "sent:2 Bo",
        "sent:3 This link is damaged",
        "sent:4 This hand-in was made by a newer",
        "sent:5 This link opens a lesson",
    ];
    assert!(said.len() == wanted.len() && said.iter().zip(wanted).all(|(said, it)| said.starts_with(it)), "{said:#?}");
    assert!(said[0].ends_with("It comes after \"Cy:\"."), "{}", said[0]);

    for (text, why) in [
        (&ada.file[..200], "cut off"),
        (&ada.file[..ada.file.len() - 20], "cut off"),
        (&ada.file.replacen("skewlab/v1", "skewlab/v2", 1), "newer"),
        (&ada.file.replace("\"Ada\"", "7"), "damaged"),
        (LESSON, "is a lesson or a scenario"),
        ("PK\u{3}\u{4}\0\0", "not a text file"),
        ("", "no hand-in"),
    ] {
        let said = found(text);
        assert!(said.len() == 1 && said[0].contains(why), "{why}: {said:?}");
    }
    assert_eq!(found(&format!("{}\n{}", &ada.file[..200], ada.file)).len(), 2);
}

#[test]
fn the_same_work_is_one_row_and_other_work_under_that_name_another() {
    let lessons = [outline(LESSON)];
    let (ada, stuck) = (solved("Ada"), made("ada", LESSON, &attempt(LESSON, &[]), &[]));
    let sent = [("b", solved("Bo").file), ("a", url(&ada)), ("a", url(&ada)), ("c", ada.file), ("d", stuck.file)];
    let mut entries = Vec::from_iter(sent.iter().flat_map(|(name, text)| class::search(name, text)));
    for entry in &mut entries {
        (entry.lesson, entry.marks) = (Some(0), class::mark(entry.hand_in.as_ref().unwrap(), &lessons[0]));
    }
    let sections = class::table(&entries, &lessons);
    let rows = sections[0].rows.iter().map(|row| format!("{} {:?} {}", row.name, row.sources, notes(&row.marks)));
    let wanted = [
        r#"Ada ["a:1", "c"] Hand-in 1 of 2 under this name, by time."#,
        r#"ada ["d"] Hand-in 2 of 2 under this name, by time."#,
        r#"Bo ["b"] "#,
    ];
    assert_eq!(Vec::from_iter(rows), wanted);
}

#[test]
fn a_spreadsheet_is_given_nothing_to_compute_or_convert() {
    let cell = |text: &str| class::csv(&[vec![json!(text), json!(2)]]);
    assert_eq!(cell("王, \"Ming\""), "\u{feff}\"王, \"\"Ming\"\"\",2\r\n");
    for risky in
        ["=1+1", "+1", "-Ada", "@SUM(A1)", "＝1", "007", "1e5", "3/4", "Sept 2", "3月4日", "TRUE", "#N/A", " =1"]
    {
        assert_eq!(cell(risky), format!("\u{feff}\"'{risky}\",2\r\n"));
    }
    for plain in ["May", "O'Neil", "Anne-Marie", "2024001 王小明", "B0421", "2026-03-04T10:15:00Z"] {
        assert_eq!(cell(plain), format!("\u{feff}\"{plain}\",2\r\n"));
    }
    assert_eq!(cell("Ada;=1+1\n=2"), "\u{feff}\"Ada;'=1+1 =2\",2\r\n");
}
