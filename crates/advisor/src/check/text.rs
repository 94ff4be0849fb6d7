//! The report for a terminal, with positions as compilers write them.

use std::fmt::{self, Display, Formatter};

use super::{Category, Problem, Report};

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        let (mut pending, mut refused, mut findings, mut expectations, mut outages) = (0, 0, 0, 0, 0);
        for problem in &self.problems {
            match problem.category {
                Category::Pending => pending += problem.pods.len(),
                Category::NeverCreated => refused += 1,
                Category::Finding(_) => findings += 1,
                Category::Expectation => expectations += 1,
                Category::Outage(_) => outages += 1,
            }
        }
        let counted = |(count, one, many): (usize, &str, &str)| {
            (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
        };
        let found = [
            (pending, "Pending pod", "Pending pods"),
            (refused, "workload with refused pods", "workloads with refused pods"),
            (findings, "finding", "findings"),
            (expectations, "failed expectation", "failed expectations"),
            (outages, "outage not survived", "outages not survived"),
        ];
        match Vec::from_iter(found.into_iter().filter_map(counted)).join(", ").as_str() {
            "" => write!(f, "No problems found.")?,
            found => write!(f, "Found {found}.")?,
        }
        let besides = [
            (self.expectations, "expectation checked", "expectations checked"),
            (self.silenced, "finding silenced", "findings silenced"),
        ];
        besides.into_iter().filter_map(counted).try_for_each(|text| write!(f, " {text}."))?;
        writeln!(f)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.span, &self.object) {
            (Some(span), _) => write!(f, "{span}: ")?,
            (None, Some(object)) => write!(f, "{} {}: ", object.kind, object.key)?,
            (None, None) => {}
        }
        writeln!(f, "{}: {} [{}]", self.category.severity(), self.message, self.category.name())?;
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
