//! The rows for a node's size, and for a node group's machines and sizes.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::{Node, keys};
use skewlab_manifest::limits;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::cloud::{GroupSpec, InstanceType, Sizes};
use skewlab_view::{Action, Control, GroupSize, Mode};

use super::sheet::{Sheet, Type, each_of, plain};
use crate::edits::cloud::{self, Written, resized};
use crate::edits::revision::{Revision, Spot, id_in};
use crate::edits::running::gone;
use crate::edits::{Edited, Refusal, Subject, terraform};

/// Any other that EC2 has can be typed.
const USUAL_TYPES: &str = "t3.small t3.medium t3.large m5.large m5.xlarge m5.2xlarge m5.4xlarge c5.large c5.xlarge \
    c5.2xlarge r5.large r5.xlarge r5.2xlarge";
const SIZES: [(GroupSize, &str); 3] =
    [(GroupSize::Desired, "desiredSize"), (GroupSize::Min, "minSize"), (GroupSize::Max, "maxSize")];

fn instance_type(name: &str) -> Result<&'static InstanceType, Refusal> {
    InstanceType::named(name).ok_or_else(|| Refusal(phrase!("form-no-such-type", name = name)))
}

fn type_row(sheet: &mut Sheet, spot: &Spot) {
    let about = |kind: &InstanceType| {
        phrase!("form-machine", cpus = kind.vcpus, memory = (f64::from(kind.memory_mib) / 1024.0).to_string())
    };
    let row = sheet.field(spot, phrase!("form-instance-type"), Type::Word);
    row.note = InstanceType::named(&row.value).map(about);
    row.suggestions = USUAL_TYPES.split(' ').map(|name| plain(name, InstanceType::named(name).map(about))).collect();
    sheet.then(Box::new(|_, name| instance_type(name).map(drop)));
}

pub fn node<'a>(subject: Subject<'a>, object: Value, live: &Node, mode: Mode) -> Sheet<'a> {
    let mut sheet = Sheet::new(vec![object]);
    let (labels, status) = (Spot::of(0).at("metadata.labels"), Spot::of(0).at("status"));
    let (allocatable, capacity) = (status.at("allocatable"), status.at("capacity"));
    type_row(&mut sheet, &labels.entry(keys::INSTANCE_TYPE));
    sheet.then(Box::new(move |objects, name| {
        let spec = GroupSpec { instance_type: name.into(), ..GroupSpec::new("") };
        let model = subject.cloud.template_node(&spec, "", "");
        for key in [keys::BETA_INSTANCE_TYPE, keys::ARCH, keys::BETA_ARCH] {
            if !labels.entry(key).get(objects).is_null() {
                labels.entry(key).set(objects, json!(model.metadata.labels.value(key)));
            }
        }
        status.at("allocatable").set(objects, json!(model.status.allocatable));
        if !status.at("capacity").get(objects).is_null() {
            status.at("capacity").set(objects, json!(model.status.capacity));
        }
        Ok(())
    }));
    let amounts = [
        ("cpu", phrase!("form-node-cpu"), Type::Quantity, "1 2 4 8 16 32"),
        ("memory", phrase!("form-node-memory"), Type::Quantity, "2Gi 4Gi 8Gi 16Gi 32Gi 64Gi"),
        ("pods", phrase!("form-node-pods"), Type::Quantity, "4 11 17 29 58 110"),
    ];
    // What is not written comes from the capacity, and would be lost beside one resource that is.
    let implied = Some(json!(live.status.allocatable)).filter(|_| sheet.get(&allocatable).is_null());
    for (name, label, kind, usual) in amounts {
        let row = sheet.field(&allocatable.at(name), label, kind);
        (row.field, row.suggestions, row.is_wide) = (format!("allocatable.{name}"), each_of(usual), true);
        if let Some(implied) = &implied {
            row.value = implied[name].text();
        }
        let (allocatable, capacity, implied) = (allocatable.clone(), capacity.at(name), implied.clone());
        sheet.then(Box::new(move |objects, _| {
            let others = implied.iter().flat_map(Json::entries).filter(|(other, _)| *other != name);
            others.for_each(|(other, amount)| allocatable.entry(other).set(objects, amount.clone()));
            let amount = allocatable.at(name).get(objects).clone();
            let quantity = |value: &Value| skewlab_api::Quantity::try_from(value).ok();
            if quantity(capacity.get(objects)).is_some_and(|all| Some(all) < quantity(&amount)) {
                capacity.set(objects, amount);
            }
            Ok(())
        }));
    }
    sheet.rows.iter_mut().for_each(|row| row.replaces = mode == Mode::Running);
    sheet
}

fn sizes_in(group: &Value) -> Sizes {
    let [desired, min, max] = SIZES.map(|(_, field)| group["spec"][field].as_u64().unwrap_or_default() as u32);
    Sizes { min, max, desired }
}

fn difference(size: &str, old: &Value, new: &Value) -> i32 {
    let [old, new] = [old, new].map(|group| group["spec"][size].as_i64().unwrap_or_default());
    (new - old) as i32
}

/// Of a NodeGroup, or of a group written as one.
pub fn group_rows(sheet: &mut Sheet) {
    let spec = Spot::of(0).at("spec");
    match sheet.get(&spec.at("instanceType")).is_string() {
        true => type_row(sheet, &spec.at("instanceType")),
        false => _ = sheet.fixed(&spec.at("machines"), phrase!("form-instance-type")),
    }
    let labels = [phrase!("form-desired"), phrase!("form-min"), phrase!("form-max")];
    for ((size, field), label) in SIZES.into_iter().zip(labels) {
        let (old, spec) = (sheet.objects[0].clone(), spec.clone());
        sheet.field(&spec.at(field), label, Type::Count((size == GroupSize::Max).into())).is_wide =
            size == GroupSize::Desired;
        sheet.limit(limits::NODES);
        sheet.then(Box::new(move |objects, _| {
            let Sizes { min, max, desired } = resized(sizes_in(&old), size, difference(field, &old, &objects[0]));
            SIZES
                .iter()
                .zip([desired, min, max])
                .for_each(|((_, field), size)| spec.at(field).set(objects, size.into()));
            Ok(())
        }));
    }
}

/// A group may be written in several ways, so the rows are those of the NodeGroup that it comes to.
pub fn group<'a>(subject: Subject<'a>, name: &str, mode: Option<Mode>) -> Result<(Mode, Sheet<'a>), Refusal> {
    let live = &subject.cloud.group(name).ok_or_else(|| gone(name))?.spec;
    let (written, is_terraforms) = (Written::find(subject, subject.manifests, name), terraform::manages(subject, name));
    let (mode, spec) = match (subject.meaning(mode), &written) {
        (Mode::Setup, Some(written)) => (Mode::Setup, &written.spec),
        (Mode::Setup, None) if is_terraforms => (Mode::Setup, live),
        (Mode::Setup, None) if mode.is_some() => return Err(Refusal(phrase!("edit-absent", what = name))),
        _ => (Mode::Running, live),
    };
    let Sizes { min, max, desired } = spec.sizes;
    let mut fields = json!({"minSize": min, "maxSize": max, "desiredSize": desired});
    match &spec.other_types[..] {
        _ if !spec.allocatable.is_empty() => fields["machines"] = json!({"allocatable": spec.allocatable}),
        [] if spec.managed || !is_terraforms => fields["instanceType"] = spec.instance_type.as_str().into(),
        _ => fields["machines"] = json!({"instanceTypes": Vec::from_iter(spec.instance_types())}),
    }
    let mut sheet = Sheet::new(vec![json!({"kind": super::GROUP, "metadata": {"name": name}, "spec": fields})]);
    group_rows(&mut sheet);
    let names = match &written {
        _ if is_terraforms => ["instance_types", "desired_size", "min_size", "max_size"],
        Some(written) if written.is_eksctls() => ["instanceType", "desiredCapacity", "minSize", "maxSize"],
        _ => ["instanceType", "desiredSize", "minSize", "maxSize"],
    };
    for (row, field) in sheet.rows.iter_mut().zip(names) {
        row.field = if row.control == Control::Fixed { String::new() } else { field.into() };
    }
    sheet.rows[0].replaces = mode == Mode::Running;
    Ok((mode, sheet))
}

/// `key` is that of the row that was set.
pub fn change_group(
    subject: Subject,
    Revision { old, new }: &Revision,
    key: &str,
    mode: Mode,
) -> Result<Edited, Refusal> {
    let group = id_in(old).name;
    if let Some((size, field)) = SIZES.into_iter().find(|(_, field)| key.ends_with(field)) {
        return subject.edit(&Action::ResizeGroup { group, size, by: difference(field, old, new) }, Some(mode));
    }
    let kind = new["spec"]["instanceType"].text();
    let in_setup = |(text, summary): (String, Phrase)| Edited { text, mode, summary };
    match (mode, terraform::manages(subject, &group)) {
        (Mode::Running, true) => subject.add(terraform::addition(subject, &group, &terraform::instance_type(kind))?),
        (Mode::Running, false) => subject.add(cloud::retyping(subject, &group, &kind)?),
        (Mode::Setup, true) => terraform::edit_in_place(subject, &group, &terraform::instance_type(kind)).map(in_setup),
        (Mode::Setup, false) => {
            let written = Written::find(subject, subject.manifests, &group).ok_or_else(|| gone(&group))?;
            written.retype(subject.text, &kind).map(in_setup)
        }
    }
}
