//! `sim load`

use skewlab_api::{CPU, Key, Kind, MEMORY, ObjectId, Quantity, Str};
use skewlab_sim::Load;

use crate::{
    ParseError,
    flags::Args,
    json::join,
    kubectl::ResourceType,
    session::{Failure, Outcome, Session},
    verb::{Effect, Operands, Parsed, Verb, action},
};

pub(super) const VERB: Verb = Verb::new("load", "Put a demand on a workload, which its ready pods share")
    .takes("WORKLOAD (cpu=AMOUNT [memory=AMOUNT] [METRIC=NUMBER...] | peak | none)", Operands::Workloads)
    .flags(&["-n|--namespace="])
    .runs(Effect::Changes, parse);

fn parse(args: &Args) -> Parsed {
    let [name, demands @ ..] = &args.operands[..] else { return Err(ParseError::new("name a workload")) };
    let given = match demands {
        [] => return Err(ParseError::new("give a demand, such as cpu=2")),
        [word] if word == "peak" => Load::PEAK,
        [word] if word == "none" => Load::default(),
        _ => Load { amounts: demands.iter().map(|word| demand(word)).collect::<Result<_, _>>()?, is_peak: false },
    };
    let name = name.clone();
    action(move |session| {
        let workload = find(session, &name)?;
        let named = format!("{}/{}", workload.kind.name().to_lowercase(), workload.key.name);
        let autoscaler = session.cluster.store().autoscaler_of(&workload).cloned();
        if given.is_peak && autoscaler.is_none() {
            return Err(Failure::new(format!("{named} has no autoscaler, and so no maximum")));
        }
        let mut load = given.clone();
        if !load.amounts.is_empty() {
            let earlier = session.cluster.loads().iter().rfind(|change| change.workload == workload);
            load.amounts = earlier.map(|change| change.load.amounts.clone()).unwrap_or_default();
            load.amounts.extend(given.amounts.clone());
        }
        session.say(match &load {
            Load { is_peak: true, .. } => format!("{named} is at its peak"),
            Load { amounts, .. } if amounts.is_empty() => format!("{named} has no load"),
            Load { amounts, .. } => {
                format!(
                    "{named} has a load of {}",
                    join(amounts.iter().map(|(name, amount)| format!("{name}={amount}")), " ")
                )
            }
        });
        let read: Vec<_> = autoscaler.iter().flat_map(|each| &each.spec.metrics).map(|metric| metric.name()).collect();
        let is_read = |name: &Str| {
            read.iter().any(|metric| name == metric || skewlab_api::keda::trigger_name(metric) == Some(name))
        };
        for name in given
            .amounts
            .keys()
            .filter(|name| !is_read(name) && (autoscaler.is_some() || ![CPU, MEMORY].contains(&name.as_str())))
        {
            let others = if read.is_empty() { String::new() } else { format!(" Its metrics are {}.", read.join(", ")) };
            session.say(format!("Note: no autoscaler of {named} reads {name}.{others}"));
        }
        session.cluster.set_load(&workload, load);
        Ok(())
    })
}

fn demand(word: &str) -> Result<(Str, Quantity), ParseError> {
    let (name, amount) = word
        .rsplit_once('=')
        .filter(|(name, _)| !name.is_empty())
        .ok_or_else(|| ParseError::new(format!("{word:?} is not of the form NAME=AMOUNT")))?;
    let amount = amount.parse::<Quantity>().ok().filter(|amount| !amount.is_negative()).ok_or_else(|| {
        ParseError::new(format!("{amount:?} is not an amount of {name}"))
            .with_hint("write the total for all pods, as in cpu=2, cpu=500m, memory=3Gi or requests=1200")
    })?;
    if amount > Quantity::from_units(i64::MAX) {
        return Err(ParseError::new(format!("the amount of {name} is past the limit of {}", i64::MAX)));
    }
    Ok((name.into(), amount))
}

/// `NAME`, `TYPE/NAME` or `NAMESPACE/NAME`.
fn find(session: &Session, word: &str) -> Outcome<ObjectId> {
    let (store, (before, name)) = (session.cluster.store(), word.split_once('/').unwrap_or(("", word)));
    let kind = ResourceType::find(before, session.cluster).ok().map(|resource| resource.kind).filter(Kind::is_workload);
    let namespace = if kind.is_none() && !before.is_empty() { before } else { session.namespace() };
    let kinds = Kind::MODELLED.iter().filter(|each| each.is_workload() && **each != Kind::Pod);
    let kinds = kinds.filter(|each| kind.as_ref().is_none_or(|kind| kind == *each));
    let mut found: Vec<_> =
        kinds.clone().map(|kind| ObjectId { kind: kind.clone(), key: Key::new(namespace, name) }).collect();
    found.retain(|id| store.get(id).is_some());
    if found.iter().any(|id| store.autoscaler_of(id).is_some()) {
        found.retain(|id| store.autoscaler_of(id).is_some());
    }
    match &found[..] {
        [only] => Ok(only.clone()),
        [] => {
            let elsewhere = kinds.flat_map(|kind| store.list(kind)).find(|each| each.meta().name == name);
            let hint = elsewhere.map(|each| format!("; there is one with -n {}", each.meta().namespace));
            Err(Failure::new(format!(
                "no workload is named {name:?} in namespace {namespace:?}{}",
                hint.unwrap_or_default()
            )))
        }
        several => {
            let names = join(several.iter().map(|id| format!("{}/{name}", id.kind.name().to_lowercase())), " or ");
            Err(Failure::new(format!("several workloads are named {name:?}: write {names}")))
        }
    }
}
