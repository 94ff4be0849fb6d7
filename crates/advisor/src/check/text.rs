//! The report for a terminal, with positions as compilers write them.

use std::fmt::{self, Display, Formatter};

use skewlab_manifest::Severity;

use super::{Category, Problem, Report, Reports};
use crate::troubles::Sort;

impl Display for Reports {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_each(f, &|report| report.to_string())?;
        self.write_summary(f)
    }
}

impl Reports {
    /// The first part of the text, for a reader who waits while fixes are sought.
    pub fn problems_so_far(&self) -> impl Display {
        let problems = |report: &Report| report.problems.iter().map(|problem| format!("{problem}\n")).collect();
        fmt::from_fn(move |f| self.write_each(f, &problems))
    }

    /// What follows [that](Self::problems_so_far): each problem's fixes under its first line, and the verdict.
    pub fn fixes_and_verdict(&self) -> impl Display {
        let rest = |report: &Report| {
            let cured = report.problems.iter().filter(|problem| !problem.fixes.is_empty());
            let fixes = String::from_iter(cured.map(|it| format!("{}{}\n", it.headline(), it.listed_fixes())));
            let heading = match fixes.is_empty() {
                false => "Fixes:\n\n",
                true if report.is_complete() && !report.problems.is_empty() => "No fix was found.\n",
                true => "",
            };
            format!("{heading}{fixes}{}", report.verdict())
        };
        fmt::from_fn(move |f| self.write_each(f, &rest).and_then(|()| self.write_summary(f)))
    }

    fn write_each(&self, f: &mut Formatter<'_>, text: &dyn Fn(&Report) -> String) -> fmt::Result {
        self.0.iter().try_for_each(|report| match report.environment.as_str() {
            "" => write!(f, "{}", text(report)),
            name => writeln!(f, "== {name} ==\n{}", text(report)),
        })
    }

    fn write_summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.len() > 1 { writeln!(f, "{}", self.summary()) } else { Ok(()) }
    }

    pub(super) fn summary(&self) -> String {
        if !self.is_complete() {
            return "The check was interrupted, and is incomplete.".into();
        }
        let failed = Vec::from_iter(self.0.iter().filter(|it| !it.passed()).map(|it| it.environment.as_str()));
        match failed.len() {
            0 => format!("All {} environments pass.", self.0.len()),
            count => format!("The check fails in {count} of {} environments: {}.", self.0.len(), failed.join(", ")),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        f.write_str(&self.verdict())
    }
}

/// What one problem is called in the summary, and what several are.
fn nouns(problem: &Problem) -> (&'static str, &'static str) {
    match problem.category {
        Category::Trouble(Sort::NothingToCheck) => ("input with nothing to check", "inputs with nothing to check"),
        Category::Trouble(Sort::NotModelled) => ("part that is not modelled", "parts that are not modelled"),
        Category::Trouble(Sort::StepFailed) => ("failed step", "failed steps"),
        Category::Trouble(Sort::NotReady) => ("workload that is not ready", "workloads that are not ready"),
        Category::Pending => ("Pending pod", "Pending pods"),
        Category::NeverCreated => ("workload with refused pods", "workloads with refused pods"),
        Category::Finding(_) => ("finding", "findings"),
        Category::Expectation => ("failed expectation", "failed expectations"),
        Category::Outage(_) if problem.severity == Severity::Error => ("outage not survived", "outages not survived"),
        Category::Outage(_) => ("outage survived at a cost", "outages survived at a cost"),
    }
}

fn counted(count: usize, (one, many): (&str, &str)) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl Report {
    /// The notes and the summary.
    fn verdict(&self) -> String {
        String::from_iter(self.notes.iter().map(|note| format!("note: {note}\n"))) + &self.summary() + "\n"
    }

    /// That it was interrupted, and what it then had yet to do.
    pub fn interruption(&self) -> Option<String> {
        let unfinished = self.unfinished.join("; ");
        (!self.is_complete()).then(|| format!("The check was interrupted, and is incomplete. Not done: {unfinished}."))
    }

    /// What was found, and what that comes to, in a line.
    pub(super) fn summary(&self) -> String {
        let mut tallies = Vec::new();
        for problem in &self.problems {
            let count = if problem.category == Category::Pending { problem.pods.len() } else { 1 };
            match tallies.iter_mut().find(|(_, known)| *known == nouns(problem)) {
                Some((sum, _)) => *sum += count,
                None => tallies.push((count, nouns(problem))),
            }
        }
        let found = Vec::from_iter(tallies.into_iter().map(|(count, nouns)| counted(count, nouns))).join(", ");
        let mut summary = match (self.problems.is_empty(), self.passed(), self.fail_on) {
            (true, ..) if self.known.is_empty() => "No problems found.".into(),
            (true, ..) => "No new problems.".into(),
            (_, false, _) => format!("Found {found}."),
            (_, true, Severity::Error) => format!("Found {found}. The check passes, as there is no error."),
            (_, true, _) => format!("Found {found}. The check passes, as notices do not fail it."),
        };
        if let Some(interruption) = self.interruption() {
            let found = if found.is_empty() { "nothing" } else { &found };
            summary = format!("{interruption} Found so far: {found}.");
        }
        let besides = [
            (self.known.len(), ("problem known from the baseline", "problems known from the baseline")),
            (self.expectations, ("expectation checked", "expectations checked")),
            (self.silenced, ("finding silenced", "findings silenced")),
        ];
        for (count, nouns) in besides.into_iter().filter(|(count, _)| *count > 0) {
            summary += &format!(" {}.", counted(count, nouns));
        }
        summary
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.headline())?;
        self.detail.iter().chain(&self.assumption).try_for_each(|line| writeln!(f, "  {line}"))?;
        self.steps.iter().try_for_each(|step| writeln!(f, "  $ {step}"))?;
        write!(f, "{}", self.listed_fixes())
    }
}

impl Problem {
    fn headline(&self) -> impl Display {
        fmt::from_fn(|f| {
            match (&self.span, &self.object) {
                (Some(span), _) => write!(f, "{span}: ")?,
                (None, Some(object)) => write!(f, "{} {}: ", object.kind, object.key)?,
                (None, None) => {}
            }
            writeln!(f, "{}: {} [{}]", self.severity, self.message, self.category.name())
        })
    }

    fn listed_fixes(&self) -> impl Display {
        fmt::from_fn(|f| {
            for fix in &self.fixes {
                writeln!(f, "  fix: {}\n    {}", fix.title.english(), fix.cost.english())?;
                fix.new_findings.iter().try_for_each(|it| writeln!(f, "    It brings the finding {}.", it.name()))?;
                fix.unified_diff().lines().try_for_each(|line| writeln!(f, "    {line}"))?;
            }
            Ok(())
        })
    }
}
