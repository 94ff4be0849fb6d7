//! `aws_autoscaling_group`, whose machines may be a cluster's nodes, and `aws_autoscaling_group_tag`.

use skewlab_api::{IntOrPercent, Labels, Str};
use skewlab_phrase::phrase;
use skewlab_sim::{
    Cluster,
    cloud::{CloudError, GroupSpec, GroupUpdate, Image, ImageFamily, NodeGroup, OnDemand, Sizes},
};
use skewlab_terraform::{Done, Error, Kind, Request, Value};

use super::{
    ACCOUNT, Job, World, at_once, cluster, generated_name,
    group_jobs::{self, Call},
    instance_requirements, known,
    launch_template::{self, Version},
    size, text, texts, zones_of,
};

const OWNER_TAG: &str = "kubernetes.io/cluster/";
/// What the user data of a node has, on each kind of image.
const JOINING: [&str; 4] = ["bootstrap.sh", "NodeConfig", "settings.kubernetes", "EKSBootstrap"];

/// The name of the Auto Scaling group that is a node group, or that is behind a managed one.
pub(super) fn name_of(group: &NodeGroup) -> String {
    if group.spec.managed { format!("eks-{}-{}", group.spec.name, group.uid) } else { group.spec.name.to_string() }
}

/// From the `tag` blocks, and from the `tags` of the provider's older versions.
fn tags(attributes: &Value) -> Labels {
    let blocks = attributes["tag"].items().iter().chain(attributes["tags"].items());
    blocks.map(|tag| (text(&tag["key"].sketch()), text(&tag["value"].sketch()))).collect()
}

fn mixed(attributes: &Value) -> &Value {
    attributes.block("mixed_instances_policy").block("launch_template")
}

fn template(world: &World, attributes: &Value) -> Result<Option<Version>, Error> {
    let own = attributes.block("launch_template");
    launch_template::find(
        world,
        if own.is_null() { mixed(attributes).block("launch_template_specification") } else { own },
    )
}

/// Sizes count units, of which a machine may be several.
fn weight(attributes: &Value) -> u32 {
    size(&mixed(attributes).block("override")["weighted_capacity"]).unwrap_or(1).max(1)
}

/// Only a group whose machines are nodes has an ARN here.
fn has_nodes(attributes: &Value) -> bool {
    !attributes["arn"].is_null()
}

pub(super) fn read(cluster: &Cluster, attributes: &Value) -> Option<Value> {
    let mut read = attributes.clone();
    if has_nodes(attributes) {
        let Sizes { min, max, desired } = cluster.cloud().group(&text(&attributes["name"]))?.spec.sizes;
        let sizes = [("min_size", min), ("max_size", max), ("desired_capacity", desired)];
        for (name, size) in sizes.into_iter().filter(|_| weight(attributes) == 1) {
            read.insert(name, f64::from(size));
        }
    }
    Some(read)
}

fn spec_of(world: &mut World, request: &Request, attributes: &Value, template: &Version) -> Result<GroupSpec, Error> {
    let count = |name: &str| Ok(size(known(&attributes[name], name)?).map(|units| units.div_ceil(weight(attributes))));
    let (min, max, desired): (_, _, Result<_, Error>) =
        (count("min_size")?, count("max_size")?, count("desired_capacity"));
    let (min, max) = (min.unwrap_or(0), max.unwrap_or(0));
    let (subnets, tags) = (known(&attributes["vpc_zone_identifier"], "The group's subnets")?, tags(attributes));
    let mut zones = zones_of(world.cluster, subnets)?;
    zones.extend(texts(known(&attributes["availability_zones"], "availability_zones")?));
    let home = world.cluster.cloud().cluster();
    let kept = &attributes.block("instance_refresh").block("preferences")["min_healthy_percentage"];
    let cluster = tags.keys().find_map(|key| key.strip_prefix(OWNER_TAG)).unwrap_or_default().into();
    let mut spec = GroupSpec {
        managed: false,
        cluster,
        zones,
        subnets: texts(subnets),
        sizes: Sizes { min, max, desired: desired?.unwrap_or(min) },
        image: Image::of(ImageFamily::Custom),
        asg_tags: tags,
        max_unavailable: IntOrPercent::Percent(format!("{}%", 100 - size(kept).unwrap_or(90).min(99)).into()),
        rebalances: !attributes["suspended_processes"].items().contains(&"AZRebalance".into()),
        ..GroupSpec::new(text(&attributes["name"]))
    };
    spec.version = home.map_or(spec.version, |home| home.version.clone());
    template.shape(world, request, &mut spec)?;

    let overrides = known(&mixed(attributes)["override"], "mixed_instances_policy")?.items();
    spec.set_instance_types(overrides.iter().filter_map(|each| each["instance_type"].text()).map(Str::from).collect());
    let asked = overrides.iter().chain([&*template.data]).map(|each| each.block("instance_requirements"));
    if let Some(wanted) = asked.into_iter().find(|wanted| !wanted.is_null()) {
        spec.set_instance_types(instance_requirements::types(known(wanted, "instance_requirements")?, &spec.image)?);
        world.assume(phrase!(
            "assumed-instance-requirements",
            address = request.address,
            instance = &spec.instance_type
        ));
    }
    let shares = attributes.block("mixed_instances_policy").block("instances_distribution");
    let share = |name: &str| known(&shares[name], name).map(size);
    if let Some(percent) = share("on_demand_percentage_above_base_capacity")?.filter(|percent| *percent < 100) {
        (spec.spot, spec.on_demand) =
            (true, OnDemand { base: share("on_demand_base_capacity")?.unwrap_or(0), percent });
    }
    spec.spot |= template.data.block("instance_market_options")["market_type"] == "spot".into();
    Ok(spec)
}

fn refusal(doing: &str, name: &str, error: &CloudError) -> Error {
    Error::new(format!("{doing} Auto Scaling Group ({name}): {}: {error}", error.code), "")
}

pub(super) fn start(world: &mut World, request: &Request) -> Result<Job, Error> {
    let Some(mut after) = request.after.cloned() else {
        let names = request.before.filter(|before| has_nodes(before)).map(|before| Call::Delete(text(&before["name"])));
        return Ok(group_jobs::in_turn(Vec::from_iter(names), Value::Null));
    };
    if request.before.is_none() {
        let count = world.cluster.cloud().groups().count();
        let name = after["name"].text().unwrap_or_else(|| generated_name(world.cluster, &after["name_prefix"], count));
        ["id", "name"].iter().for_each(|key| after.insert(key, name.as_str()));
    }
    let name = text(&after["name"]);
    let Some(template) = template(world, &after)? else {
        world.assume(phrase!("assumed-unseen-template", address = request.address));
        return Ok(at_once(after));
    };
    let joins = JOINING.iter().any(|sign| template.user_data().contains(sign));
    if !has_nodes(&after) && !joins && !tags(&after).keys().any(|key| key.starts_with(OWNER_TAG)) {
        world.assume(phrase!("assumed-no-nodes", address = request.address));
        return Ok(at_once(after));
    }
    let spec = spec_of(world, request, &after, &template)?;
    let Some(before) = request.before.filter(|before| has_nodes(before)) else {
        cluster::is_home(world.cluster, &spec.cluster, &spec.zones);
        let region = world.cluster.cloud().region();
        after.insert(
            "arn",
            format!("arn:aws:autoscaling:{region}:{ACCOUNT}:autoScalingGroup:autoScalingGroupName/{name}"),
        );
        after.insert(
            "desired_capacity",
            size(&after["desired_capacity"]).or(size(&after["min_size"])).map_or(0.0, f64::from),
        );
        world.cluster.create_node_group(spec).map_err(|error| refusal("creating", &name, &error))?;
        return Ok(group_jobs::in_turn(vec![Call::Await(name)], after));
    };

    // Tags that another resource has put there stay.
    let mut asg_tags = world.cluster.cloud().group(&name).map(|group| group.spec.asg_tags.clone()).unwrap_or_default();
    tags(before).keys().for_each(|key| asg_tags.remove(key));
    spec.asg_tags.iter().for_each(|(key, value)| asg_tags.insert(key.clone(), value.clone()));
    let Sizes { min, max, desired } = spec.sizes;
    let update = GroupUpdate {
        min: Some(min),
        max: Some(max),
        desired: Some(desired.min(max).max(min)),
        zones: Some(spec.zones.clone()),
        asg_tags: Some(asg_tags),
        max_unavailable: Some(spec.max_unavailable.clone()),
        ..GroupUpdate::default()
    };
    let mut calls = vec![Call::Update(name.clone(), update)];
    let has_changed = ["launch_template", "mixed_instances_policy"].iter().any(|key| before[key] != after[key]);
    if has_changed && !after["instance_refresh"].is_null() {
        calls.push(Call::Roll(Box::new(spec)));
    } else {
        world.cluster.set_launch_template(&name, &spec).map_err(|error| refusal("updating", &name, &error))?;
    }
    Ok(group_jobs::in_turn(calls, after))
}

/// A group that asks for `$Latest` or `$Default` launches a new version with no change of its own, and no refresh.
pub(super) fn follow_templates(world: &mut World, request: &Request) -> Result<(), Error> {
    let groups = request.state.instances().iter().filter(|each| each.kind() == Kind::AutoScalingGroup);
    for group in groups.filter(|group| has_nodes(&group.attributes)) {
        if let Some(template) = template(world, &group.attributes)? {
            let spec = spec_of(world, &Request { address: &group.address, ..*request }, &group.attributes, &template)?;
            // Refused if the group is gone, or if it cannot launch the version. It then keeps the one that it has.
            world.cluster.set_launch_template(&spec.name, &spec).ok();
        }
    }
    Ok(())
}

pub(super) fn tag(cluster: &mut Cluster, request: &Request) -> Result<Done, Error> {
    let mut attributes = request.after.or(request.before).cloned().unwrap_or_default();
    let (name, tag) = (text(&attributes["autoscaling_group_name"]), attributes.block("tag").sketch());
    let key = text(&tag["key"]);
    let group = cluster.cloud().groups().find(|group| name_of(group) == name).cloned();
    match group {
        Some(group) => {
            let mut tags = group.spec.asg_tags.clone();
            match request.after {
                Some(_) => tags.insert(key.as_str(), text(&tag["value"])),
                None => tags.remove(&key),
            }
            cluster.set_asg_tags(&group.spec.name, tags).map_err(|error| refusal("tagging", &name, &error))?;
        }
        None if request.after.is_some() => {
            cluster.assume(phrase!("assumed-no-tagged-group", address = request.address))
        }
        None => {}
    }
    attributes.insert("id", format!("{name},{key}"));
    Ok(attributes.into())
}
