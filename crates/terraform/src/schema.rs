//! The resource types that are modelled: their attributes, and what a change to each one means.

use skewlab_api::spelling::closest;

use crate::{
    Map, Value,
    error::{Error, Result},
    value::Unknown,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    NodeGroup,
    Subnet,
    Vpc,
    StorageClass,
    HelmRelease,
    /// Tracked by name only: it is created and destroyed, and never changed.
    Other,
}

impl Kind {
    pub fn of(type_name: &str) -> Self {
        match type_name {
            "aws_eks_node_group" => Self::NodeGroup,
            "aws_subnet" => Self::Subnet,
            "aws_vpc" => Self::Vpc,
            "kubernetes_storage_class" | "kubernetes_storage_class_v1" => Self::StorageClass,
            "helm_release" => Self::HelmRelease,
            _ => Self::Other,
        }
    }

    pub(crate) fn schema(self) -> Schema {
        Schema(match self {
            Self::NodeGroup => NODE_GROUP,
            Self::Subnet => SUBNET,
            Self::Vpc => VPC,
            Self::StorageClass => STORAGE_CLASS,
            Self::HelmRelease => HELM_RELEASE,
            Self::Other => const { &[text("id").computed()] },
        })
    }
}

#[derive(Clone, Copy)]
enum Shape {
    Text,
    Number,
    Bool,
    Texts,
    TextSet,
    TextMap,
    Any,
    Blocks(Schema),
    BlockSet(Schema),
}

/// Attributes that share a shape and a behaviour.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    /// With spaces between.
    names: &'static str,
    shape: Shape,
    default: Option<&'static str>,
    is_required: bool,
    /// The provider fills it in if the configuration does not.
    is_computed: bool,
    forces_replacement: bool,
    affects_placement: bool,
}

const fn field(names: &'static str, shape: Shape) -> Field {
    Field {
        names,
        shape,
        default: None,
        is_required: false,
        is_computed: false,
        forces_replacement: false,
        affects_placement: false,
    }
}

const fn text(names: &'static str) -> Field {
    field(names, Shape::Text)
}

const fn switch(names: &'static str, default: &'static str) -> Field {
    field(names, Shape::Bool).or(default)
}

const fn blocks(names: &'static str, fields: &'static [Field]) -> Field {
    field(names, Shape::Blocks(Schema(fields)))
}

impl Field {
    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn computed(self) -> Self {
        Self { is_computed: true, ..self }
    }

    const fn fixed(self) -> Self {
        Self { forces_replacement: true, ..self }
    }

    const fn placing(self) -> Self {
        Self { affects_placement: true, ..self }
    }
}

const TAGS: Field = field("tags", Shape::TextMap);

const NODE_GROUP: &[Field] = &[
    text("id arn status version release_version").computed(),
    text("cluster_name node_role_arn").required().fixed(),
    text("node_group_name node_group_name_prefix").computed().fixed().placing(),
    text("ami_type capacity_type").computed().fixed(),
    text("region").computed().fixed(),
    field("disk_size", Shape::Number).computed().fixed(),
    field("force_update_version", Shape::Bool),
    field("subnet_ids", Shape::TextSet).required().fixed().placing(),
    field("instance_types", Shape::Texts).computed().fixed().placing(),
    field("labels", Shape::TextMap).placing(),
    field("resources tags_all", Shape::Any).computed(),
    TAGS,
    blocks("scaling_config", &[field("desired_size min_size max_size", Shape::Number).required()]).required().placing(),
    field("taint", Shape::BlockSet(Schema(&[text("key effect").required(), text("value")]))).placing(),
    blocks("update_config", &[field("max_unavailable max_unavailable_percentage", Shape::Number)]).computed(),
    blocks("node_repair_config", &[]).computed(),
    blocks("launch_template", &[text("id name").fixed(), text("version").required()]),
    blocks("remote_access", &[]).fixed(),
    blocks("timeouts", &[]),
];

const SUBNET: &[Field] = &[
    text("id arn").computed(),
    text("vpc_id").required().fixed(),
    text("availability_zone availability_zone_id").computed().fixed(),
    text("cidr_block").fixed(),
    switch("map_public_ip_on_launch", "false"),
    TAGS,
    blocks("timeouts", &[]),
];

const VPC: &[Field] = &[text("id arn").computed(), text("cidr_block").fixed(), TAGS];

const STORAGE_CLASS: &[Field] = &[
    text("id").computed(),
    blocks("metadata", &[text("name generate_name").fixed().placing(), field("annotations labels", Shape::TextMap)])
        .required(),
    text("storage_provisioner").required().fixed().placing(),
    field("parameters", Shape::TextMap).fixed(),
    field("mount_options", Shape::TextSet).fixed(),
    text("volume_binding_mode").or("Immediate").fixed().placing(),
    text("reclaim_policy").or("Delete").placing(),
    switch("allow_volume_expansion", "true"),
    blocks("allowed_topologies", &[blocks("match_label_expressions", &[text("key"), field("values", Shape::TextSet)])])
        .fixed()
        .placing(),
];

const HELM_RELEASE: &[Field] = &[
    text("id version").computed(),
    field("metadata", Shape::Any).computed(),
    text("name").required().fixed().placing(),
    text("namespace").or("default").fixed().placing(),
    text("chart").required().placing(),
    text("repository description"),
    text("status").or("deployed"),
    field("values", Shape::Texts),
    field("set set_list set_sensitive set_wo timeouts", Shape::Any),
    field("timeout", Shape::Number).or("300").placing(),
    field("max_history", Shape::Number).or("0"),
    switch("wait render_subchart_notes", "true"),
    switch(
        "atomic cleanup_on_fail create_namespace dependency_update disable_crd_hooks disable_openapi_validation \
         disable_webhooks force_update lint pass_credentials recreate_pods replace reset_values reuse_values skip_crds \
         take_ownership upgrade_install verify wait_for_jobs",
        "false",
    ),
];

/// An argument that is not listed is taken to change in place, unless it looks like a slip for one that is.
#[derive(Clone, Copy)]
pub(crate) struct Schema(&'static [Field]);

impl Schema {
    fn fields(self) -> impl Iterator<Item = (&'static str, &'static Field)> {
        self.0.iter().flat_map(|field| field.names.split(' ').map(move |name| (name, field)))
    }

    fn field(self, name: &str) -> Option<&'static Field> {
        self.fields().find(|(its, _)| *its == name).map(|(_, field)| field)
    }

    /// The schema of the nested blocks of this name, if that is what they are.
    pub fn nested(self, name: &str) -> Option<Schema> {
        if let Shape::Blocks(schema) | Shape::BlockSet(schema) = self.field(name)?.shape { Some(schema) } else { None }
    }

    /// Whether a change to this value forces a replacement. One that the provider computes anew only follows from it.
    pub fn is_fixed(self, name: &str, new: &Value) -> bool {
        self.field(name)
            .is_some_and(|field| field.forces_replacement && !(field.is_computed && *new == Value::AFTER_APPLY))
    }

    /// Checks and converts arguments, adds the defaults, and drops what is null or empty.
    pub fn conform(self, arguments: &Value) -> Result<Value> {
        let mut conformed = Map::new();
        for (name, value) in arguments.entries().filter(|(name, _)| self.field(name).is_none()) {
            if let Some(meant) = closest(name, self.fields().map(|(name, _)| name)).filter(|meant| is_slip(name, meant))
            {
                let detail = format!("An argument named {name:?} is not expected here. Did you mean {meant:?}?");
                return Err(Error::new("Unsupported argument", detail));
            }
            conformed.insert(name.clone(), value.clone());
        }
        for (name, field) in self.fields() {
            let given = Some(arguments[name].clone()).filter(|value| !is_blank(value));
            let Some(value) = given.or(field.default.map(Value::from)) else {
                if field.is_required {
                    let detail = format!("The argument {name:?} is required, but no definition was found.");
                    return Err(Error::new("Missing required argument", detail));
                }
                continue;
            };
            if let Some(Unknown::Outside { origin, .. }) = value.unknown().filter(|_| field.affects_placement) {
                return Err(Error::needs(name, origin));
            }
            conformed.insert(name.to_owned(), field.shape.convert(name, &value)?);
        }
        conformed.retain(|_, value| !is_blank(value));
        Ok(Value::Map(conformed))
    }

    /// Conformed arguments, with what the provider computes: as it is in `prior`, or else not yet known.
    pub fn complete(self, arguments: &Value, prior: Option<&Value>) -> Value {
        let mut planned = arguments.clone();
        for (name, _) in self.fields().filter(|(name, field)| field.is_computed && arguments[name].is_null()) {
            match prior.map_or(Value::AFTER_APPLY, |prior| prior[name].clone()) {
                Value::Null => {}
                value => planned.insert(name, value),
            }
        }
        planned
    }

    /// Whether getting from one object to the other takes a new one.
    pub fn needs_replacement(self, before: &Value, after: &Value) -> bool {
        self.fields().filter(|(name, _)| before[name] != after[name] || after[name].awaits_apply()).any(
            |(name, field)| {
                let inside = |schema: Schema| schema.needs_replacement(before.block(name), after.block(name));
                field.forces_replacement || self.nested(name).is_some_and(inside)
            },
        )
    }
}

/// Real arguments share long beginnings and endings, as `ipv6_cidr_block` and `cidr_block` do.
fn is_slip(name: &str, meant: &str) -> bool {
    name.len().abs_diff(meant.len()) <= 1
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_items().is_some_and(<[_]>::is_empty) || value.as_map().is_some_and(Map::is_empty)
}

impl Shape {
    fn convert(self, name: &str, value: &Value) -> Result<Value> {
        let wrong = |wanted: &str| {
            let detail = format!("Inappropriate value for attribute {name:?}: {wanted} required.");
            Error::new("Incorrect attribute value type", detail)
        };
        let each = |wanted, convert: &dyn Fn(&Value) -> Result<Value>| -> Result<Vec<Value>> {
            value.as_items().ok_or_else(|| wrong(wanted))?.iter().map(convert).collect()
        };
        let to_text = |item: &Value| Self::Text.convert(name, item);
        match self {
            _ if matches!(value, Value::Unknown(_)) => Ok(value.clone()),
            Self::Any => Ok(value.clone()),
            Self::Text => value.text().map(Value::from).ok_or_else(|| wrong("string")),
            Self::Number => {
                value.whole().map(|whole| Value::Number(whole as f64)).ok_or_else(|| wrong("a whole number is"))
            }
            Self::Bool => value.truth().map(Value::from).ok_or_else(|| wrong("a bool is")),
            Self::Texts => each("list of string", &to_text).map(Value::List),
            Self::TextSet => each("set of string", &to_text).map(Value::set),
            Self::TextMap => {
                let entries =
                    value.as_map().ok_or_else(|| wrong("map of string"))?.iter().filter(|(_, value)| !value.is_null());
                entries.map(|(key, value)| Ok((key.clone(), to_text(value)?))).collect::<Result<_>>().map(Value::Map)
            }
            Self::Blocks(schema) => each("a block is", &|block| schema.conform(block)).map(Value::List),
            Self::BlockSet(schema) => each("a block is", &|block| schema.conform(block)).map(Value::set),
        }
    }
}
