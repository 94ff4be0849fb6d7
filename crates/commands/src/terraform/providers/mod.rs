//! The AWS, Kubernetes and Helm providers.

mod node_group;
mod release;
mod release_values;
mod storage_class;

use std::time::Duration;

use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Cluster;
use skewlab_terraform::{Configuration, Done, Error, Kind, Providers, Reader, Request, Value};

use crate::{deploy::Releases, helm::Shelf};

const ACCOUNT: &str = "123456789012";

/// A request under way. It is asked each second whether it has ended.
type Job = Box<dyn FnMut(&mut Cluster, &mut Releases) -> Option<Done>>;

fn at_once(done: impl Into<Done>) -> Job {
    let mut done = Some(done.into());
    Box::new(move |_, _| done.take())
}

/// Empty if the attribute is null or unknown.
fn text(value: &Value) -> String {
    value.text().unwrap_or_default()
}

pub(super) struct World<'a> {
    cluster: &'a mut Cluster,
    releases: &'a mut Releases,
    shelf: Shelf<'a>,
    /// The root module's, from which a chart's path starts.
    folder: &'a str,
    uses_helm_provider_2: bool,
}

impl<'a> World<'a> {
    pub fn new(
        cluster: &'a mut Cluster,
        releases: &'a mut Releases,
        shelf: Shelf<'a>,
        folder: &'a str,
        config: &Configuration,
    ) -> Self {
        Self { cluster, releases, shelf, folder, uses_helm_provider_2: config.uses_helm_provider_2() }
    }

    fn assume(&mut self, sentence: Phrase) {
        self.cluster.assume(sentence);
    }

    /// A resource that is nothing here but an id and, for a subnet, a zone.
    fn record(&mut self, kind: Kind, request: &Request) -> Done {
        let Some(mut attributes) = request.after.cloned() else { return Done::default() };
        if request.before.is_some() {
            return attributes.into();
        }
        let type_name = request.address.type_name();
        let (high, prefix) = (
            self.cluster.chance().draw(&["terraform", &request.address.to_string()]),
            type_name.rsplit('_').next().unwrap_or_default(),
        );
        let name = attributes["name"].text().or_else(|| attributes.block("metadata")["name"].text());
        let id = name.unwrap_or_else(|| format!("{prefix}-0{high:016x}"));
        attributes.insert("id", id.as_str());
        match kind {
            Kind::Other => self.assume(phrase!("assumed-tracked-by-name", resource = &type_name)),
            _ => attributes
                .insert("arn", format!("arn:aws:ec2:{}:{ACCOUNT}:{prefix}/{id}", self.cluster.cloud().region())),
        }
        if let (Kind::Subnet, Some(zone)) = (kind, attributes["availability_zone"].text()) {
            self.cluster.declare_subnet(id, zone);
        }
        attributes.into()
    }
}

impl Reader for World<'_> {
    fn read(&self, kind: Kind, attributes: &Value) -> Option<Value> {
        match kind {
            Kind::NodeGroup => node_group::read(self.cluster, attributes),
            Kind::StorageClass => storage_class::read(self.cluster, attributes),
            Kind::HelmRelease => release::read(self.releases, attributes),
            Kind::Subnet | Kind::Vpc | Kind::Other => Some(attributes.clone()),
        }
    }

    fn prepare(&self, kind: Kind, arguments: &mut Value) -> Result<(), Error> {
        match kind {
            Kind::NodeGroup => node_group::check(self.cluster, arguments),
            Kind::HelmRelease => release::prepare(self, arguments),
            Kind::StorageClass | Kind::Subnet | Kind::Vpc | Kind::Other => Ok(()),
        }
    }
}

impl Providers for World<'_> {
    type Job = Job;

    fn start(&mut self, request: &Request) -> Job {
        let started = match Kind::of(request.address.type_name()) {
            Kind::NodeGroup => node_group::start(self, request),
            Kind::HelmRelease => release::start(self, request),
            Kind::StorageClass => storage_class::change(self.cluster, request).map(at_once),
            kind @ (Kind::Subnet | Kind::Vpc | Kind::Other) => Ok(at_once(self.record(kind, request))),
        };
        started.unwrap_or_else(at_once)
    }

    fn poll(&mut self, job: &mut Job) -> Option<Done> {
        match self.cluster.halted() {
            Some(limit) => Some(Error::new(limit, "").into()),
            None => job(self.cluster, self.releases),
        }
    }

    fn sleep(&mut self, time: Duration) {
        self.cluster.sleep(time);
    }
}
