//! The report for a terminal, with positions as compilers write them.

use std::fmt::{self, Display, Formatter};

use skewlab_manifest::Severity;

use super::{Category, Problem, Report, Reports};
use crate::troubles::Sort;

impl Display for Reports {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for report in &self.0 {
            match report.environment.as_str() {
                "" => write!(f, "{report}")?,
                name => writeln!(f, "== {name} ==\n{report}")?,
            }
        }
        if self.0.len() > 1 { writeln!(f, "{}", self.summary()) } else { Ok(()) }
    }
}

impl Reports {
    pub(super) fn summary(&self) -> String {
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
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        writeln!(f, "{}", self.summary())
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
        match (&self.span, &self.object) {
            (Some(span), _) => write!(f, "{span}: ")?,
            (None, Some(object)) => write!(f, "{} {}: ", object.kind, object.key)?,
            (None, None) => {}
        }
        writeln!(f, "{}: {} [{}]", self.severity, self.message, self.category.name())?;
        self.detail.iter().chain(&self.assumption).try_for_each(|line| writeln!(f, "  {line}"))?;
        self.steps.iter().try_for_each(|step| writeln!(f, "  $ {step}"))?;
        for fix in &self.fixes {
            writeln!(f, "  fix: {}\n    {}", fix.title.english(), fix.cost.english())?;
            fix.new_findings.iter().try_for_each(|rule| writeln!(f, "    It brings the finding {}.", rule.name()))?;
            fix.unified_diff().lines().try_for_each(|line| writeln!(f, "    {line}"))?;
        }
        Ok(())
    }
}
