//! A pod that is carried over the nodes, and dropped on one.

use skewlab_view::{Fit, ObjectId, PlacingOffer, PodState};

use super::forms::id;
use super::*;

impl Page {
    /// The first pod of the workload on a node, or with `None` in the tray.
    fn pod_on(&self, workload: &str, node: Option<&str>) -> ObjectId {
        let mut pods = self.board.pods().filter(|(_, place)| place.map(|(_, node)| node) == node);
        pods.find(|(pod, _)| pod.workload.name == workload).unwrap().0.id.clone()
    }

    fn said(&self, pod: &ObjectId) -> Vec<(Fit, String)> {
        self.playground.carry(usize::MAX, pod).unwrap().iter().map(|it| (it.fit, it.brief.english())).collect()
    }

    fn count_on(&self, workload: &ObjectId, node: &str) -> usize {
        self.node(node)
            .pods
            .iter()
            .filter(|pod| pod.workload == *workload && pod.state != PodState::Terminating)
            .count()
    }

    /// The offers and the refusals. Each offer is applied, and has to do as it says.
    #[track_caller]
    fn drop_on(&self, pod: &ObjectId, node: &str, mode: Option<Mode>) -> (Vec<PlacingOffer>, Vec<String>) {
        let workload = &self.board.pods().find(|(each, _)| each.id == *pod).unwrap().0.workload;
        let (mut offers, mut refusals, mut next) = (Vec::new(), Vec::new(), Some(0));
        while let Some(turn) = next {
            let placing = self.playground.place(usize::MAX, pod, node, mode, turn);
            match placing.outcome {
                Ok(offer) => offers.push(offer),
                Err(why) => refusals.push(why.english()),
            }
            next = placing.next;
        }
        for offer in &offers {
            let after = self.after(&offer.change);
            assert!(after.count_on(workload, node) > self.count_on(workload, node), "{offer:?}");
            assert!(after.board.pending.len() <= self.board.pending.len(), "{offer:?}");
            assert_eq!(offer.change.mode, mode.unwrap_or(offer.change.mode));
        }
        (offers, refusals)
    }

    #[track_caller]
    fn offers(&self, pod: &ObjectId, node: &str, mode: Option<Mode>) -> Vec<String> {
        let (offers, refusals) = self.drop_on(pod, node, mode);
        assert!(!offers.is_empty(), "{refusals:#?}");
        offers.iter().map(|offer| offer.title.english()).collect()
    }
}

/// One replica, on the starter cluster.
fn lone(rules: &str) -> Page {
    Page::open(&format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: app}}, spec: {{selector: {{matchLabels: {{a: b}}}},
          template: {{metadata: {{labels: {{a: b}}}}, spec: {{{rules} containers: [{{name: a, image: a}}]}}}}}}}}"
    ))
}

#[test]
fn each_node_says_whether_the_pod_would_fit_once_it_is_off_its_own() {
    let page = Page::open(EXAMPLE);
    let skewed = (Fit::Crowded, "spread too uneven".to_owned());
    let full = (Fit::Crowded, "not enough CPU".to_owned());
    assert_eq!(page.said(&page.pod_on("web", None)), [skewed.clone(), skewed.clone(), full]);
    // It fills its node, and is no obstacle to itself.
    assert_eq!(
        page.said(&page.pod_on("web", Some("node-c"))),
        [skewed.clone(), skewed, (Fit::Fits, "is here now".into())]
    );
    assert_eq!(
        page.said(&page.pod_on("db", Some("node-a")))[1],
        (Fit::Barred, "disk in another zone; anti-affinity".into())
    );
}

#[test]
fn a_pending_pod_is_offered_each_way_to_lift_what_keeps_it_off() {
    let page = Page::open(EXAMPLE);
    let pod = page.pod_on("web", None);
    for mode in BOTH {
        let offers = page.offers(&pod, "node-a", mode);
        assert!(offers[0].starts_with("raise the maxSkew of web to 2"), "{offers:?}");
    }
    let offers = page.offers(&pod, "node-c", None);
    assert!(offers.contains(&"make node-c larger (cpu: 2)".to_owned()), "{offers:?}");
}

#[test]
fn a_disk_in_another_zone_gets_no_offer_and_the_cause() {
    let page = Page::open(EXAMPLE);
    for mode in [None, Some(Mode::Running)] {
        let (offers, refusals) = page.drop_on(&page.pod_on("db", Some("node-a")), "node-b", mode);
        assert!(
            offers.is_empty() && refusals.len() == 1 && refusals[0].starts_with("A disk never leaves"),
            "{refusals:?}"
        );
    }
}

#[test]
fn a_pod_that_fits_is_led_there_and_the_offer_says_what_else_moves() {
    let page = lone("").set(&id("Deployment", "app"), "replicas", "3", None);
    let pod = page.pod_on("app", Some("node-a"));
    let (offers, _) = page.drop_on(&pod, "node-b", Some(Mode::Running));
    let [once, lasting] = &offers[..] else { panic!("{offers:#?}") };
    let deletion = format!("kubectl delete pod {}", pod.name);
    assert_eq!(once.code, format!("kubectl cordon node-a node-c\n{deletion}\nkubectl uncordon node-a node-c"));
    assert_eq!(once.effects, []);
    let effects = Vec::from_iter(lasting.effects.iter().map(|effect| effect.english()));
    assert_eq!(effects, ["Also moves a pod of app: node-c → node-b", "Restarts 2 other pods."]);
}

#[test]
fn each_rule_has_its_cure() {
    let affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
        {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [nowhere]}]}]}}},";
    let partner = "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
        {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {c: d}}}]}},";
    for (rules, cure) in [
        ("nodeSelector: {disk: ssd},", "label node-b with disk=ssd"),
        ("nodeSelector: {kubernetes.io/arch: arm64},", "take kubernetes.io/arch out of the nodeSelector of app"),
        (affinity, "widen the node affinity of app to take in node-b"),
        (partner, "make the podAffinity of app a preference"),
    ] {
        let page = lone(rules);
        for mode in BOTH {
            let offers = page.offers(&page.pod_on("app", None), "node-b", mode);
            assert!(offers.iter().any(|offer| offer.starts_with(cure)), "{offers:?}");
        }
    }
    let pinned = lone("nodeSelector: {kubernetes.io/hostname: node-b},");
    for (steps, cures) in [
        ("kubectl drain node-b", &["uncordon node-b"][..]),
        (
            "kubectl taint node node-b a=b:NoExecute",
            &["let app tolerate a=b:NoExecute", "take the taint a=b:NoExecute off node-b"],
        ),
        ("sim fail-node node-b; sleep 10m", &["recover node-b"]),
    ] {
        let page = steps.split("; ").fold(Page::open(&pinned.text), |page, step| page.run(step));
        assert_eq!(page.offers(&page.pod_on("app", None), "node-b", None), cures);
    }
}

#[test]
fn replicas_that_repel_each_other_are_let_together_by_one_edit() {
    let app = id("Deployment", "app");
    let page = lone("").set(&app, "replicas", "4", None).set(&app, "podAntiAffinity", "self", None);
    let offers = page.offers(&page.pod_on("app", None), "node-a", None);
    assert!(offers[0].starts_with("make the podAntiAffinity of app a preference"), "{offers:?}");
    assert_eq!(offers[0].matches("podAntiAffinity").count(), 1);
}

#[test]
fn an_edit_that_leaves_another_pod_pending_is_not_offered() {
    let app = id("Deployment", "app");
    let page = lone("").set(&app, "requests.cpu", "3", None);
    let rival =
        "{apiVersion: v1, kind: Pod, metadata: {name: rival}, spec: {nodeSelector: {kubernetes.io/hostname: node-b},
        containers: [{name: a, image: a, resources: {requests: {cpu: 3920m}}}]}}";
    let page = Page::open(&format!("{rival}\n---\n{}", page.text)).run("kubectl cordon node-c");
    let (offers, _) = page.drop_on(&page.pod_on("app", Some("node-a")), "node-b", Some(Mode::Running));
    // Only a larger node has room, and draining it would lose the bare pod.
    assert_eq!(offers, []);
}

#[test]
fn a_daemons_pod_and_an_earlier_moment_say_why_nothing_is_offered() {
    let page = Page::open("").act(Action::Add { kind: "DaemonSet".into(), settings: Vec::new() }, None);
    let pod = page.pod_on("agent", Some("node-a"));
    assert!(page.drop_on(&pod, "node-b", None).1[0].starts_with("A DaemonSet makes one pod"));
    let later = page.run("kubectl cordon node-c");
    assert!(
        later.playground.place(0, &pod, "node-b", None, 0).outcome.unwrap_err().english().contains("earlier moment")
    );
}
