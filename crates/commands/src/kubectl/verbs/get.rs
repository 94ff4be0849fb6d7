//! `kubectl get`

use skewlab_api::{Kind, Quantity, sorting::Sort};

use super::prelude::*;
use crate::{
    json::or_none,
    jsonpath::Path,
    kubectl::{
        events,
        print::{self, Row, table},
    },
};

pub(super) const VERB: Verb = Verb::new("get", "List objects")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&[
        "-o|--output= -A|--all-namespaces --field-selector= --sort-by= --show-labels -L|--label-columns= --show-kind \
         --no-headers --ignore-not-found",
        targets::FLAGS,
    ])
    .runs(Effect::Reads, parse);

struct Get {
    targets: Targets,
    sort_by: Option<Path>,
    label_columns: Vec<String>,
    show_labels: bool,
    show_kind: bool,
    with_headers: bool,
    ignore_not_found: bool,
}

fn parse(args: &Args) -> Parsed {
    let get = Get {
        targets: Targets::parse(args, &args.operands)?,
        sort_by: args.value("sort-by").map(Path::parse).transpose()?,
        label_columns: args.list("label-columns"),
        show_labels: args.is_on("show-labels"),
        show_kind: args.is_on("show-kind"),
        with_headers: !args.is_on("no-headers"),
        ignore_not_found: args.is_on("ignore-not-found"),
    };
    action(move |session| get.run(session))
}

impl Get {
    fn run(&self, session: &mut Session) -> Outcome {
        let mut found = self.targets.find(session)?;
        let is_single = self.targets.is_by_name() && found.objects.len() + found.missing.len() == 1;
        if let Some(path) = &self.sort_by {
            // Many events share one virtual second, and causes should come before their effects.
            events::put_in_sequence(&mut found.objects);
            found.objects = sorted(found.objects, path)?;
        }
        match (&session.options.format, found.objects.as_slice()) {
            (_, []) if is_single || self.ignore_not_found => {}
            (Format::Default | Format::Wide, []) if found.missing.is_empty() => {
                self.targets.say_none_found(session, &found);
            }
            (Format::Default | Format::Wide, objects) => self.print_tables(session, objects),
            (format, [object]) if is_single => {
                session.print(&print::render(format, &object.to_json(), self.with_headers)?)
            }
            (format, objects) => {
                let mut list = json!({"apiVersion": "v1", "kind": "List", "metadata": {"resourceVersion": ""}});
                list["items"] = objects.iter().map(Object::to_json).collect();
                session.print(&print::render(format, &list, self.with_headers)?);
            }
        }
        let missing = found.missing.iter().filter(|_| !self.ignore_not_found);
        session.for_each(missing, |_, missing| Err(missing.failure("")))
    }

    fn print_tables(&self, session: &mut Session, objects: &[Object]) {
        let groups: Vec<_> = objects.chunk_by(|a, b| a.kind() == b.kind()).collect();
        let show_kind = self.show_kind || groups.len() > 1 || self.targets.has_several_types();
        let to_table = |group: &[Object]| {
            let rows: Vec<_> = group.iter().map(|object| self.cells(session, object, show_kind)).collect();
            let headers =
                rows.iter().take(self.with_headers.into()).map(|row| row.iter().map(|c| c.0.clone()).collect());
            let cells = rows.iter().map(|row| row.iter().map(|cell| cell.1.clone()).collect());
            table(&headers.chain(cells).collect::<Vec<_>>())
        };
        let text = join(groups.into_iter().map(to_table), if self.with_headers { "\n" } else { "" });
        session.print(&text);
    }

    fn cells(&self, session: &Session, object: &Object, show_kind: bool) -> Vec<(String, String)> {
        let (meta, resource) = (object.meta(), ResourceType::of(object));
        let row = Row::of(object, session.cluster.now(), matches!(session.options.format, Format::Wide));
        let mut cells = Vec::new();
        if self.targets.all_namespaces && resource.namespaced {
            cells.push(("NAMESPACE".to_owned(), meta.namespace.to_string()));
        }
        if !resource.is_events() {
            let kind = if show_kind { resource.full_singular() + "/" } else { String::new() };
            cells.push(("NAME".to_owned(), format!("{kind}{}{}", meta.name, row.name_suffix)));
        }
        cells.extend(row.cells.into_iter().map(|(header, cell)| (header.to_owned(), cell)));
        for key in &self.label_columns {
            let header = key.rsplit('/').next().unwrap_or(key).to_uppercase();
            cells.push((header, meta.labels.value(key).unwrap_or("").to_owned()));
        }
        if self.show_labels {
            let labels = meta.labels.iter().map(|(key, value)| format!("{key}={value}"));
            cells.push(("LABELS".to_owned(), or_none(join(labels, ","))));
        }
        cells
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Absent,
    Amount(Quantity),
    /// Runs of text and the number after each, so that `web-2` comes before `web-10`.
    Text(Vec<(String, u128)>),
}

impl SortKey {
    fn of(value: &Value) -> Self {
        let text = value.text();
        let mut rest = text.as_str();
        let runs = std::iter::from_fn(|| {
            let (words, tail) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            let (digits, tail) = tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
            let run = (!rest.is_empty()).then(|| (words.to_owned(), digits.parse().unwrap_or(0)));
            rest = tail;
            run
        });
        text.parse().map_or_else(|_| Self::Text(runs.collect()), Self::Amount)
    }
}

fn sorted(objects: Vec<Object>, path: &Path) -> Outcome<Vec<Object>> {
    let mut keyed = Vec::new();
    let mut kinds = Vec::<Kind>::new();
    for object in objects {
        if kinds.last() != Some(&object.kind()) {
            kinds.push(object.kind());
        }
        let json = object.to_json();
        let key = path.select(&json).map_err(Failure::new)?.first().map_or(SortKey::Absent, |value| SortKey::of(value));
        keyed.push(((kinds.len(), key), object));
    }
    // Real kubectl answers "No resources found" here, which reads as if there were no objects.
    if keyed.len() > 1 && keyed.iter().all(|((_, key), _)| *key == SortKey::Absent) {
        return Err(Failure::new("couldn't find any field with the path of --sort-by in the list of objects"));
    }
    keyed.order_by(|a, b| a.0.cmp(&b.0));
    Ok(keyed.into_iter().map(|(_, object)| object).collect())
}
