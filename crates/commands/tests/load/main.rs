//! Autoscalers of pods, from a scenario's text to the replicas that come and go.

mod autoscalers;
mod keda;
mod rollouts;

use skewlab_api::Object;
use skewlab_commands::Run;

const NODE: &str =
    "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110}}}";
const TEMPLATE: &str = "template: {metadata: {labels: {app: web}}, \
    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]}}";

/// `more` holds further fields of its spec.
fn deployment(more: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, \
          spec: {{selector: {{matchLabels: {{app: web}}}}, {TEMPLATE}, {more}}}}}"
    )
}

struct Lab(Run);

impl Lab {
    #[track_caller]
    fn start(documents: &[&str]) -> Self {
        let node = if documents.iter().any(|each| each.contains("kind: Node,")) { "" } else { NODE };
        let text = format!("{node}\n---\n{}\n", documents.join("\n---\n"));
        Self(Run::start(skewlab_manifest::read_text(&text), None).unwrap_or_else(|why| panic!("{why:#?}\n{text}")))
    }

    /// The line's output, and whether it failed.
    fn attempt(&mut self, line: &str) -> (String, bool) {
        self.0.play_command(line, &skewlab_commands::parse(line).unwrap()).unwrap();
        let output = self.0.played().last().unwrap().output.clone();
        (output.text, output.failed)
    }

    #[track_caller]
    fn run(&mut self, line: &str) -> String {
        let (text, failed) = self.attempt(line);
        assert!(!failed, "{line}\n{text}");
        text
    }

    #[track_caller]
    fn play(&mut self, lines: &[&str]) {
        for line in lines {
            self.run(line);
        }
    }

    fn ready(&self) -> usize {
        self.0.cluster().store().pods.iter().filter(|pod| pod.is_active() && pod.is_ready()).count()
    }

    /// Each size that the Deployment has had, with the second at which it took it.
    fn history(&self) -> Vec<(u64, i32)> {
        let log = self.0.cluster().store().log();
        let mut sizes: Vec<_> = (log.iter())
            .filter_map(|change| match &change.new {
                Some(Object::Deployment(it)) => {
                    Some((change.time.since(it.metadata.created()).as_secs(), it.spec.replicas))
                }
                _ => None,
            })
            .collect();
        sizes.dedup_by_key(|(_, size)| *size);
        sizes
    }

    fn sizes(&self) -> Vec<i32> {
        self.history().into_iter().map(|(_, size)| size).collect()
    }

    fn assumes(&self, id: &str) -> bool {
        self.0.cluster().assumptions().any(|assumption| assumption.phrase().id == id)
    }
}
