//! What the page is told of a whole run, whichever moment it shows.

use skewlab_advisor::unseen;
use skewlab_sim::Assumption;
use skewlab_view::{PlayedStep, Scenario};

use crate::lesson::{has_words, words};
use crate::places;
use crate::played::Played;
use crate::timeline::timeline;

pub fn scenario(played: &Played) -> Scenario {
    let written = played.run.manifests().scenario.as_ref();
    let note = |number: usize| written?.steps.get(number - 1)?.note.as_ref();
    let steps = played.run.played().iter().enumerate().skip(1).map(|(number, step)| PlayedStep {
        command: step.command.clone(),
        note: note(number).map(words),
        output: step.output.text.clone(),
        failed: step.output.failed,
        moment: played.stops.partition_point(|stop| stop.moment.step <= number) - 1,
    });
    let unseen = unseen::parts(&played.run).into_iter();
    let unseen = unseen.map(|part| (part.words, part.span.map(|span| places::place(&played.text, &span))));
    Scenario {
        title: written.and_then(|scenario| scenario.title.as_ref()).map(words),
        has_words: written.is_some_and(has_words),
        assumptions: played.run.cluster().assumptions().map(Assumption::phrase).collect(),
        unseen: unseen.collect(),
        steps: steps.collect(),
        timeline: timeline(played),
    }
}
