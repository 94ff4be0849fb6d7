//! The outage matrix.

use insta::assert_snapshot;
use skewlab_advisor::outage::{Cell, Conditions, Matrix, Outage, Verdict};
use skewlab_manifest::edit;

use crate::{lab::Lab, write::*};

fn shop() -> [String; 7] {
    [
        nodes("a1 b1 c1"),
        class("WaitForFirstConsumer"),
        deployment("web", 3, &required("podAntiAffinity", "web", HOST)),
        deployment("api", 2, ""),
        stateful_set("db", 1, ""),
        workload("DaemonSet", "agent", "", ""),
        budget("api", "minAvailable: 2"),
    ]
}

/// The first workload's cell in each column.
fn cells(parts: &[String], outage: Outage) -> Vec<Cell> {
    let matrix = Matrix::of(&Lab::new(parts).0, &[outage], Conditions::default());
    matrix.columns.iter().map(|column| matrix.cell(column, 0).unwrap()).collect()
}

fn classes(parts: &[String]) -> Vec<String> {
    Matrix::plan(&Lab::new(parts).0, &[Outage::LoseNode], Conditions::default())
        .columns
        .iter()
        .map(|column| column.places.join(" "))
        .collect()
}

#[test]
fn every_workload_meets_every_event() {
    let matrix = Matrix::of(&Lab::new(&shop()).0, &Outage::ALL, Conditions::default());
    let mut told = String::new();
    for column in &matrix.columns {
        told += &format!("{}\n", column.title().english());
        for (id, cell) in matrix.workloads().zip(0..).filter_map(|(id, row)| Some((id, matrix.cell(column, row)?))) {
            told += &format!("  {}: {}\n", id.key.name, cell.words(column.outage).english());
        }
    }
    assert_snapshot!(told);
}

#[test]
fn a_cells_steps_give_its_numbers_when_they_are_added_to_the_text() {
    let lab = Lab::new(&shop());
    let matrix = Matrix::of(&lab.0, &Outage::ALL, Conditions::default());
    let install = matrix.install().unwrap();
    for column in &matrix.columns {
        for (id, cell) in matrix.workloads().zip(0..).filter_map(|(id, row)| Some((id, matrix.cell(column, row)?))) {
            if cell.verdict == Verdict::Unharmed && !column.places.is_empty() {
                continue;
            }
            let text = edit::set_file(&shop().concat(), &install.file, &install.text).unwrap();
            let opened =
                Lab::new(&[cell.steps.iter().fold(text, |text, step| edit::append_step(&text, step).unwrap())]);
            let (log, from) = (opened.store().log(), lab.store().log().len());
            let instants = (from..=log.len()).filter(|at| *at == log.len() || log[*at].time != log[at - 1].time);
            let ready = Vec::from_iter(instants.map(|position| {
                let is_ready = |pod: &&std::rc::Rc<skewlab_api::Pod>| pod.is_ready() && pod.is_active();
                let store = opened.store().at(position);
                store
                    .pods
                    .iter()
                    .filter(is_ready)
                    .filter(|pod| pod.metadata.labels.value("app") == Some(&id.key.name))
                    .count() as u32
            }));
            assert_eq!((ready.iter().min(), ready.last()), (Some(&cell.lowest), Some(&cell.last)), "{id:?} {cell:?}");
        }
    }
}

#[test]
fn a_long_toleration_is_waited_out() {
    let patient = "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20000}]";
    let worst = |spec| {
        cells(&[nodes("a1 b1"), deployment("web", 1, spec)], Outage::LoseZone)
            .into_iter()
            .max_by_key(|it| it.verdict)
            .unwrap()
    };
    for (spec, least) in [("", 350), (patient, 20_050)] {
        let Cell { verdict, seconds, .. } = worst(spec);
        assert!(
            verdict == Verdict::GoesDown && (least..least + 5).contains(&seconds.unwrap()),
            "{verdict:?} {seconds:?}"
        );
    }
    assert_eq!(worst("tolerations: [{operator: Exists}]").verdict, Verdict::NeverRecovers);
}

#[test]
fn a_fresh_installation_misses_the_class_that_bound_disks_do_without() {
    let setup = [node("a1"), class("WaitForFirstConsumer"), stateful_set("db", 2, "")];
    assert_eq!(cells(&setup, Outage::Install)[0].verdict, Verdict::Unharmed);
    let without_class = [setup.concat(), scenario(&["kubectl delete storageclass gp3"])];
    assert_eq!(cells(&without_class, Outage::RollOut)[0].verdict, Verdict::Dips);
    assert_eq!(cells(&without_class, Outage::Install)[0].verdict, Verdict::NeverRecovers);
    let own_claim = [node("a1"), class("Immediate"), claim("data"), deployment("web", 1, &mounting(&["data"]))];
    assert_eq!(cells(&own_claim, Outage::Install)[0].verdict, Verdict::Unharmed);
}

#[test]
fn nodes_are_equivalent_only_if_no_rule_can_tell_them_apart() {
    let (web, agent) = (deployment("web", 4, &spread("web", HOST, "")), workload("DaemonSet", "agent", "", ""));
    let with = |third: String, more: String| classes(&[nodes("a1 a2 b1"), third, web.clone(), agent.clone(), more]);
    assert_eq!(with(node("a3"), String::new()), ["a1 a2 a3", "b1"]);
    assert_eq!(with(node_with("a3", "instance-id: i-3", ""), String::new()), ["a1 a2", "a3", "b1"]);
    assert_eq!(with(node("a3").replace("cpu: 4", "cpu: 8"), String::new()), ["a1 a2", "a3", "b1"]);
    assert_eq!(with(node("a3"), pod("extra", "nodeName: a3")), ["a1 a2", "a3", "b1"]);
    assert_eq!(
        with(node("a3"), deployment("idle", 0, &format!("nodeSelector: {{{HOST}: a3}}"))),
        ["a1 a2", "a3", "b1"]
    );
    let ordinals = workload("StatefulSet", "db", "replicas: 2", &spread("db", HOST, ""));
    assert_eq!(classes(&[nodes("a1 a2"), ordinals]), ["a1", "a2"]);
}
