//! Guesses at what would put a pod on a node: a cure for each rule that the node fails, and a way to steer the pod there.

use std::rc::Rc;

use serde_json::{Value, json};
use skewlab_advisor::{Fit, Prospect};
use skewlab_api::json::Json;
use skewlab_api::{CPU, MEMORY, Node, Object, PODS, Pod, PodAffinityTerm, Quantity, keys};
use skewlab_commands::quote;
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{Reason, term_covers};
use skewlab_view::{Mode, ObjectId};

use crate::cloud::group_name;
use crate::edits::objects::{PREFERRED, REQUIRED, preferring, toleration_of};
use crate::edits::{Revision, STATE_TAINTS, Spot, Subject, id_in, named};
use crate::identity::id_of;
use crate::played::Played;

/// With more nodes than this, a command picks them by a selector if it can.
const MOST_NAMED: usize = 6;

pub struct Wish {
    pub pod: Rc<Pod>,
    pub workload: ObjectId,
    pub node: Rc<Node>,
    pub prospect: Prospect,
}

pub struct Recipe {
    pub title: Phrase,
    pub mode: Mode,
    pub revisions: Vec<Revision>,
    /// They come after the revisions.
    pub commands: Vec<String>,
    /// Those of one family stand together, the mildest first, and only the first that works is offered.
    pub family: usize,
}

/// Where a rule can give way in two places.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// The pod asks for a little less.
    Bend,
    /// The node changes, or the rule becomes a preference.
    Lift,
}

/// # Errors
/// Why no edit can put it there.
pub fn all(played: &Played, wish: &Wish, switch: Option<Mode>) -> Result<Vec<Recipe>, Phrase> {
    let reasons = &wish.prospect.reasons;
    let is_of_disk =
        |it: &Reason| matches!(it, Reason::VolumeElsewhere { .. } | Reason::VolumeLabelledElsewhere { .. });
    if wish.workload.kind == "DaemonSet" && reasons.contains(&Reason::NotNamed) {
        return Err(phrase!("placing-daemon"));
    } else if reasons.iter().any(is_of_disk) && switch != Some(Mode::Setup) {
        return Err(phrase!("placing-disk-stays"));
    } else if wish.prospect.fit != Fit::Fits && reasons.is_empty() {
        return Err(phrase!("placing-no-edit"));
    }
    let plain = Subject::of(played, usize::MAX);
    let starter = plain.starter_if(true);
    let subject = plain.over(starter.as_ref());
    let cured = |mode, way| {
        let (old, new, titles, commands) = Default::default();
        let mut desk = Desk { played, subject, wish, mode, old, new, titles, commands };
        // A replay makes the disks anew, wherever their pods then go.
        reasons.iter().filter(|reason| !is_of_disk(reason)).try_for_each(|reason| desk.cure(reason, way))?;
        Some(desk)
    };
    let mut families: Vec<Vec<Desk>> = Vec::new();
    for way in [Way::Bend, Way::Lift] {
        // The pod alone is placed again, unless its template changes, which replaces it anyway.
        let once = cured(Mode::Running, way).filter(|desk| switch != Some(Mode::Setup) && !desk.changes_workload());
        families.extend(once.map(|desk| [desk.clone().delete(), desk.cordon_others()].into_iter().flatten().collect()));
        let lasting = |mode| {
            let desk = cured(mode, way)?;
            let alone = (!desk.titles.is_empty()).then(|| desk.clone());
            let family = Vec::from_iter([alone, desk.clone().prefer(), desk.pin()].into_iter().flatten());
            Some(family).filter(|family| !family.is_empty())
        };
        let otherwise = || lasting(Mode::Running).filter(|_| switch.is_none());
        families.extend(lasting(subject.meaning(switch)).or_else(otherwise));
    }
    let mut recipes = Vec::<Recipe>::new();
    for (family, desks) in families.into_iter().enumerate() {
        let new = Vec::from_iter(desks.into_iter().map(|desk| desk.recipe(family)));
        let is_known = |it: &Recipe| {
            recipes
                .iter()
                .any(|old| (old.mode, &old.revisions, &old.commands) == (it.mode, &it.revisions, &it.commands))
        };
        if !new.first().is_some_and(is_known) {
            recipes.extend(new);
        }
    }
    Ok(recipes)
}

/// A recipe in the making. Each of its methods gives `None` where it does not apply.
#[derive(Clone)]
struct Desk<'a> {
    played: &'a Played,
    subject: Subject<'a>,
    wish: &'a Wish,
    mode: Mode,
    old: Vec<Value>,
    new: Vec<Value>,
    titles: Vec<Phrase>,
    commands: Vec<String>,
}

impl Desk<'_> {
    fn open(&mut self, id: &ObjectId) -> Option<usize> {
        if let Some(known) = self.old.iter().position(|object| id_in(object) == *id) {
            return Some(known);
        }
        let (_, object) = self.subject.source(id, Some(self.mode)).ok()?;
        self.old.push(object.clone());
        self.new.push(object);
        Some(self.new.len() - 1)
    }

    fn spec_of(&mut self, workload: &ObjectId) -> Option<Spot> {
        let spec = Spot::pod_of(self.open(workload)?, &self.new).at("spec");
        Some(spec).filter(|spec| spec.get(&self.new).is_object())
    }

    fn spec(&mut self) -> Option<Spot> {
        self.spec_of(&self.wish.workload)
    }

    fn node(&mut self) -> Option<Spot> {
        self.open(&id_of("Node", &self.wish.node.metadata)).map(Spot::of)
    }

    fn changes_workload(&self) -> bool {
        Revision::between(&self.old, &self.new).iter().any(|revision| revision.id() == self.wish.workload)
    }

    fn cure(&mut self, reason: &Reason, way: Way) -> Option<()> {
        let (wish, lifts) = (self.wish, way == Way::Lift);
        let (node, workload) = (&wish.node.metadata.name, &wish.workload.name);
        let can_grow = group_name(&wish.node).is_none();
        let title = match reason {
            Reason::Cordoned => {
                self.node()?.at("spec.unschedulable").remove(&mut self.new);
                self.untaint(keys::TAINT_UNSCHEDULABLE, None)?;
                phrase!("placing-uncordon", node = node)
            }
            Reason::Untolerated { taint }
                if [keys::TAINT_UNREACHABLE, keys::TAINT_NOT_READY].contains(&taint.key.as_str()) =>
            {
                let command = Some(format!("sim recover {}", quote(node))).filter(|_| self.mode == Mode::Running)?;
                if !self.commands.contains(&command) {
                    self.commands.push(command);
                }
                phrase!("placing-recover", node = node)
            }
            Reason::Untolerated { taint } if taint.key.starts_with(STATE_TAINTS) => return None,
            Reason::Untolerated { taint } if lifts => {
                self.untaint(&taint.key, Some(taint.effect.to_string()))?;
                phrase!("placing-untaint", node = node, taint = taint)
            }
            Reason::Untolerated { taint } => {
                self.spec()?.at("tolerations").push(&mut self.new, toleration_of(taint));
                phrase!("placing-tolerate", workload = workload, taint = taint)
            }
            // A label with a domain in it is the kubelet's or the cloud's, and says what the machine is.
            Reason::NodeSelector { key, wanted }
                if lifts && !["kubernetes.io/", "k8s.", "aws", "karpenter."].iter().any(|it| key.contains(it)) =>
            {
                self.node()?.at("metadata.labels").entry(key).set(&mut self.new, wanted.as_str().into());
                phrase!("placing-label", node = node, label = format!("{key}={wanted}"))
            }
            Reason::NodeSelector { key, .. } => {
                self.spec()?.at("nodeSelector").entry(key).remove(&mut self.new);
                phrase!("placing-unselect", workload = workload, key = key)
            }
            Reason::NodeAffinity | Reason::NotNamed => {
                self.admit_node()?;
                phrase!("placing-admit", workload = workload, node = node)
            }
            Reason::Insufficient { resource, requested, used, allocatable } => {
                let short = requested.saturating_add(*used) - allocatable;
                let lowered = if lifts && can_grow { None } else { self.lower_request(resource, short) };
                lowered.or_else(|| can_grow.then(|| self.grow(resource, allocatable.saturating_add(short)))?)?
            }
            Reason::TooManyPods { slots } if can_grow => self.grow(PODS, slots + 1)?,
            Reason::TooSkewed { key, would_hold, floor, .. } if !lifts => {
                self.hard_rule(key)?.at("maxSkew").set(&mut self.new, (would_hold - floor).into());
                phrase!("placing-max-skew", workload = workload, skew = would_hold - floor)
            }
            Reason::TooSkewed { key, .. } | Reason::NoTopologyLabel { key } => {
                let rule = self.hard_rule(key)?;
                rule.at("whenUnsatisfiable").set(&mut self.new, "ScheduleAnyway".into());
                rule.at("minDomains").remove(&mut self.new);
                phrase!("placing-schedule-anyway", workload = workload)
            }
            Reason::NoPartner { term, .. } => self.soften(&wish.workload, "podAffinity", term)?,
            Reason::Repelled { term, .. } => self.soften(&wish.workload, "podAntiAffinity", term)?,
            Reason::Unwelcome { key, domain } => {
                let objectors = self.objectors(key, domain);
                let titles = objectors.iter().map(|(workload, term)| self.soften(workload, "podAntiAffinity", term));
                let mut titles = titles.collect::<Option<Vec<_>>>()?;
                let last = titles.pop()?;
                titles.into_iter().for_each(|title| self.say(title));
                last
            }
            _ => return None,
        };
        self.say(title);
        Some(())
    }

    fn say(&mut self, title: Phrase) {
        if !self.titles.contains(&title) {
            self.titles.push(title);
        }
    }

    fn untaint(&mut self, key: &str, effect: Option<String>) -> Option<()> {
        for taint in self.node()?.at("spec.taints").items(&self.new).iter().rev() {
            let written = taint.get(&self.new);
            if written["key"] == key && effect.as_ref().is_none_or(|effect| written["effect"] == *effect) {
                taint.remove(&mut self.new);
            }
        }
        Some(())
    }

    /// Adds the node's values to a term that lacks only those, or else a term that names the node.
    fn admit_node(&mut self) -> Option<()> {
        let terms = self.spec()?.at("affinity.nodeAffinity").at(REQUIRED).at("nodeSelectorTerms");
        let (node, live) = (&self.wish.node.metadata, self.wish.pod.spec.required_node_affinity()?);
        let widening = terms.items(&self.new).into_iter().zip(&live.node_selector_terms).find_map(|(term, live)| {
            let expressions = term.at("matchExpressions").items(&self.new).into_iter().zip(&live.match_expressions);
            let unmet = expressions.filter(|(_, live)| !live.matches(&node.labels));
            let additions = unmet.map(|(written, live)| {
                let value = node.labels.value(&live.key).filter(|_| written.get(&self.new)["operator"] == "In")?;
                Some((written.at("values"), value))
            });
            additions.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty() && live.match_fields.is_empty())
        });
        match widening {
            Some(additions) => additions.iter().for_each(|(values, value)| values.push(&mut self.new, (*value).into())),
            None => {
                let by_name = json!({"key": "metadata.name", "operator": "In", "values": [node.name]});
                terms.push(&mut self.new, json!({"matchFields": [by_name]}));
            }
        }
        Some(())
    }

    /// The largest container gives up what is short, in the scheduler's units, and a little more for a round figure.
    fn lower_request(&mut self, resource: &str, short: i64) -> Option<Phrase> {
        let live = Object::Pod(self.wish.pod.clone()).to_json();
        let request = |container: &Value| Quantity::try_from(&container["resources"]["requests"][resource]).ok();
        let largest = live["spec"]["containers"].items().iter().max_by_key(|container| request(container))?;
        let lowered = match (resource, request(largest)?) {
            (CPU, old) => Quantity::from_milli((old.milli() - short) / 10 * 10),
            (MEMORY, old) => Quantity::from_bytes((old.value() - short) >> 20 << 20),
            _ => return None,
        };
        let mut containers = self.spec()?.at("containers").items(&self.new).into_iter();
        let container =
            containers.find(|it| it.get(&self.new)["name"] == largest["name"]).filter(|_| lowered.milli() > 0)?;
        container.at("resources.requests").entry(resource).set(&mut self.new, lowered.to_string().into());
        Some(phrase!("placing-lower", workload = &self.wish.workload.name, resource = resource, amount = &lowered))
    }

    /// To at least `units`, as the scheduler counts them.
    fn grow(&mut self, resource: &str, units: i64) -> Option<Phrase> {
        const GIB: i64 = 1 << 30;
        let amount = match resource {
            CPU => Quantity::from_units((units + 999) / 1000),
            MEMORY => Quantity::from_bytes(units.checked_add(GIB - 1)? / GIB * GIB),
            PODS => Quantity::from_units(units),
            _ => return None,
        };
        let status = self.node()?.at("status");
        for list in ["allocatable", "capacity"] {
            let old = status.at(list).entry(resource);
            if Quantity::try_from(old.get(&self.new)).is_ok_and(|old| old < amount) {
                old.set(&mut self.new, amount.to_string().into());
            }
        }
        Some(phrase!("placing-grow", node = &self.wish.node.metadata.name, resource = resource, amount = &amount))
    }

    fn hard_rule(&mut self, key: &str) -> Option<Spot> {
        let mut rules = self.spec()?.at("topologySpreadConstraints").items(&self.new).into_iter();
        rules.find(|it| {
            it.get(&self.new)["topologyKey"] == key && it.get(&self.new)["whenUnsatisfiable"] == "DoNotSchedule"
        })
    }

    /// Makes a required term a preferred one. Admission may have added to its selector, so its key decides if it can.
    fn soften(&mut self, workload: &ObjectId, side: &str, term: &PodAffinityTerm) -> Option<Phrase> {
        let rules = self.spec_of(workload)?.at("affinity").at(side);
        let mut terms = rules.at(REQUIRED).items(&self.new);
        terms.retain(|it| it.get(&self.new)["topologyKey"] == term.topology_key.as_str());
        let labels = &json!(term.label_selector)["matchLabels"];
        let is_it = |it: &&Spot| it.get(&self.new)["labelSelector"]["matchLabels"] == *labels;
        let title = phrase!("placing-soften", workload = &workload.name, field = side);
        // Two replicas hold the same term against each other, and it is softened once.
        let found = terms.iter().find(is_it).or(terms.first().filter(|_| !self.titles.contains(&title)));
        if let Some(found) = found {
            let preference = json!({"weight": 100, "podAffinityTerm": found.get(&self.new)});
            rules.at(PREFERRED).push(&mut self.new, preference);
            found.remove(&mut self.new);
        }
        Some(title)
    }

    /// The workloads in a domain whose anti-affinity is against the pod, each with its term.
    fn objectors(&self, key: &str, domain: &str) -> Vec<(ObjectId, PodAffinityTerm)> {
        let (store, own) = (self.subject.store, &self.wish.pod.metadata);
        let nodes = store.nodes.iter().filter(|node| node.metadata.labels.value(key) == Some(domain));
        let mut found = Vec::new();
        for other in nodes.flat_map(|node| store.pods_on(&node.metadata.name)).filter(|it| it.metadata.uid != own.uid) {
            let side = other.spec.affinity.iter().flat_map(|affinity| &affinity.pod_anti_affinity);
            for term in side.flat_map(|side| &side.required).filter(|term| term.topology_key == key) {
                let objector = (self.played.workloads.of_pod(other), term.clone());
                if term_covers(term, &other.metadata.namespace, &own.namespace, &own.labels, store)
                    && !found.contains(&objector)
                {
                    found.push(objector);
                }
            }
        }
        found
    }

    fn deletion(&self) -> Option<String> {
        let pod = &self.wish.pod.metadata;
        pod.controller().map(|_| format!("kubectl delete {}", named(&id_of("Pod", pod))))
    }

    /// Its controller makes another, which the scheduler places afresh.
    fn delete(mut self) -> Option<Self> {
        self.commands.push(self.deletion().filter(|_| self.wish.pod.node.is_some())?);
        self.say(phrase!("placing-delete", pod = &self.wish.pod.metadata.name));
        Some(self)
    }

    /// The same, while the node is the only one that takes pods.
    fn cordon_others(mut self) -> Option<Self> {
        let own = &self.wish.node.metadata;
        let others = Vec::from_iter(self.subject.store.nodes.iter().filter(|node| node.metadata.name != own.name));
        let open = Vec::from_iter(others.iter().filter(|it| !it.spec.unschedulable).map(|it| quote(&it.metadata.name)));
        let which = match own.labels.value(keys::HOSTNAME) {
            Some(name) if open.len() > MOST_NAMED && open.len() == others.len() => {
                format!("-l {}", quote(&format!("{}!={name}", keys::HOSTNAME)))
            }
            _ => open.join(" "),
        };
        let deletion = self.deletion().filter(|_| self.wish.pod.node.is_some() && !open.is_empty())?;
        self.commands.extend([format!("kubectl cordon {which}"), deletion, format!("kubectl uncordon {which}")]);
        self.say(phrase!("placing-cordon-others", pod = &self.wish.pod.metadata.name));
        Some(self)
    }

    /// It takes the place of a preference for one other node, as an earlier drop leaves.
    fn prefer(mut self) -> Option<Self> {
        let (wish, list) = (self.wish, self.spec()?.at("affinity.nodeAffinity").at(PREFERRED));
        let preference = preferring(keys::HOSTNAME, wish.node.metadata.labels.value(keys::HOSTNAME)?);
        let is_alike = |it: &Value| {
            *it == preferring(keys::HOSTNAME, &it["preference"]["matchExpressions"][0]["values"][0].text())
        };
        match list.items(&self.new).into_iter().find(|it| is_alike(it.get(&self.new))) {
            Some(earlier) => earlier.set(&mut self.new, preference),
            None => list.push(&mut self.new, preference),
        }
        self.say(phrase!("placing-prefer", workload = &wish.workload.name, node = &wish.node.metadata.name));
        Some(self).filter(Self::changes_workload)
    }

    fn pin(mut self) -> Option<Self> {
        let (wish, selector) = (self.wish, self.spec()?.at("nodeSelector"));
        selector.entry(keys::HOSTNAME).set(&mut self.new, wish.node.metadata.labels.value(keys::HOSTNAME)?.into());
        self.say(phrase!("placing-pin", workload = &wish.workload.name, node = &wish.node.metadata.name));
        Some(self).filter(Self::changes_workload)
    }

    fn recipe(mut self, family: usize) -> Recipe {
        // Only some controllers replace a pod of their old template by themselves, and a StatefulSet's waits if it is Pending.
        let rolls = match self.wish.workload.kind.as_str() {
            "ReplicaSet" | "ReplicationController" => false,
            "StatefulSet" => self.wish.pod.node.is_some(),
            _ => true,
        };
        if self.mode == Mode::Running && self.changes_workload() && !rolls {
            self.commands.extend(self.deletion());
        }
        let title =
            self.titles.into_iter().reduce(|first, second| phrase!("placing-both", first = first, second = second));
        let (title, revisions) = (title.unwrap_or(phrase!("placing-no-edit")), Revision::between(&self.old, &self.new));
        Recipe { title, mode: self.mode, revisions, commands: self.commands, family }
    }
}
