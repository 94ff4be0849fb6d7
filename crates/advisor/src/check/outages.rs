//! What `--survive` finds.

use super::{Category, Checker, Problem};
use crate::outage::{Matrix, Outage};

impl Checker<'_> {
    pub(super) fn outages(&mut self) {
        let asked = Vec::from_iter(Outage::ALL.into_iter().filter(|outage| self.options.survive.contains(outage)));
        if asked.is_empty() {
            return;
        }
        let matrix = Matrix::of(self.as_left, &asked);
        for outage in asked.into_iter().filter(|outage| matrix.columns.iter().all(|it| it.outage != *outage)) {
            let name = Category::Outage(outage).name();
            self.notes.push(format!("{name} had nothing to try: there is no such zone, node or workload."));
        }
        for (column, workload, cell) in matrix.failures() {
            let (event, words) = (column.title().english(), cell.words(column.outage).english());
            let message = format!("{} {} does not survive \"{event}\". {words}", workload.kind, workload.key);
            let problem = self.on(Category::Outage(column.outage), workload, message);
            // Which zone or node it is may be left to chance, so that is no part of the problem's id.
            self.add(Problem { steps: cell.steps.to_vec(), ..problem }, "", None);
        }
    }
}
