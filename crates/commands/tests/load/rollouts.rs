//! Argo's Rollouts.

use crate::{Lab, TEMPLATE, deployment};

const NEW_IMAGE: &str = r#"kubectl patch rollout web --type=json -p '[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"app:2"}]'"#;

fn rollout(spec: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {{name: web}}, \
          spec: {{replicas: 4, selector: {{matchLabels: {{app: web}}}}, {spec}}}}}"
    )
}

/// The most pods that its ReplicaSets asked for at one time.
fn most_pods(lab: &Lab) -> i32 {
    let store = lab.0.cluster().store();
    (0..=store.log().len()).map(|at| store.at(at).replica_sets.iter().map(|set| set.spec.replicas).sum()).max().unwrap()
}

#[test]
fn it_makes_its_pods_and_rolls_by_its_strategy() {
    let strategies = [("canary: {steps: [{setWeight: 20}, {pause: {}}]}", 5), ("blueGreen: {activeService: web}", 8)];
    for (strategy, most) in strategies {
        let mut lab = Lab::start(&[&rollout(&format!("{TEMPLATE}, strategy: {{{strategy}}}"))]);
        assert!(lab.ready() == 4 && lab.assumes("assumed-rollout"));
        lab.run(NEW_IMAGE);
        assert_eq!((lab.ready(), most_pods(&lab)), (4, most));
        let pods =
            lab.run("kubectl get pods -l rollouts-pod-template-hash -o jsonpath={.items[*].spec.containers[0].image}");
        assert_eq!(pods.trim(), "app:2 app:2 app:2 app:2");
        assert_eq!(lab.run("kubectl get ro web -o jsonpath={.status.phase}").trim(), "Healthy");
    }
}

#[test]
fn blue_green_needs_room_for_both_sets() {
    let quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 6}}}";
    let mut lab =
        Lab::start(&[quota, &rollout(&format!("{TEMPLATE}, strategy: {{blueGreen: {{activeService: web}}}}"))]);
    lab.play(&[NEW_IMAGE, "sleep 11m"]);
    assert_eq!(lab.ready(), 6);
    assert_eq!(lab.run("kubectl get ro web -o jsonpath={.status.phase}").trim(), "Degraded");
}

#[test]
fn an_autoscaler_sizes_it() {
    let mut lab = Lab::start(&[&rollout(&format!("{TEMPLATE}, strategy: {{canary: {{}}}}"))]);
    lab.run("kubectl autoscale rollout web --max=10 --cpu=50%");
    lab.run("sim load web cpu=2");
    assert_eq!(lab.ready(), 8);
}

#[test]
fn it_takes_its_template_from_the_workload_that_it_refers_to() {
    let reference =
        "workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web, scaleDown: onsuccess}, strategy: {canary: {}}";
    let mut lab = Lab::start(&[&rollout(reference), &deployment("replicas: 2")]);
    assert_eq!((lab.ready(), lab.sizes()), (4, vec![2, 0]));
    lab.run("kubectl set image deploy/web app=app:2");
    assert_eq!(
        lab.run("kubectl get pods -o jsonpath={.items[*].spec.containers[0].image}").trim(),
        "app:2 app:2 app:2 app:2"
    );
}

#[test]
fn what_kubectl_cannot_do_to_a_custom_resource_is_refused() {
    let mut lab = Lab::start(&[&rollout(&format!("{TEMPLATE}, strategy: {{canary: {{}}}}"))]);
    for line in ["kubectl set image rollout/web app=app:2", r#"kubectl patch rollout web -p '{"spec":{"replicas":2}}'"#]
    {
        assert!(lab.attempt(line).1, "{line}");
    }
}

#[test]
fn another_project_s_rollout_is_passed_over() {
    let other = "{apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {name: web}, spec: {strategy: 1}}";
    assert_eq!(Lab::start(&[other, &deployment("")]).ready(), 1);
}
