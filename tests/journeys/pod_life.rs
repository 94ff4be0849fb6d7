//! How long a pod takes to start and to stop, and what follows from that.

use std::time::Duration;

use skewlab_api::Pod;
use skewlab_manifest::link;

use crate::{lab::Lab, timeline::*, write::*};

fn probe(kind: &str, settings: &str) -> String {
    format!("{kind}Probe: {{tcpSocket: {{port: 80}}, {settings}}}")
}

fn gated(gate: &str) -> String {
    deployment("web", 1, &format!("readinessGates: [{{conditionType: {gate}}}]"))
}

fn pre_stop(action: &str) -> String {
    container(&format!("lifecycle: {{preStop: {{{action}}}}}"))
}

#[test]
fn a_pod_is_ready_as_early_as_its_probes_allow() {
    let (startup, readiness) =
        (probe("startup", "initialDelaySeconds: 20"), probe("readiness", "initialDelaySeconds: 30"));
    for (fields, annotations, expected) in [
        (probe("readiness", "periodSeconds: 60"), "", "0 1/1 Running"),
        (probe("liveness", "initialDelaySeconds: 60"), "", "0 1/1 Running"),
        (startup.clone(), "", "0 0/1 Running, 20 1/1 Running"),
        (format!("{startup}, {readiness}"), "", "0 0/1 Running, 30 1/1 Running"),
        (probe("readiness", "initialDelaySeconds: 5, successThreshold: 3"), "", "0 0/1 Running, 25 1/1 Running"),
        ("lifecycle: {postStart: {sleep: {seconds: 7}}}".into(), "", "0 0/1 Running, 7 1/1 Running"),
        (String::new(), "skewlab/starts-in: 45s", "0 0/1 Running, 45 1/1 Running"),
        (readiness.clone(), "skewlab/starts-in: 10s", "0 0/1 Running, 30 1/1 Running"),
        (readiness, "skewlab/starts-in: never", "0 0/1 Running"),
        (startup, "skewlab/starts-in: 51s", "0 0/1 Running, 50 0/1 CrashLoopBackOff"),
    ] {
        let lab = Lab::new(&[node("a1"), annotated(&pod("web", &container(&fields)), annotations)]);
        assert_eq!(lab.life_of("web"), expected, "{fields} {annotations}");
    }
}

#[test]
fn init_containers_go_in_turn_and_a_sidecar_has_only_to_have_started() {
    let sidecar =
        format!("{}, {}", probe("startup", "initialDelaySeconds: 5"), probe("readiness", "initialDelaySeconds: 60"));
    let spec = format!(
        "initContainers: [{{name: wait, image: sh, command: [sh, -c], args: [sleep 30]}}, \
         {{name: proxy, image: envoy, restartPolicy: Always, {sidecar}}}, {{name: migrate, image: app}}]"
    );
    let mut lab = Lab::new(&[node("a1"), pod("web", &spec)]);
    assert_eq!(lab.life_of("web"), "0 0/1 Init:0/3, 30 0/1 Init:1/3, 35 0/1 Init:2/3, 36 1/1 Running");
    let web = &lab.pods("web")[0];
    assert_eq!(web.status.start_time, web.metadata.creation_timestamp);
    assert!((90..92).contains(&web.ready_since().unwrap().since(web.metadata.created()).as_secs()));
    assert!(lab.step("kubectl get pod web").contains("2/2"));
}

#[test]
fn a_load_balancers_gate_opens_and_an_unknown_one_waits_for_somebody() {
    let lab = Lab::new(&[node("a1"), gated("target-health.elbv2.k8s.aws/k8s-shop-web")]);
    assert!(lab.pods("web")[0].is_ready() && (15.0..17.0).contains(&lab.seconds()));
    assert!(lab.assumptions().contains("open the readiness gates of target-health.elbv2.k8s.aws, 15s after"));
    assert!(
        Lab::new(&[node("a1"), annotated(&gated("example.com/warm"), "skewlab/starts-in: 9s")]).pods("web")[0]
            .is_ready()
    );

    let mut lab = Lab::new(&[node("a1"), gated("example.com/warm")]);
    let ready = lab.pods("web")[0].status.conditions.find("Ready").unwrap().clone();
    assert_eq!(ready.message, r#"corresponding condition of pod readiness gate "example.com/warm" does not exist."#);
    assert!(matches!(lab.why_unready("web"), (why, false) if why.contains("readiness gate example.com/warm")));
    let name = lab.pods("web")[0].metadata.name.clone();
    let is_ready = ["True", "False", "True"].map(|status| {
        let patch = format!(r#"{{"status":{{"conditions":[{{"type":"example.com/warm","status":"{status}"}}]}}}}"#);
        lab.step(&format!("kubectl patch pod {name} --subresource=status -p '{patch}'"));
        lab.pods("web")[0].is_ready()
    });
    assert_eq!(is_ready, [true, false, true]);

    let mut dump = Lab::new(&[lab.store().to_list().to_string()]);
    dump.step("kubectl rollout restart deployment/web");
    assert!(matches!(&dump.pods("web")[..], [new] if new.is_ready() && new.metadata.name != name));
}

#[test]
fn a_pod_stops_after_its_pre_stop_and_within_its_grace_period() {
    for (spec, annotations, least) in [
        (pre_stop("sleep: {seconds: 10}"), "", 10.7),
        (pre_stop("exec: {command: [/bin/sh, -c, 'sleep 15 && nginx -s quit']}"), "", 15.7),
        (pre_stop("exec: {command: [/wait-shutdown]}"), "", 0.7),
        (pre_stop("exec: {command: [sleep, '300']}"), "", 30.7),
        (pre_stop("exec: {command: [sleep, '300']}"), "skewlab/stops-in: 20s", 32.0),
        (pre_stop("sleep: {seconds: 5}"), "skewlab/stops-in: 20s", 25.0),
        ("terminationGracePeriodSeconds: 3600".into(), "", 0.7),
        ("terminationGracePeriodSeconds: 900".into(), "skewlab/stops-in: never", 900.0),
    ] {
        let mut lab = Lab::new(&[node("a1"), annotated(&pod("web", &spec), annotations)]);
        assert_eq!(lab.step("kubectl delete pod web"), "pod \"web\" deleted from default namespace\n");
        assert!((least..least + 0.7).contains(&lab.seconds()), "{spec} {annotations}: {}", lab.seconds());
    }
}

#[test]
fn a_terminating_pod_holds_its_room_but_not_its_place_among_the_replicas() {
    let mut lab = Lab::new(&[node("a1"), annotated(&deployment("web", 1, &asking("cpu: 3")), "skewlab/stops-in: 20s")]);
    let (_, mut cluster) =
        lab.0.try_command(&skewlab_commands::parse("kubectl delete pods --all --wait=false").unwrap());
    cluster.sleep(Duration::from_secs(19));
    let why = |pod: &std::rc::Rc<Pod>| (pod.node.is_some(), cluster.why_terminating(pod).map(|why| why.english()));
    let mut pods = Vec::from_iter(cluster.store().pods.iter().map(why));
    pods.sort();
    let said = "The pod takes 20s to stop, as its annotation skewlab/stops-in says.";
    assert_eq!(pods, [(false, None), (true, Some(said.into()))]);
    lab.step("kubectl delete pods --all");
    assert_eq!(lab.places("web"), "a1");
}

#[test]
fn a_pod_that_never_gets_ready_blocks_a_rollout_and_a_drain() {
    let web = deployment("web", 2, &spread("web", HOST, ""));
    let mut lab = Lab::new(&[nodes("a1 b1"), web, budget("web", "minAvailable: 3")]);
    lab.step(r#"kubectl patch deployment web -p '{"spec":{"template":{"metadata":{"annotations":{"skewlab/starts-in":"never"}}}}}'"#);
    assert!(lab.step("kubectl rollout status deployment/web").contains("exceeded its progress deadline"));
    assert_eq!(lab.pods("web").iter().filter(|pod| pod.is_ready()).count(), 2);
    assert_eq!(
        lab.why_unready("web"),
        ("The pod never gets ready, as its annotation skewlab/starts-in says.".into(), false)
    );
    let (pods, node) = (lab.pods("web"), |pod: &Pod| pod.node.clone().unwrap());
    let unready = pods.iter().find(|pod| !pod.is_ready()).unwrap();
    let refusal = format!("error when evicting pods/{:?}", unready.metadata.name);
    assert!(lab.step(&format!("kubectl drain {} --timeout=1m", node(unready))).contains(&refusal));
}

#[test]
fn a_drain_waits_for_pods_that_are_only_slow() {
    let slow = annotated(&workload("StatefulSet", "db", "replicas: 2", ""), "skewlab/starts-in: 15m");
    let mut lab = Lab::new(&[nodes("a1 a2"), slow, budget("db", "maxUnavailable: 1")]);
    for step in ["kubectl drain a1", "kubectl uncordon a1"] {
        lab.step(step);
    }
    assert!(lab.step("kubectl drain a2").ends_with("node/a2 drained\n"));
    assert!((1800.0..1820.0).contains(&lab.seconds()), "{}", lab.seconds());
}

#[test]
fn a_young_pod_of_a_dump_gets_ready_and_a_sick_one_does_not() {
    let lab = Lab::new(&[node("a1"), deployment("web", 1, &container(&probe("readiness", "initialDelaySeconds: 60")))]);
    let position =
        lab.store().log().iter().position(|it| it.sides::<Pod>().1.is_some_and(|pod| pod.status.start_time.is_some()));
    let young = lab.store().at(position.unwrap() + 1).to_list().to_string();
    assert!(Lab::new(std::slice::from_ref(&young)).pods("web")[0].is_ready());
    let sick = Lab::new(&[young.replace(r#""initialDelaySeconds":60"#, r#""initialDelaySeconds":0"#)]);
    assert!(matches!(sick.why_unready("web"), (why, false) if why.contains("a reason that Skewlab cannot see")));
}

#[test]
fn a_mistake_in_an_annotation_is_named_at_its_place() {
    let said = |manifest: String| remarks(&[node("a1"), manifest]);
    let wrong = said(annotated(&deployment("web", 1, ""), "skewlab/starts-in: '45'"));
    assert!(wrong.contains(":4:") && wrong.contains("error") && wrong.contains("such as `45s`"), "{wrong}");
    assert!(said(annotated(&pod("web", ""), "skewlab/start-in: 45s")).contains("Did you mean `skewlab/starts-in`?"));
    assert!(
        said(annotated(&pod("web", ""), "skewlab/runs-for: 1m")).contains("no effect under `restartPolicy: Always`")
    );
    let misplaced = batch_job("work", "", "").replace("name: work", "name: work, annotations: {skewlab/runs-for: 1m}");
    assert!(said(misplaced).contains("Move it to `spec.template.metadata.annotations`."));
}

#[test]
fn a_link_keeps_how_long_a_command_sleeps_and_nothing_else_of_it() {
    let init = "initContainers: [{name: wait, image: sh, command: [sh, -c], args: ['sleep 30; curl SECRET']}]";
    let web = pod("web", &format!("{init}, {}", pre_stop("exec: {command: [sh, -c, 'notify SECRET && sleep 12']}")));
    let work = batch_job("work", "", &container("args: [sh, -c, 'echo SECRET; sleep 40']"));
    let steps =
        ["kubectl delete pod web", "kubectl create job more --image=sh -- sh -c 'echo SECRET; sleep 9'", "sleep 10"];
    let text = [node("a1"), web, work, scenario(&steps)].concat();
    let kept = link::redact(&text).text;
    assert!(!kept.contains("SECRET"), "{kept}");
    let times = |text: String| Vec::from_iter(Lab::new(&[text]).store().log().iter().map(|change| change.time));
    assert_eq!(times(kept), times(text));
}
