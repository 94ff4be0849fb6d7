//! The report as a comment on a pull request.

use skewlab_manifest::Severity;

use super::{Problem, Report, Reports};
use crate::markdown::{block, comment, text};

impl Reports {
    pub fn to_markdown(&self) -> String {
        let verdict = match (self.is_complete(), self.passed()) {
            (false, _) => "is incomplete",
            (_, true) => "passes",
            (_, false) => "fails",
        };
        let mut sections = vec![format!("## Skewlab: the check {verdict}")];
        if self.0.len() > 1 {
            sections.push(text(&self.summary()));
        }
        // What fails comes first, in case the comment is cut short.
        let (passed, failed): (Vec<_>, Vec<_>) = self.0.iter().partition(|report| report.passed());
        for report in failed.into_iter().chain(passed) {
            if !report.environment.is_empty() {
                sections.push(format!("### {}", text(&report.environment)));
            }
            sections.extend(report.sections(report.summary()));
        }
        comment(sections)
    }
}

impl Report {
    /// The summary, each problem with the worst first, and what the verdict rests on.
    pub(crate) fn sections(&self, summary: String) -> Vec<String> {
        let mut sections = vec![text(&summary)];
        for severity in [Severity::Error, Severity::Warning, Severity::Notice] {
            sections.extend(self.problems.iter().filter(|it| it.severity == severity).map(Problem::to_markdown));
        }
        sections.extend(self.notes.iter().map(|note| format!("**Note:** {}", text(note))));
        let assumed = self.run.cluster().assumptions().map(|it| format!("- {}\n", text(&it.phrase().english())));
        let assumed: String = assumed.collect();
        sections.extend((!assumed.is_empty()).then(|| folded("What Skewlab assumed", &assumed)));
        sections
    }
}

impl Problem {
    fn to_markdown(&self) -> String {
        let place = self.span.as_ref().map(|span| format!(" at {}:{}", text(&span.file), span.line));
        let (severity, name) = (self.severity, self.category.name());
        let sentences = [&self.message].into_iter().chain(&self.detail).chain(&self.assumption);
        let words = Vec::from_iter(sentences.map(|sentence| text(sentence))).join("<br>");
        let mut written = format!("**{severity}** `{name}`{}<br>{words}\n", place.unwrap_or_default());
        if !self.steps.is_empty() {
            written += &format!("\n{}", folded("The steps that show it", &block("sh", &self.steps.join("\n"))));
        }
        for fix in &self.fixes {
            let (title, cost) = (text(&fix.title.english()), text(&fix.cost.english()));
            let content = format!("**{title}.** {cost}\n\n{}", block("diff", &fix.unified_diff()));
            written += &format!("\n{}", folded("A verified fix", &content));
        }
        written
    }
}

fn folded(title: &'static str, content: &str) -> String {
    format!("<details><summary>{title}</summary>\n\n{content}\n</details>\n")
}
