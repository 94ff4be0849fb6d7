//! Reads times off a run's log, and writes the annotations that set them.

use skewlab_api::Pod;
use skewlab_commands::{Run, pod_status};
use skewlab_manifest::read_text;

use crate::lab::Lab;

/// Puts annotations on the pods of a manifest from [`crate::write`].
pub fn annotated(manifest: &str, annotations: &str) -> String {
    let at = manifest.rfind("metadata: {").unwrap() + "metadata: {".len();
    format!("{}annotations: {{{annotations}}}, {}", &manifest[..at], &manifest[at..])
}

/// A container `main` with these further fields.
pub fn container(fields: &str) -> String {
    format!("containers: [{{name: main, image: nginx, {fields}}}]")
}

/// `fields` belong to the Job's own spec.
pub fn batch_job(name: &str, fields: &str, spec: &str) -> String {
    let containers = if spec.contains("containers:") { String::new() } else { container("") + "," };
    format!(
        "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: {name}}}, spec: {{template: {{metadata: \
         {{labels: {{app: {name}}}}}, spec: {{restartPolicy: Never, {containers} {spec}}}}}, {fields}}}}}\n"
    )
}

/// What reading and starting a text has to say of it, errors or not.
pub fn remarks(parts: &[String]) -> String {
    let diagnostics =
        Run::start(read_text(&parts.concat()), None).map_or_else(|all| all, |run| run.diagnostics().to_vec());
    Vec::from_iter(diagnostics.iter().map(ToString::to_string)).join("\n")
}

impl Lab {
    /// How long the start or the last step took.
    pub fn seconds(&self) -> f64 {
        let last = self.0.played().last().unwrap();
        last.ended.since(last.began).as_secs_f64()
    }

    /// Such as `0 0/1 Init:0/1, 30 1/1 Running`: each READY and STATUS of an app's pods, and the second that it came
    /// at, counted from the first that a kubelet reported.
    pub fn life_of(&self, app: &str) -> String {
        let mut moments = Vec::<(_, String)>::new();
        for change in self.store().log() {
            let is_meant = |pod: &&std::rc::Rc<Pod>| pod.metadata.labels.value("app") == Some(app);
            let Some(pod) = change.sides::<Pod>().1.filter(is_meant).filter(|pod| pod.status.start_time.is_some())
            else {
                continue;
            };
            let ready = pod.status.container_statuses.iter().filter(|each| each.ready == Some(true)).count();
            let shown = format!("{ready}/{} {}", pod.spec.containers.len(), pod_status(pod));
            if moments.last().is_none_or(|(_, last)| *last != shown) {
                moments.push((change.time, shown));
            }
        }
        let word = |(time, shown): &(skewlab_api::Timestamp, String)| {
            format!("{} {shown}", time.since(moments[0].0).as_secs())
        };
        Vec::from_iter(moments.iter().map(word)).join(", ")
    }

    /// Why the first of an app's unready pods is so, and whether that will pass.
    pub fn why_unready(&self, app: &str) -> (String, bool) {
        let unready = self.pods(app).iter().find_map(|pod| self.0.cluster().why_unready(pod)).unwrap();
        (unready.why.english(), unready.ready_at.is_some())
    }

    /// The messages of the events with this reason.
    pub fn events_of(&self, reason: &str) -> Vec<&str> {
        self.0
            .cluster()
            .events()
            .iter()
            .filter(|event| event.reason == reason)
            .map(|event| event.message.as_str())
            .collect()
    }
}
