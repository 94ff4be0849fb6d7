//! The rows for where a pod may go: spread, node affinity, pod affinity and anti-affinity, and tolerations.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::sorting::Sort;
use skewlab_api::{Taint, keys};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Store;
use skewlab_view::Suggestion;

use super::sheet::{Sheet, Type, each_of, plain, suggest};
use super::workload::own_labels;
use crate::edits::Subject;
use crate::edits::objects::{PREFERRED, REQUIRED, preferring, toleration_of};
use crate::edits::patching::STATE_TAINTS;
use crate::edits::revision::{Spot, id_in};

/// How many labels, workloads or taints a menu lists. Any other can be typed.
const MOST_SUGGESTED: usize = 8;

pub fn rows<'a>(subject: Subject<'a>, sheet: &mut Sheet<'a>, spec: &Spot) {
    let labels = NodeLabels::of(subject.store);
    spread(sheet, &spec.at("topologySpreadConstraints"), &labels);
    node_affinity(sheet, spec, &labels);
    let sides = [
        ("podAffinity", [phrase!("form-affinity"), phrase!("form-affinity-about")], keys::ZONE),
        ("podAntiAffinity", [phrase!("form-anti-affinity"), phrase!("form-anti-affinity-about")], keys::HOSTNAME),
    ];
    for (side, words, topology) in sides {
        let (side, partners) = (spec.at("affinity").at(side), partners(subject.store, &sheet.objects[0]));
        sheet.section(&side, words, in_both_strengths(partners), add_partner(side.clone(), topology));
        pod_terms(sheet, &side, &labels);
    }
    tolerations(subject, sheet, &spec.at("tolerations"));
}

/// The index of the spread constraint whose `whenUnsatisfiable` a row is.
pub fn flipped_rule(key: &str) -> Option<usize> {
    key.strip_suffix("].whenUnsatisfiable")?.rsplit('[').next()?.parse().ok()
}

/// The nodes' labels, sorted and each once.
struct NodeLabels {
    pairs: Vec<(String, String)>,
    /// The keys that tell nodes apart: the zone, the node's name, and then any others.
    keys: Vec<String>,
}

impl NodeLabels {
    fn of(store: &Store) -> Self {
        let labels = store.nodes.iter().flat_map(|node| node.metadata.labels.iter());
        let mut pairs = Vec::from_iter(labels.map(|(key, value)| (key.to_string(), value.to_string())));
        pairs.order();
        let (nodes, mut keys) = (store.nodes.iter().count(), vec![keys::ZONE.to_owned(), keys::HOSTNAME.to_owned()]);
        for (key, _) in pairs.chunk_by(PartialEq::eq).filter(|same| same.len() < nodes).map(|same| &same[0]) {
            let is_alias = key.contains("beta.") || [keys::EBS_ZONE, keys::AWS_ZONE_ID].contains(&key.as_str());
            if !is_alias && !keys.contains(key) && keys.len() < MOST_SUGGESTED {
                keys.push(key.clone());
            }
        }
        pairs.dedup();
        Self { pairs, keys }
    }

    fn values(&self, key: &str) -> Vec<String> {
        let own = self.pairs.iter().filter(|(own, _)| own == key);
        own.take(MOST_SUGGESTED).map(|(_, value)| value.clone()).collect()
    }

    fn key_suggestions(&self) -> Vec<Suggestion> {
        let suggestion = |key: &String| match key.as_str() {
            keys::ZONE => plain(key, Some(phrase!("form-zone"))),
            keys::HOSTNAME => plain(key, Some(phrase!("form-node"))),
            _ => plain(key, None),
        };
        self.keys.iter().map(suggestion).collect()
    }

    /// As `key=value`. There is one name for each node, so those come last.
    fn telling(&self) -> Vec<String> {
        let keys = self.keys.iter().filter(|key| *key != keys::HOSTNAME).map(String::as_str).chain([keys::HOSTNAME]);
        let pairs = keys.flat_map(|key| self.values(key).into_iter().map(move |value| format!("{key}={value}")));
        pairs.take(MOST_SUGGESTED).collect()
    }
}

/// `zone=us-east-1a`
fn short(label: &str) -> Phrase {
    Phrase::verbatim(label.rsplit('/').next().unwrap_or(label))
}

/// Each as a rule and then as a preference, whose value begins with a `?`.
fn in_both_strengths(rules: Vec<Suggestion>) -> Vec<Suggestion> {
    let strengths = [("", phrase!("form-required-rule")), ("?", phrase!("form-preferred-rule"))];
    let each = |(mark, note): &(&str, Phrase)| {
        Vec::from_iter(
            rules.iter().map(|it| suggest(&format!("{mark}{}", it.value), it.label.clone(), Some(note.clone()))),
        )
    };
    strengths.iter().flat_map(each).collect()
}

fn spread(sheet: &mut Sheet, list: &Spot, labels: &NodeLabels) {
    let is_new = |key: &&String| sheet.get(list).items().iter().all(|rule| rule["topologyKey"] != **key);
    let over = |key: &String| match key.as_str() {
        keys::ZONE => suggest(key, phrase!("form-over-zones"), None),
        keys::HOSTNAME => suggest(key, phrase!("form-over-nodes"), None),
        _ => suggest(key, phrase!("form-over-key", key = key), None),
    };
    let (suggestions, rules) = (labels.keys.iter().filter(is_new).map(over).collect(), list.clone());
    let add = move |objects: &mut Vec<Value>, key: &str| {
        let selector = json!({"matchLabels": own_labels(objects)?});
        let rule =
            json!({"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": selector});
        rules.push(objects, rule);
        Ok(())
    };
    sheet.section(list, [phrase!("form-spread"), phrase!("form-spread-about")], suggestions, Box::new(add));
    for rule in sheet.items(list) {
        let title = over(&sheet.get(&rule.at("topologyKey")).text()).label;
        sheet.item(&rule, title, "maxSkew minDomains topologyKey whenUnsatisfiable labelSelector");
        sheet.choice(&rule.at("topologyKey"), phrase!("form-domain"), labels.key_suggestions());
        let is_hard = *sheet.get(&rule.at("whenUnsatisfiable")) == "DoNotSchedule";
        sheet.field(&rule.at("maxSkew"), phrase!("form-max-skew"), Type::Count(1)).is_wide = !is_hard;
        if is_hard {
            sheet.optional(&rule.at("minDomains"), phrase!("form-min-domains"), Type::Count(1));
        }
        let modes = vec![
            plain("DoNotSchedule", Some(phrase!("form-stays-pending"))),
            plain("ScheduleAnyway", Some(phrase!("form-goes-anyway"))),
        ];
        sheet.choice(&rule.at("whenUnsatisfiable"), phrase!("form-if-unmet"), modes);
        let min_domains = rule.at("minDomains");
        sheet.then(Box::new(move |objects, _| {
            min_domains.remove(objects);
            Ok(())
        }));
        selector(sheet, &rule.at("labelSelector"), phrase!("form-counted-pods"));
    }
}

/// Only plain labels have a control. An empty selector, and none, mean what no text in a box would.
pub fn selector(sheet: &mut Sheet, selector: &Spot, label: Phrase) {
    let value = sheet.get(selector);
    let is_plain = value.is_null() || value.children().count() == 1 && value["matchLabels"].children().count() > 0;
    let row = match is_plain {
        true => sheet.field(&selector.at("matchLabels"), label, Type::Labels),
        false => sheet.fixed(selector, label),
    };
    row.field = crate::edits::revision::last_field(&selector.path).into();
}

fn node_affinity(sheet: &mut Sheet, spec: &Spot, labels: &NodeLabels) {
    let affinity = spec.at("affinity.nodeAffinity");
    let (terms, preferences) = (affinity.at(REQUIRED).at("nodeSelectorTerms"), affinity.at(PREFERRED));
    let (required, preferred) = (terms.clone(), preferences.clone());
    let add = move |objects: &mut Vec<Value>, label: &str| {
        let (key, value) = label.trim_start_matches('?').split_once('=').unwrap_or_default();
        let expression = json!({"key": key, "operator": "In", "values": [value]});
        match &required.items(objects)[..] {
            _ if label.starts_with('?') => preferred.push(objects, preferring(key, value)),
            [] => required.push(objects, json!({"matchExpressions": [expression]})),
            // A node has to match only one term, so what is required of every node goes in each.
            terms => terms.iter().for_each(|term| term.at("matchExpressions").push(objects, expression.clone())),
        }
        Ok(())
    };
    let rules = labels.telling().iter().map(|label| suggest(label, short(label), None)).collect();
    let words = [phrase!("form-node-affinity"), phrase!("form-node-affinity-about")];
    sheet.section(&affinity, words, in_both_strengths(rules), Box::new(add));
    let row = sheet.optional(&spec.at("nodeSelector"), phrase!("form-node-selector"), Type::Labels);
    row.suggestions = labels.telling().iter().map(|label| suggest(label, short(label), None)).collect();

    let terms = sheet.items(&terms);
    for (index, term) in terms.iter().enumerate() {
        let title = match terms.len() {
            1 => phrase!("form-required-rule"),
            count => phrase!("form-required-term", number = index + 1, count = count),
        };
        for each in sheet.items(&term.at("matchExpressions")) {
            sheet.item(&each, title.clone(), "").field = REQUIRED.into();
            expression(sheet, &each, labels);
        }
        if !sheet.items(&term.at("matchFields")).is_empty() {
            sheet.item(&term.at("matchFields"), title, "").field = REQUIRED.into();
            sheet.fixed(&term.at("matchFields"), phrase!("form-node-names"));
        }
    }
    for preference in sheet.items(&preferences) {
        weighted(sheet, &preference);
        for each in sheet.items(&preference.at("preference.matchExpressions")) {
            expression(sheet, &each, labels);
        }
        if !sheet.items(&preference.at("preference.matchFields")).is_empty() {
            sheet.fixed(&preference.at("preference.matchFields"), phrase!("form-node-names"));
        }
    }
}

fn weighted(sheet: &mut Sheet, preference: &Spot) {
    sheet.item(preference, phrase!("form-preferred-rule"), "").field = PREFERRED.into();
    sheet.field(&preference.at("weight"), phrase!("form-weight"), Type::Count(1)).is_wide = true;
}

fn expression(sheet: &mut Sheet, expression: &Spot, labels: &NodeLabels) {
    let (values, known) = (expression.at("values"), labels.values(&sheet.get(&expression.at("key")).text()));
    let takes_values = |operator: &str| !["Exists", "DoesNotExist"].contains(&operator);
    sheet.field(&expression.at("key"), phrase!("form-label"), Type::Word).suggestions = labels.key_suggestions();
    sheet.choice(&expression.at("operator"), phrase!("form-operator"), each_of("In NotIn Exists DoesNotExist"));
    let (list, first) = (values.clone(), known.first().cloned().unwrap_or_else(|| "true".into()));
    sheet.then(Box::new(move |objects, operator| {
        match (takes_values(operator), list.items(objects).is_empty()) {
            (true, true) => list.push(objects, first.as_str().into()),
            (true, false) => {}
            (false, _) => list.remove(objects),
        }
        Ok(())
    }));
    if takes_values(&sheet.get(&expression.at("operator")).text()) {
        let has = Vec::from_iter(sheet.get(&values).items().iter().map(Json::text));
        let row = sheet.field(&values, phrase!("form-values"), Type::List);
        let others = || known.iter().filter(|value| !has.contains(value));
        let with =
            |value: &String| suggest(&format!("{}, {value}", row.value), Phrase::verbatim(format!("+ {value}")), None);
        row.suggestions = others().map(|value| plain(value, None)).chain(others().map(with)).collect();
    }
}

/// The workload itself, as `self`, and the others of its namespace, with their pods' labels.
fn partners(store: &Store, workload: &Value) -> Vec<Suggestion> {
    let id = id_in(workload);
    let deployments = store.deployments.in_namespace(&id.namespace).map(|it| (&it.metadata, &it.spec.selector));
    let sets = store.stateful_sets.in_namespace(&id.namespace).map(|it| (&it.metadata, &it.spec.selector));
    let others = deployments.chain(sets).filter(|(meta, picks)| meta.name != id.name && !picks.match_labels.is_empty());
    let others = others.take(MOST_SUGGESTED).map(|(meta, picks)| {
        let labels = Vec::from_iter(picks.match_labels.iter().map(|(key, value)| format!("{key}={value}")));
        suggest(&labels.join(","), phrase!("form-pods-of", name = &meta.name), None)
    });
    [suggest("self", phrase!("form-own-pods"), None)].into_iter().chain(others).collect()
}

fn add_partner(side: Spot, topology: &'static str) -> super::sheet::Write<'static> {
    Box::new(move |objects, partner| {
        let labels = match partner.trim_start_matches('?') {
            "self" => own_labels(objects)?,
            labels => Type::Labels.parse(labels)?,
        };
        let term = json!({"topologyKey": topology, "labelSelector": {"matchLabels": labels}});
        match partner.starts_with('?') {
            true => side.at(PREFERRED).push(objects, json!({"weight": 100, "podAffinityTerm": term})),
            false => side.at(REQUIRED).push(objects, term),
        }
        Ok(())
    })
}

fn pod_terms(sheet: &mut Sheet, side: &Spot, labels: &NodeLabels) {
    let term = |sheet: &mut Sheet, term: &Spot| {
        selector(sheet, &term.at("labelSelector"), phrase!("form-those-pods"));
        sheet.choice(&term.at("topologyKey"), phrase!("form-within"), labels.key_suggestions());
        sheet.mention(term, "labelSelector topologyKey");
    };
    for rule in sheet.items(&side.at(REQUIRED)) {
        sheet.item(&rule, phrase!("form-required-rule"), "").field = REQUIRED.into();
        term(sheet, &rule);
    }
    for preference in sheet.items(&side.at(PREFERRED)) {
        weighted(sheet, &preference);
        term(sheet, &preference.at("podAffinityTerm"));
    }
}

fn tolerations(subject: Subject, sheet: &mut Sheet, list: &Spot) {
    let of_nodes = subject.store.nodes.iter().flat_map(|node| &node.spec.taints);
    let taints = of_nodes.chain(subject.cloud.groups().flat_map(|group| &group.spec.taints));
    let example = Taint { key: "dedicated".into(), value: "batch".into(), ..Taint::default() };
    let mut suggestions = Vec::<Suggestion>::new();
    for taint in taints.filter(|taint| !taint.key.starts_with(STATE_TAINTS)).chain([&example]) {
        let value = toleration_of(taint);
        let json = value.to_string();
        let is_new = !sheet.get(list).items().contains(&value) && suggestions.iter().all(|it| it.value != json);
        if is_new && suggestions.len() < MOST_SUGGESTED {
            let note = std::ptr::eq(taint, &example).then(|| phrase!("form-example"));
            suggestions.push(suggest(&json, Phrase::verbatim(taint), note));
        }
    }
    let all = list.clone();
    let add = move |objects: &mut Vec<Value>, toleration: &str| {
        all.push(objects, skewlab_manifest::parse_value(toleration).unwrap_or_default());
        Ok(())
    };
    sheet.section(list, [phrase!("form-tolerations"), phrase!("form-tolerations-about")], suggestions, Box::new(add));
    for toleration in sheet.items(list) {
        let written = sheet.get(&toleration).clone();
        let title = written["key"].as_str().map_or(phrase!("form-every-taint"), short);
        sheet.item(&toleration, title, "");
        let takes_any = written["operator"] == "Exists";
        match takes_any {
            true => sheet.optional(&toleration.at("key"), phrase!("form-taint"), Type::Word),
            false => sheet.field(&toleration.at("key"), phrase!("form-taint"), Type::Word),
        };
        let row = sheet.choice(&toleration.at("operator"), phrase!("form-operator"), each_of("Equal Exists"));
        (row.value, row.is_wide) = (written["operator"].text_or("Equal"), takes_any);
        let value = toleration.at("value");
        sheet.then(Box::new(move |objects, _| {
            value.remove(objects);
            Ok(())
        }));
        if !takes_any {
            sheet.optional(&toleration.at("value"), phrase!("form-value"), Type::Word).is_wide = false;
        }
        let mut effects = each_of("NoSchedule PreferNoSchedule NoExecute");
        effects.push(suggest("", phrase!("form-any-effect"), None));
        sheet.choice(&toleration.at("effect"), phrase!("form-effect"), effects);
        if written["effect"] == "NoExecute" {
            sheet.optional(&toleration.at("tolerationSeconds"), phrase!("form-seconds"), Type::Count(0)).is_wide = true;
        }
    }
}
