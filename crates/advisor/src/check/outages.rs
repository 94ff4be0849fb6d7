//! What `--survive` finds.

use skewlab_manifest::Severity;
use skewlab_phrase::{Phrase, phrase};

use super::{Category, Checker, Problem, sentences};
use crate::{
    crew::Crew,
    fixes::{Target, first_cures},
    outage::{Conditions, Harm, Matrix, NEEDS, Outage, Setback},
};

/// Whether an edit cures a shortage takes re-runs to tell. It is asked for as many shortages as this number of changes
/// to the store allows, and at least for one.
const CHANGES_SEARCHED: usize = 100_000;

impl Checker<'_> {
    pub(super) fn outages(&mut self, crew: &dyn Crew) {
        let asked = Vec::from_iter(Outage::ALL.into_iter().filter(|outage| self.options.survive.contains(outage)));
        if asked.is_empty() {
            return;
        }
        let matrix = Matrix::by(crew, self.as_left, &asked, Conditions { no_new_nodes: self.options.no_new_nodes });
        let (tried, trials) = matrix.progress();
        self.unfinished.extend((tried < trials).then(|| format!("{} of the {trials} outages", trials - tried)));
        for outage in asked.into_iter().filter(|outage| matrix.columns.iter().all(|it| it.outage != *outage)) {
            let name = Category::Outage(outage).name();
            let absent = match outage {
                Outage::Peak => "no autoscaler",
                Outage::Spot => "no Spot node, or no workload",
                _ => "no such zone, node or workload",
            };
            self.notes.push(format!("{name} had nothing to try: there is {absent}."));
        }
        let affordable = CHANGES_SEARCHED.div_ceil(self.run.cluster().store().log().len().max(1));
        let is_shortage = |setback: &Setback| setback.harm == Harm::StaysShort;
        let shortages = Vec::from_iter(matrix.setbacks().filter(|it| is_shortage(it)).map(|it| &it.ordeal));
        let searched = &shortages[..affordable.min(shortages.len())];
        let mut cures = first_cures(self.run, searched, crew).into_iter();
        self.unfinished.extend((cures.len() < searched.len()).then(|| "the search for what cures a shortage".into()));
        for setback in matrix.setbacks() {
            self.setback(setback, is_shortage(setback).then(|| cures.next().flatten()).flatten());
        }
        if shortages.len() > affordable {
            let left = shortages.len() - affordable;
            self.notes.push(format!("For {left} of the shortages no cure was sought, as that would take too long."));
        }
        if matrix.setbacks().any(|it| it.harm == Harm::Fails && !it.cell.grows && it.cell.lowest < it.cell.needs) {
            self.notes.push(format!("A workload that may be down can say so, with the annotation {NEEDS}: \"0\"."));
        }
    }

    fn setback(&mut self, setback: &Setback, cure: Option<Phrase>) {
        let cure = cure.map(|title| phrase!("outage-curable", fix = title));
        let severity = match setback.harm {
            Harm::Fails => Severity::Error,
            _ if cure.is_some() => Severity::Warning,
            _ => Severity::Notice,
        };
        let detail = sentences(setback.details().iter().chain(&cure));
        let problem =
            self.on(Category::Outage(setback.ordeal.outage), &setback.ordeal.workload, setback.words().english());
        let assumption = problem.assumption.clone().filter(|_| !setback.cell.wants_unknown_node);
        let problem = Problem { severity, detail, assumption, steps: setback.cell.steps.to_vec(), ..problem };
        let has_fixes = severity != Severity::Notice && setback.calls_for_fix();
        // Which zone or node it is may be left to chance, so that is no part of the problem's id.
        self.add(problem, "", has_fixes.then(|| Target::Outage(setback.ordeal.clone())));
    }
}
