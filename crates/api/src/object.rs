//! An object of any kind, and its way from JSON and back.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use crate::{
    ControllerRevision, CronJob, CsiDriver, CsiNode, CsiStorageCapacity, DaemonSet, Deployment,
    HorizontalPodAutoscaler, Job, Key, Kind, LabelSelector, LimitRange, Namespace, Node, ObjectMeta, OwnerReference,
    PersistentVolume, PersistentVolumeClaim, Pod, PodDisruptionBudget, PodTemplate, PriorityClass, ReplicaSet,
    ReplicationController, ResourceQuota, Rest, Rollout, RuntimeClass, Service, StatefulSet, StorageClass, Str,
    karpenter::{AutoNodeClass, Ec2NodeClass, NodeClaim, NodePool},
};

wire_structs! {
    /// An object that does not affect placement, kept so that commands can still name it.
    pub struct Other {
        pub api_version: Str,
        pub kind: Str,
        pub metadata: ObjectMeta,
        #[serde(flatten)]
        pub rest: Rest,
    }
}

/// A modelled kind's type.
pub trait Resource: Clone + PartialEq + 'static {
    const KIND: Kind;

    fn meta(&self) -> &ObjectMeta;
    fn meta_mut(&mut self) -> &mut ObjectMeta;
    fn into_object(self: Rc<Self>) -> Object;
    fn from_object(object: &Object) -> Option<&Rc<Self>>;

    fn key(&self) -> Key {
        self.meta().key()
    }

    /// What this object's dependents carry to say that it manages them.
    fn controller_reference(&self) -> OwnerReference {
        OwnerReference {
            api_version: Str::new_static(Self::KIND.api_version()),
            kind: Self::KIND.name().into(),
            name: self.meta().name.clone(),
            uid: self.meta().uid.clone(),
            controller: true,
            block_owner_deletion: true,
        }
    }
}

macro_rules! define_objects {
    ($($type:ident $_field:ident $_name:literal $_version:literal $_plural:literal $_namespaced:literal,)*) => {
        /// Cheap to copy; a change makes a new object and leaves other copies alone.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Object {
            $($type(Rc<$type>),)*
            Other(Rc<Other>),
        }

        impl Object {
            #[inline]
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$type(_) => Kind::$type,)*
                    Self::Other(other) => Kind::Other(other.kind.clone()),
                }
            }

            #[inline]
            pub fn meta(&self) -> &ObjectMeta {
                match self {
                    $(Self::$type(object) => &object.metadata,)*
                    Self::Other(other) => &other.metadata,
                }
            }

            pub fn meta_mut(&mut self) -> &mut ObjectMeta {
                match self {
                    $(Self::$type(object) => &mut Rc::make_mut(object).metadata,)*
                    Self::Other(other) => &mut Rc::make_mut(other).metadata,
                }
            }

            fn decode(kind: &Kind, json: &Value) -> serde_json::Result<Self> {
                match kind {
                    $(Kind::$type => Deserialize::deserialize(json).map(Self::$type),)*
                    Kind::Other(_) => Deserialize::deserialize(json).map(Self::Other),
                }
            }

            fn encode(&self) -> serde_json::Result<Value> {
                match self {
                    $(Self::$type(object) => serde_json::to_value(object),)*
                    Self::Other(other) => serde_json::to_value(other),
                }
            }
        }

        $(impl Resource for $type {
            const KIND: Kind = Kind::$type;

            fn meta(&self) -> &ObjectMeta {
                &self.metadata
            }

            fn meta_mut(&mut self) -> &mut ObjectMeta {
                &mut self.metadata
            }

            fn into_object(self: Rc<Self>) -> Object {
                Object::$type(self)
            }

            #[inline]
            fn from_object(object: &Object) -> Option<&Rc<Self>> {
                if let Object::$type(typed) = object { Some(typed) } else { None }
            }
        })*
    };
}

with_kinds!(define_objects);

/// Names one object in a cluster.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub kind: Kind,
    pub key: Key,
}

impl ObjectId {
    pub fn of<T: Resource>(object: &T) -> Self {
        Self { kind: T::KIND, key: object.key() }
    }
}

impl Object {
    /// Expects what the API server would store: valid, with its defaults applied and no nulls.
    pub fn from_json(json: &Value) -> serde_json::Result<Self> {
        let mut object = Self::decode(&Kind::of_json(json), json)?;
        if let Self::Pod(pod) = &mut object
            && !pod.spec.node_name.is_empty()
        {
            let pod = Rc::make_mut(pod);
            pod.node = Some(std::mem::take(&mut Rc::make_mut(&mut pod.spec).node_name));
        }
        Ok(object)
    }

    /// As `kubectl get -o json` shapes it.
    pub fn to_json(&self) -> Value {
        let mut json = self.encode().expect("every map in an object has string keys");
        if !matches!(self, Self::Other(_)) {
            json["apiVersion"] = self.kind().api_version().into();
            json["kind"] = self.kind().name().into();
        }
        if let Self::Pod(pod) = self
            && let Some(node) = &pod.node
        {
            json["spec"]["nodeName"] = node.as_str().into();
        }
        // Left out, these would be refused or given a default.
        let empty_lists = match self {
            Self::NodePool(_) => &["/spec/template/spec/requirements", "/spec/disruption/budgets"][..],
            Self::NodeClaim(_) => &["/spec/requirements"],
            _ => &[],
        };
        for (parent, field) in empty_lists.iter().filter_map(|path| path.rsplit_once('/')) {
            if let Some(Value::Object(fields)) = json.pointer_mut(parent) {
                fields.entry(field).or_insert(Value::Array(Vec::new()));
            }
        }
        json
    }

    pub fn id(&self) -> ObjectId {
        ObjectId { kind: self.kind(), key: self.meta().key() }
    }

    pub fn downcast<T: Resource>(&self) -> Option<&Rc<T>> {
        T::from_object(self)
    }

    /// The template from which a workload makes its pods.
    pub fn pod_template(&self) -> Option<&PodTemplate> {
        match self {
            Self::Deployment(owner) => Some(&owner.spec.template),
            Self::Rollout(owner) => Some(&owner.spec.template),
            Self::ReplicaSet(owner) => Some(&owner.spec.template),
            Self::ReplicationController(owner) => Some(&owner.spec.template),
            Self::StatefulSet(owner) => Some(&owner.spec.template),
            Self::DaemonSet(owner) => Some(&owner.spec.template),
            Self::Job(owner) => Some(&owner.spec.template),
            Self::CronJob(owner) => Some(&owner.spec.job_template.spec.template),
            _ => None,
        }
    }

    /// By what a workload knows its pods.
    pub fn selector(&self) -> Option<LabelSelector> {
        match self {
            Self::Deployment(owner) => Some(owner.spec.selector.clone()),
            Self::Rollout(owner) => Some(owner.spec.selector.clone()),
            Self::ReplicaSet(owner) => Some(owner.spec.selector.clone()),
            Self::ReplicationController(owner) => Some(owner.spec.selector.clone().into()),
            Self::StatefulSet(owner) => Some(owner.spec.selector.clone()),
            Self::DaemonSet(owner) => Some(owner.spec.selector.clone()),
            Self::Job(owner) => owner.spec.selector.clone(),
            _ => None,
        }
    }

    /// A Deployment, or a Rollout as the Deployment that it is taken to behave like.
    pub fn as_deployment(&self) -> Option<Rc<Deployment>> {
        match self {
            Self::Deployment(deployment) => Some(deployment.clone()),
            Self::Rollout(rollout) => Some(Rc::new(rollout.as_deployment())),
            _ => None,
        }
    }

    /// `spec.replicas`, for the kinds that can be scaled.
    pub fn replicas(&self) -> Option<i32> {
        match self {
            Self::Deployment(owner) => Some(owner.spec.replicas),
            Self::Rollout(owner) => Some(owner.spec.replicas),
            Self::ReplicaSet(owner) => Some(owner.spec.replicas),
            Self::ReplicationController(owner) => Some(owner.spec.replicas),
            Self::StatefulSet(owner) => Some(owner.spec.replicas),
            _ => None,
        }
    }
}

impl HorizontalPodAutoscaler {
    /// The workload that it sizes. Of the reference's `apiVersion` only the group counts.
    pub fn target(&self) -> ObjectId {
        self.spec.scale_target_ref.beside(&self.metadata)
    }
}

impl crate::CrossReference {
    /// The object that is meant, in another's namespace.
    pub fn beside(&self, other: &ObjectMeta) -> ObjectId {
        let modelled = Kind::MODELLED.iter().find(|kind| kind.name() == self.kind && kind.group() == self.group());
        let kind = modelled.cloned().unwrap_or_else(|| Kind::Other(self.kind.clone()));
        ObjectId { kind, key: other.sibling(&self.name) }
    }
}

impl<T: Resource> From<T> for Object {
    fn from(object: T) -> Self {
        Rc::new(object).into_object()
    }
}
