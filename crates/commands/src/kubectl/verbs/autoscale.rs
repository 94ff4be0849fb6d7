//! `kubectl autoscale`

use skewlab_api::{CPU, MEMORY, Quantity};

use super::prelude::*;
use crate::json::without_blanks;

pub(super) const VERB: Verb = Verb::new("autoscale", "Create a HorizontalPodAutoscaler for a workload")
    .takes("(TYPE NAME | TYPE/NAME | -f FILE) [--min=COUNT] --max=COUNT [--cpu=PERCENT%]", Operands::Objects)
    .flags(&["--min= --max= --cpu= --cpu-percent= --memory= --name=", crate::kubectl::files::FLAGS, WRITING])
    .runs(Effect::Changes, parse);

const DEPRECATED: &str = "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format \
    (e.g., '70%' for utilization or '500m' for milliCPU).";

fn parse(args: &Args) -> Parsed {
    let most = args.number::<i32>("max")?.ok_or_else(|| ParseError::new("required flag(s) \"max\" not set"))?;
    let least = args.number::<i32>("min")?.filter(|least| *least > 0);
    if most < 1 {
        return Err(ParseError::new(format!("--max=MAXPODS is required and must be at least 1, max: {most}")));
    } else if let Some(least) = least.filter(|least| *least > most) {
        let message = format!("--max=MAXPODS must be larger or equal to --min=MINPODS, max: {most}, min: {least}");
        return Err(ParseError::new(message));
    }
    let percent = args.number::<i32>("cpu-percent")?;
    let cpu = match (percent.filter(|percent| *percent > 0), args.value(CPU)) {
        (Some(_), Some(_)) => return Err(ParseError::new("--cpu-percent and --cpu are mutually exclusive")),
        (percent, cpu) => percent.map(|percent| format!("{percent}%")).or(cpu.map(str::to_owned)),
    };
    let given = [(CPU, "m", cpu.as_deref()), (MEMORY, "Mi", args.value(MEMORY))];
    let metrics = given.into_iter().filter_map(|(resource, unit, text)| Some(metric(resource, unit, text?)));
    let metrics = metrics.collect::<Result<Vec<_>, _>>()?;
    let (targets, name) = (Targets::parse_explicit(args, &args.operands)?, args.value("name").map(str::to_owned));
    action(move |session| {
        if percent.is_some() {
            session.say(DEPRECATED);
        }
        targets.find(session)?.for_each(session, |session, object| {
            let (resource, meta) = (ResourceType::of(&object), object.meta());
            if object.replicas().is_none() {
                return Err(Failure::new(format!(
                    "cannot autoscale a {}: could not find scale subresource for {}/{}, Resource={} in discovery information",
                    resource.kind,
                    resource.group(),
                    resource.version(),
                    resource.plural()
                )));
            }
            let is_local = session.options.dry_run == DryRun::Client;
            let mut autoscaler = without_blanks(json!({
                "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler",
                "metadata": {"name": name.as_deref().unwrap_or(&meta.name), "namespace": (!is_local).then_some(&meta.namespace)},
                "spec": {
                    "scaleTargetRef": {"apiVersion": resource.api_version, "kind": resource.kind.name(), "name": meta.name},
                    "minReplicas": least, "maxReplicas": most, "metrics": metrics,
                },
            }));
            autoscaler["status"] = json!({"currentMetrics": null, "desiredReplicas": 0});
            let created = session.send(Cluster::create, autoscaler)?;
            session.report(&created, if is_local { "created" } else { "autoscaled" })
        })
    })
}

/// A bare number is in `unit`.
fn metric(resource: &str, unit: &str, text: &str) -> Result<Value, ParseError> {
    let target = if let Some(percent) = text.strip_suffix('%') {
        let percent =
            percent.parse::<u32>().map_err(|_| ParseError::new(format!("invalid percentage value: {percent}")))?;
        json!({"type": "Utilization", "averageUtilization": percent})
    } else {
        let written = if text.parse::<f64>().is_ok() { format!("{text}{unit}") } else { text.to_owned() };
        let amount = written
            .parse::<Quantity>()
            .map_err(|_| ParseError::new(format!("invalid resource {resource} value: {text}")))?;
        json!({"type": "AverageValue", "averageValue": amount})
    };
    Ok(json!({"type": "Resource", "resource": {"name": resource, "target": target}}))
}
