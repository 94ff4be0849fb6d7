//! Makes the fields that name an object follow it to its new name.

use std::collections::BTreeMap;

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;

use super::config::Config;
use super::id::{Gvk, Id};
use super::resource::Resource;
use super::transform::rewrite;
use crate::tree::{Data, Node};

/// What matters of an object, at either end of a reference.
struct Party {
    id: Id,
    earlier: Vec<Id>,
    /// As it is written, so empty if it is not.
    namespace: Str,
    prefixes: Vec<Str>,
    suffixes: Vec<Str>,
}

impl Party {
    fn of(resource: &Resource) -> Self {
        let mut earlier = resource.ids();
        earlier.pop();
        let namespace = resource.node.text_at("metadata.namespace").into();
        Self {
            id: resource.id(),
            earlier,
            namespace,
            prefixes: resource.prefixes.clone(),
            suffixes: resource.suffixes.clone(),
        }
    }

    fn was_a(&self, kind: &Gvk) -> bool {
        self.earlier.iter().any(|id| kind.selects(&id.gvk))
    }

    fn began_in(&self, namespace: &str) -> bool {
        self.earlier.first().unwrap_or(&self.id).is_in(namespace)
    }

    /// Whether the two got their last prefixes and suffixes together.
    fn shares_affixes(&self, other: &Self, or_has_none: bool) -> bool {
        let agree = |a: &[Str], b: &[Str]| match (a.is_empty(), b.is_empty()) {
            (false, false) => a.ends_with(b) || b.ends_with(a),
            (a, b) => a == b || or_has_none,
        };
        agree(&self.prefixes, &other.prefixes) && agree(&self.suffixes, &other.suffixes)
    }
}

/// The search for what one sort of field in one object means.
struct Search<'s> {
    all: &'s [Party],
    by_earlier_name: &'s BTreeMap<&'s str, Vec<&'s Party>>,
    referrer: &'s Party,
    /// Those of the service accounts that a RoleBinding names.
    other_namespaces: &'s [Str],
    kind: &'s Gvk,
    /// What a `roleRef` says that it names.
    role: Option<&'s Gvk>,
}

pub(super) fn follow_renames(resources: &mut [Resource], config: &Config) -> Result<(), Fault> {
    let all = Vec::from_iter(resources.iter().map(Party::of));
    let mut by_earlier_name = BTreeMap::<_, Vec<&Party>>::new();
    for party in &all {
        for id in &party.earlier {
            let parties = by_earlier_name.entry(id.name.as_str()).or_default();
            if !parties.last().is_some_and(|last| std::ptr::eq(*last, party)) {
                parties.push(party);
            }
        }
    }
    for (resource, referrer) in resources.iter_mut().zip(&all) {
        let object = &mut resource.node;
        let subjects = if referrer.id.gvk.kind == "RoleBinding" { object.items_at("subjects") } else { &[] };
        let accounts = subjects.iter().filter(|subject| subject.text_at("kind") == "ServiceAccount");
        if let Some(blank) = accounts.clone().filter_map(|each| each.get("namespace")).find(|it| it.is_null()) {
            return Err(blank
                .origin
                .fault(format!("Invalid Input: namespace is blank for resource \"{}\"", referrer.id)));
        }
        let other_namespaces = &Vec::from_iter(accounts.filter_map(|each| Some(each.get("namespace")?.text().into())));
        let role = object.at("roleRef.apiGroup").zip(object.at("roleRef.kind"));
        let role =
            role.map(|(group, kind)| Gvk { group: group.text().into(), kind: kind.text().into(), ..Gvk::default() });
        let first = referrer.earlier.first().unwrap_or(&referrer.id);
        for (kind, specs) in &config.references {
            for spec in specs.iter().filter(|spec| spec.gvk.selects(&first.gvk)) {
                let role = role.as_ref().filter(|_| spec.is_at("roleRef/name"));
                let search =
                    Search { all: &all, by_earlier_name: &by_earlier_name, referrer, other_namespaces, kind, role };
                spec.visit(object, None, &mut |field| search.update(field))?;
            }
        }
    }
    Ok(())
}

impl Search<'_> {
    /// The field is a name, a map with a name and perhaps a namespace, or a list of those.
    fn update(&self, field: &mut Node) -> Result<(), Fault> {
        if field.is_list() {
            return field.items_mut().iter_mut().try_for_each(|item| self.update(item));
        } else if !field.is_map() {
            let found = self.find(field, None, false)?.filter(|found| found.id.name != field.text());
            return found.map_or(Ok(()), |found| rewrite(field, found.id.name.clone()));
        }
        let name = field.get("name").ok_or_else(|| field.origin.fault("path config error; no 'name' field in node"))?;
        let Some(found) = self.find(name, field.get("namespace").map(Node::text), true)? else { return Ok(()) };
        rewrite(field.entry("name", Data::blank()), found.id.name.clone())?;
        if !found.namespace.is_empty() {
            rewrite(field.entry("namespace", Data::blank()), found.namespace.clone())?;
        }
        Ok(())
    }

    fn is_near(&self, party: &Party) -> bool {
        let own = &self.referrer.id.namespace;
        own.is_none() || party.id.namespace.is_none() || party.id.namespace == *own
    }

    fn is_in_sight(&self, party: &Party) -> bool {
        self.is_near(party) || self.other_namespaces.contains(&party.namespace)
    }

    fn find(&self, name: &Node, namespace: Option<&str>, sets_namespace: bool) -> Result<Option<&Party>, Fault> {
        let Some(named) = self.by_earlier_name.get(name.text()) else { return Ok(None) };
        let mut found: Vec<&Party> = named.clone();
        found.retain(|party| party.was_a(self.kind) && self.role.is_none_or(|role| party.was_a(role)));
        found.retain(|party| self.is_near(party) || self.is_in_sight(party) && party.id.gvk.kind == "ServiceAccount");
        if let Some(namespace) = namespace {
            // It means the namespace that objects began in, if any did.
            let is_original = self.all.iter().any(|party| self.is_in_sight(party) && party.began_in(namespace));
            found.retain(|party| if is_original { party.began_in(namespace) } else { party.id.is_in(namespace) });
        }
        for or_has_none in [true, false] {
            if found.len() > 1 {
                found.retain(|party| party.shares_affixes(self.referrer, or_has_none));
            }
        }
        let is_alike = |a: &Party, b: &Party| a.id.name == b.id.name && (a.namespace == b.namespace || !sets_namespace);
        if found.iter().all(|party| is_alike(party, found[0])) {
            return Ok(found.first().copied());
        }
        let ids = Vec::from_iter(found.iter().map(|party| party.id.to_string()));
        Err(name.origin.fault(format!("found multiple possible referrals: {}", ids.join(", "))))
    }
}
