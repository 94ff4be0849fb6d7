//! `kubectl expose`, which matters here because the scheduler spreads the pods of a Service.

use skewlab_api::{LabelSelector, Labels};

use super::prelude::*;
use crate::{json::without_blanks, kubectl::selectors};

pub(super) const VERB: Verb = Verb::new("expose", "Create a Service for a workload's pods")
    .takes("(TYPE NAME | TYPE/NAME) --port=PORT", Operands::Objects)
    .flags(&[
        "--port= --target-port= --protocol=TCP,UDP,SCTP --name= --selector= --cluster-ip= \
         --type=ClusterIP,NodePort,LoadBalancer",
        WRITING,
    ])
    .runs(Effect::Changes, parse);

fn parse(args: &Args) -> Parsed {
    // Here `--selector` is the Service's own, and does not pick targets.
    let targets = Targets::parse_explicit(&Args::default(), &args.operands)?;
    let given_selector = args.value("selector").map(selectors::parse_labels).transpose()?;
    let port = args.number::<u16>("port")?;
    let target_port = args.value("target-port").map(|text| text.parse::<u16>().map_or(Value::from(text), Value::from));
    let [name, protocol, kind, address] =
        ["name", "protocol", "type", "cluster-ip"].map(|flag| args.value(flag).map(str::to_owned));
    action(move |session| {
        targets.find(session)?.for_each(session, |session, object| {
            let selector = plain_labels(given_selector.clone().map_or_else(|| selector_of(&object), Ok)?)?;
            let ports = port.map_or_else(|| container_ports(&object), |port| vec![(port.into(), "TCP".to_owned())]);

            if ports.is_empty() && address.as_deref() != Some("None") {
                return Err(Failure::new("couldn't find port via --port flag or introspection"));
            }
            let entry = |(index, (port, own_protocol)): (usize, &(i32, String))| {
                json!({
                    "name": (ports.len() > 1).then(|| format!("port-{}", index + 1)),
                    "port": port, "targetPort": target_port.clone().unwrap_or(json!(port)),
                    "protocol": protocol.as_ref().unwrap_or(own_protocol),
                })
            };
            let meta = object.meta();
            let service = json!({
                "apiVersion": "v1", "kind": "Service",
                "metadata": {
                    "name": name.as_deref().unwrap_or(&meta.name), "namespace": meta.namespace,
                    "labels": (!meta.labels.is_empty()).then_some(&meta.labels),
                },
                "spec": {
                    "ports": ports.iter().enumerate().map(entry).collect::<Value>(),
                    "selector": selector, "type": kind, "clusterIP": address,
                },
            });
            let created = session.send(Cluster::create, without_blanks(service))?;
            session.report(&created, "exposed")
        })
    })
}

fn selector_of(object: &Object) -> Outcome<LabelSelector> {
    Ok(match object {
        Object::Deployment(it) => it.spec.selector.clone(),
        Object::ReplicaSet(it) => it.spec.selector.clone(),
        Object::ReplicationController(it) => it.spec.selector.clone().into(),
        Object::Service(it) => it.spec.selector.clone().into(),
        Object::Pod(it) => it.metadata.labels.clone().into(),
        _ => {
            let kind = ResourceType::of(object).with_group(object.kind().to_string());
            return Err(Failure::new(format!("cannot expose a {kind}")));
        }
    })
}

/// A Service cannot select by expressions.
fn plain_labels(selector: LabelSelector) -> Outcome<Labels> {
    if selector.is_empty() || !selector.match_expressions.is_empty() {
        return Err(Failure::new("couldn't retrieve selectors via --selector flag or introspection"));
    }
    Ok(selector.match_labels)
}

fn container_ports(object: &Object) -> Vec<(i32, String)> {
    let spec = match object {
        Object::Pod(pod) => Some(&pod.spec),
        _ => object.pod_template().map(|template| &template.spec),
    };
    let ports = spec.into_iter().flat_map(|spec| spec.containers.iter()).flat_map(|container| &container.ports);
    ports.map(|port| (port.container_port, port.protocol.to_string())).collect()
}
