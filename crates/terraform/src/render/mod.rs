//! A plan in Terraform's words.

mod diff;

use self::diff::Page;
use crate::{
    Instance, Kind, Mode, Plan, State, Value,
    change::{Action, Change, Reason},
    error::{Error, wrapped},
};

const LEGEND: [(&str, &str); 5] = [
    ("+", "create"),
    ("~", "update in-place"),
    ("-", "destroy"),
    ("-/+", "destroy and then create replacement"),
    ("+/-", "create replacement and then destroy"),
];

impl Plan {
    /// Whether applying it would change an object, an address, an output or, for `-refresh-only`, the state.
    pub fn has_changes(&self) -> bool {
        self.entries().next().is_some() || self.outputs != self.state.outputs
    }

    fn entries(&self) -> impl Iterator<Item = &Change> {
        let all = if self.mode == Mode::RefreshOnly { &self.refreshed } else { &self.changes };
        all.iter().filter(|change| change.action != Action::None || change.moved_from.is_some())
    }

    /// The lines of the refresh, and then the plan.
    pub fn show(&self) -> String {
        let refreshed = self.refreshed.iter().filter_map(|change| change.prior.as_ref());
        let mut text: String =
            refreshed.map(|each| format!("{}: Refreshing state... [id={}]\n", each.title(), each.id())).collect();
        text += &match self.mode {
            _ if !self.has_changes() => self.nothing_to_do(),
            Mode::RefreshOnly => self.drift(),
            _ => self.actions() + &self.output_changes(),
        };
        if !self.notes.is_empty() {
            let notes: Vec<_> = self.notes.iter().map(|note| note.printed.as_str()).collect();
            text += &Error::new("What Skewlab assumed", notes.join("\n")).print("Note");
        }
        text
    }

    fn nothing_to_do(&self) -> String {
        let (headline, detail) = match self.mode {
            Mode::Normal => (
                "Your infrastructure matches the configuration.",
                "Terraform has compared your real infrastructure against your configuration and found no differences, \
                 so no changes are needed.",
            ),
            Mode::Destroy => (
                "No objects need to be destroyed.",
                "Either you have not created any objects yet or the existing objects were already deleted outside of Terraform.",
            ),
            Mode::RefreshOnly => (
                "Your infrastructure still matches the configuration.",
                "Terraform has checked that the real remote objects still match the result of your most recent changes, \
                 and found no differences.",
            ),
        };
        format!("\nNo changes. {headline}\n\n{}", wrapped(detail))
    }

    fn drift(&self) -> String {
        let entry = |change: &Change| {
            let what = if change.action == Action::Destroy { "has been deleted" } else { "has changed" };
            format!("\n  # {} {what}\n{}", change.address, resource(change))
        };
        let preamble = "Terraform detected the following changes made outside of Terraform since the last \
                        \"terraform apply\" which may have affected this plan:";
        let entries: String = self.entries().map(entry).collect();
        format!("\nNote: Objects have changed outside of Terraform\n\n{}{entries}", wrapped(preamble))
    }

    fn actions(&self) -> String {
        if self.entries().next().is_none() {
            return String::new();
        }
        let in_use = LEGEND.iter().filter(|(mark, _)| self.entries().any(|change| symbol(change) == *mark));
        let mut legend: String = in_use.map(|(mark, meaning)| format!("{mark:>3} {meaning}\n")).collect();
        if !legend.is_empty() {
            let preamble = "\nTerraform used the selected providers to generate the following execution plan. Resource \
                            actions are indicated with the following symbols:";
            legend.insert_str(0, &wrapped(preamble));
        }
        let entries: String =
            self.entries().map(|change| format!("\n{}{}", heading(change), resource(change))).collect();
        let [add, change, destroy] = [Action::creates, |action| action == Action::Update, Action::destroys]
            .map(|counts| self.entries().filter(|change| counts(change.action)).count());
        format!(
            "{legend}\nTerraform will perform the following actions:\n{entries}\n\
             Plan: {add} to add, {change} to change, {destroy} to destroy.\n"
        )
    }

    fn output_changes(&self) -> String {
        let mut page = Page::default();
        page.changed_outputs(&Value::Map(self.state.outputs.clone()), &Value::Map(self.outputs.clone()));
        if page.text.is_empty() { page.text } else { format!("\nChanges to Outputs:\n{}", page.text) }
    }
}

fn symbol(change: &Change) -> &'static str {
    match change.action {
        Action::None => "",
        Action::Create => "+",
        Action::Update => "~",
        Action::Destroy => "-",
        Action::Replace if change.traits.create_before_destroy => "+/-",
        Action::Replace => "-/+",
    }
}

fn heading(change: &Change) -> String {
    let title = change.prior.as_ref().map_or(change.address.to_string(), Instance::title);
    let fate = match (change.action, &change.reason, &change.moved_from) {
        (Action::None, _, Some(from)) => return format!("  # {from} has moved to {title}\n"),
        (Action::Create, ..) => "will be created",
        (Action::None | Action::Update, ..) => "will be updated in-place",
        (Action::Destroy, ..) => "will be destroyed",
        (Action::Replace, Some(Reason::Tainted), _) => "is tainted, so must be replaced",
        (Action::Replace, Some(Reason::Requested), _) => "will be replaced, as requested",
        (Action::Replace, ..) => "must be replaced",
    };
    let asides = [
        if let Some(Reason::Orphaned(why)) = &change.reason { Some(format!("because {why}")) } else { None },
        change.deposed().map(|_| "left over from a partially-failed replacement of this instance".to_owned()),
        change.moved_from.as_ref().map(|from| format!("moved from {from}")),
    ];
    asides.into_iter().flatten().fold(format!("  # {title} {fate}\n"), |text, aside| format!("{text}  # ({aside})\n"))
}

fn resource(change: &Change) -> String {
    let (address, kind) = (&change.address, Kind::of(change.address.type_name()));
    let shown = |attributes: &Value| match &attributes["id"] {
        id if kind == Kind::Other && !id.is_null() => Value::map([("id", id.clone())]),
        _ => attributes.clone(),
    };
    let was_sensitive = change.prior.iter().flat_map(|prior| &prior.traits.sensitive);
    let mut page =
        Page { sensitive: was_sensitive.chain(&change.traits.sensitive).cloned().collect(), ..Page::default() };
    page.marks_causes = change.action == Action::Replace;
    page.line(0, symbol(change), format!("resource {:?} {:?} {{", address.type_name(), address.name()));
    page.body(1, kind.schema(), &shown(change.before()), &shown(&change.after));
    page.line(0, "", "}");
    page.text
}

/// As `terraform state show` prints it.
pub fn show_instance(instance: &Instance) -> String {
    let mut page = Page { sensitive: instance.traits.sensitive.clone(), shows_all: true, ..Page::default() };
    page.body(0, instance.kind().schema(), &instance.attributes, &instance.attributes);
    let (address, taint) = (&instance.address, if instance.tainted { " (tainted)" } else { "" });
    format!("# {address}:{taint}\nresource {:?} {:?} {{\n{}}}\n", address.type_name(), address.name(), page.text)
}

/// As `terraform output` prints them.
pub fn show_outputs(state: &State) -> String {
    state.outputs.iter().map(|(name, value)| format!("{name} = {}\n", diff::literal(value, 0))).collect()
}
