//! A class's hand-ins: making one, finding them in what a trainer was sent, and marking each by replaying it.
//!
//! A hand-in only names its lesson. The steps, the answers and the goals always come from the trainer's [`Outline`].

mod fingerprints;
mod hand_in;
mod making;
mod marks;
mod outline;
mod search;
mod setup;
mod sheet;
mod table;

use serde::Deserialize;
use serde_json::{Value, json};

pub use self::hand_in::{HandIn, LessonName, Prediction};
pub use self::making::{Made, Work, make};
pub use self::marks::{GoalMark, Marks, PredictionMark, Verdict, mark};
pub use self::outline::{Asked, Origin, Outline, choose};
pub use self::search::{Entry, search};
pub use self::sheet::{Cell, csv, sheet};
pub use self::table::{Row, Section, table};

/// What the page's TypeScript asks. `web/js/class/protocol.ts` describes the replies.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Make(Work),
    Search { file: String, text: String },
    Outline { id: String, origin: Origin, text: String },
    Choose { hand_in: HandIn, lessons: Vec<Outline> },
    Mark { hand_in: HandIn, lesson: Box<Outline> },
    Table { entries: Vec<Entry>, lessons: Vec<Outline>, language: String },
    Csv(Vec<Vec<Value>>),
}

/// Answers a request in JSON with a reply in JSON, which is `null` for one that is not understood.
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request).and_then(serde_json::from_value);
    request.map_or(Value::Null, reply).to_string()
}

fn reply(request: Request) -> Value {
    match request {
        Request::Make(work) => json!(make(&work)),
        Request::Search { file, text } => json!(search(&file, &text)),
        Request::Outline { id, origin, text } => json!(Outline::of(&id, origin, &text)),
        Request::Choose { hand_in, lessons } => json!(
            choose(&hand_in.lesson, &lessons).map(|at| json!({"lesson": at, "choices": lessons[at].choices(&hand_in)}))
        ),
        Request::Mark { hand_in, lesson } => json!(mark(&hand_in, &lesson)),
        Request::Table { entries, lessons, language } => {
            let sections = table(&entries, &lessons);
            json!({"sections": sections, "sheet": sheet(&sections, &lessons, &language)})
        }
        Request::Csv(rows) => json!(csv(&rows)),
    }
}
