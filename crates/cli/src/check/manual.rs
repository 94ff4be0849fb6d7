//! What the manual says about each kind of problem.

use skewlab_advisor::check::Category;

const PAGES: [&str; 2] = [include_str!("../../../../docs/check.md"), include_str!("../../../../docs/findings.md")];

/// The text under the heading that names it, as Markdown.
pub fn section(category: Category) -> Option<String> {
    let name = if matches!(category, Category::Outage(_)) { "survive-EVENT" } else { category.name() };
    let heading = format!("### {name}");
    let mut lines = PAGES.iter().flat_map(|page| page.lines()).skip_while(|line| *line != heading);
    lines.next()?;
    let is_heading = |line: &&str| line.starts_with("## ") || line.starts_with("### ");
    Some(Vec::from_iter(lines.take_while(|line| !is_heading(line))).join("\n").trim().into())
}

#[cfg(test)]
mod tests {
    use skewlab_advisor::{outage::Outage, troubles::Sort};

    use super::*;

    #[test]
    fn every_kind_of_problem_has_a_section() {
        let others =
            [Category::Pending, Category::NeverCreated, Category::Expectation, Category::Outage(Outage::Drain)];
        for category in Category::ignorable().chain(Sort::ALL.map(Category::Trouble)).chain(others) {
            assert!(section(category).is_some_and(|text| text.len() > 40), "{}", category.name());
        }
    }
}
