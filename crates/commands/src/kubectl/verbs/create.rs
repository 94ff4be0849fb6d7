//! `kubectl create`, from files or from flags.

use base64::{Engine, prelude::BASE64_STANDARD};
use skewlab_api::{Kind, OwnerReference, Resource};

use super::{apply::with_last_applied, prelude::*};
use crate::{
    flags::invalid,
    json::without_blanks,
    kubectl::{
        files::{self, Files},
        selectors,
    },
};

const fn generator(names: &'static str, summary: &'static str, parse: fn(&Args) -> Parsed) -> Verb {
    Verb::new(names, summary).takes("NAME", Operands::Other).runs(Effect::Changes, parse)
}

const DATA_FLAGS: &str = "--from-literal= --from-file=";

pub(super) const VERB: Verb = Verb::new("create", "Create objects from files or from flags")
    .takes("(-f FILE|FOLDER | -k FOLDER)", Operands::Other)
    .flags(&[files::FLAGS, "--save-config", WRITING])
    .runs(Effect::Changes, from_files)
    .subverbs(&[
        generator("deployment deploy", "Create a Deployment", deployment).flags(&["--image= -r|--replicas= --port="]),
        generator("job", "Create a Job, from an image or from a CronJob", job).flags(&["--image= --from="]),
        generator("cronjob cj", "Create a CronJob", cron_job)
            .flags(&["--image= --schedule= --restart=OnFailure,Never"]),
        generator("namespace ns", "Create a namespace", |args| {
            generate(args, "v1", "Namespace", json!({"spec": {}, "status": {}}))
        }),
        generator("poddisruptionbudget pdb", "Create a disruption budget", budget)
            .flags(&["--selector= --min-available= --max-unavailable="]),
        generator("quota resourcequota", "Create a resource quota", quota).flags(&["--hard= --scopes="]),
        generator("priorityclass pc", "Create a priority class", priority_class)
            .flags(&["--value= --global-default --description= --preemption-policy=PreemptLowerPriority,Never"]),
        generator("configmap cm", "Create a ConfigMap", |args| with_data(args, "ConfigMap", str::to_owned))
            .flags(&[DATA_FLAGS]),
        Verb::new("secret", "Create a Secret").subverbs(&[generator(
            "generic",
            "Create a Secret from values",
            |args| with_data(args, "Secret", |value| BASE64_STANDARD.encode(value)),
        )
        .flags(&[DATA_FLAGS, "--type="])]),
        generator("serviceaccount sa", "Create a service account", |args| {
            generate(args, "v1", "ServiceAccount", json!({}))
        }),
    ]);

fn from_files(args: &Args) -> Parsed {
    let files = Files::required(args)?;
    let save_config = args.is_on("save-config");
    action(move |session| {
        let manifests = files.read(session)?;
        if manifests.is_empty() {
            return Err(Failure::new("no objects passed to create"));
        }
        session.for_each(manifests, |session, manifest| {
            let manifest = manifest?;
            let context = manifest.context("creating");
            let json = if save_config { with_last_applied(manifest.json) } else { manifest.json };
            let created = session.send(Cluster::create, json).map_err(|error| Failure::refused(&error, &context))?;
            session.report(&created, "created")
        })
    })
}

/// An object made from flags, before it has a namespace.
#[derive(Clone)]
pub(super) struct Draft {
    pub json: Value,
    save_config: bool,
}

impl Draft {
    pub fn new(args: &Args, api_version: &str, kind: &str, body: Value) -> Result<Self, ParseError> {
        let mut json = without_blanks(body);
        *json.at_mut("metadata.name") = name(args)?.into();
        (json["apiVersion"], json["kind"]) = (api_version.into(), kind.into());
        Ok(Self { json, save_config: args.is_on("save-config") })
    }

    pub fn create(self, session: &mut Session) -> Outcome {
        let Self { mut json, save_config } = self;
        let is_printed_only = session.options.dry_run == DryRun::Client && session.options.namespace.is_none();
        if ResourceType::of_json(&json).namespaced && !is_printed_only {
            *json.at_mut("metadata.namespace") = session.namespace().into();
        }
        let kind = json.id().kind;
        let created = session.send(Cluster::create, if save_config { with_last_applied(json) } else { json });
        let created = created.map_err(|error| {
            let what = match kind {
                Kind::Pod | Kind::Namespace => return Failure::from(error),
                Kind::PodDisruptionBudget => "poddisruptionbudgets".to_owned(),
                Kind::ResourceQuota => "quota".to_owned(),
                Kind::Other(name) if name == "Secret" => {
                    return Failure::new(format!("failed to create secret {error}"));
                }
                _ => kind.name().to_lowercase(),
            };
            Failure::new(format!("failed to create {what}: {error}"))
        })?;
        session.report(&created, "created")
    }
}

pub(super) fn name(args: &Args) -> Result<&str, ParseError> {
    match args.around_dashes().0 {
        [name] => Ok(name),
        names => Err(ParseError::new(format!("exactly one NAME is required, got {}", names.len()))),
    }
}

fn generate(args: &Args, api_version: &str, kind: &str, body: Value) -> Parsed {
    let draft = Draft::new(args, api_version, kind, body)?;
    action(move |session| draft.clone().create(session))
}

pub(super) fn ports(args: &Args) -> Result<Value, ParseError> {
    Ok(args.number::<u16>("port")?.into_iter().map(|port| json!({"containerPort": port})).collect())
}

fn container(args: &Args, name: &str, image: &str) -> Value {
    json!({"name": name, "image": image, "command": args.around_dashes().1, "resources": {}})
}

fn deployment(args: &Args) -> Parsed {
    args.required("image")?;
    let named_after_image = |image: &String| {
        let name = image.rsplit('/').next().and_then(|last| last.split([':', '@']).next()).unwrap_or(image);
        container(args, &name.replace(['_', '.'], "-"), image)
    };
    let mut containers: Vec<_> = args.list("image").iter().map(named_after_image).collect();
    if let Some(first) = containers.first_mut() {
        first["ports"] = ports(args)?;
    }
    let labels = json!({"app": name(args)?});
    let spec = json!({
        "replicas": args.number::<i32>("replicas")?.unwrap_or(1), "selector": {"matchLabels": labels}, "strategy": {},
        "template": {"metadata": {"labels": labels}, "spec": {"containers": containers}},
    });
    generate(args, "apps/v1", "Deployment", json!({"metadata": {"labels": labels}, "spec": spec, "status": {}}))
}

fn job_spec(args: &Args, restart_policy: &str) -> Result<Value, ParseError> {
    let container = container(args, name(args)?, args.required("image")?);
    Ok(json!({"template": {"metadata": {}, "spec": {"containers": [container], "restartPolicy": restart_policy}}}))
}

fn job(args: &Args) -> Parsed {
    let (type_name, source) = match (args.value("from"), args.value("image")) {
        (Some(from), None) => targets::type_and_name(from)?,
        (None, Some(_)) => {
            return generate(args, "batch/v1", "Job", json!({"spec": job_spec(args, "Never")?, "status": {}}));
        }
        _ => return Err(ParseError::new("either --image or --from must be specified")),
    };
    let draft = Draft::new(args, "batch/v1", "Job", json!({"status": {}}))?;
    action(move |session| {
        let id = ResourceType::find(&type_name, session.cluster)?.id(session.namespace(), &source);
        let Object::CronJob(cron_job) = session.cluster.store().get(&id).ok_or(skewlab_sim::ApiError::NotFound(id))?
        else {
            return Err(Failure::new("from must be an existing cronjob"));
        };
        let template = &cron_job.spec.job_template;
        let metadata = json!({
            "name": draft.json["metadata"]["name"],
            "labels": (!template.metadata.labels.is_empty()).then_some(&template.metadata.labels),
            "annotations": template.metadata.annotations.clone().with("cronjob.kubernetes.io/instantiate", "manual"),
            "ownerReferences": [OwnerReference { block_owner_deletion: false, ..cron_job.controller_reference() }],
        });
        let mut draft = draft.clone();
        (draft.json["metadata"], draft.json["spec"]) = (without_blanks(metadata), json!(template.spec));
        draft.create(session)
    })
}

fn cron_job(args: &Args) -> Parsed {
    let job = job_spec(args, args.value("restart").unwrap_or("OnFailure"))?;
    let template = json!({"metadata": {"name": name(args)?}, "spec": job});
    let spec = json!({"schedule": args.required("schedule")?, "jobTemplate": template});
    generate(args, "batch/v1", "CronJob", json!({"spec": spec, "status": {}}))
}

fn budget(args: &Args) -> Parsed {
    let amount = |flag| args.value(flag).map(|text| text.parse::<i32>().map_or(Value::from(text), Value::from));
    let (least, most) = (amount("min-available"), amount("max-unavailable"));
    if least.is_some() == most.is_some() {
        return Err(ParseError::new("give one of --min-available and --max-unavailable"));
    }
    let selector = selectors::parse_labels(args.required("selector")?)?;
    let spec = json!({"selector": selector, "minAvailable": least, "maxUnavailable": most});
    let status = json!({"currentHealthy": 0, "desiredHealthy": 0, "disruptionsAllowed": 0, "expectedPods": 0});
    generate(args, "policy/v1", "PodDisruptionBudget", json!({"spec": spec, "status": status}))
}

/// A flag such as `--hard=cpu=1,memory=2Gi`.
pub(super) fn amounts(args: &Args, flag: &'static str) -> Result<skewlab_api::ResourceList, ParseError> {
    let read = |word: &String| {
        let amount = word.split_once('=').and_then(|(name, amount)| Some((name.into(), amount.parse().ok()?)));
        amount.ok_or_else(|| invalid(flag, word, "amounts such as cpu=200m,memory=512Mi"))
    };
    args.list(flag).iter().map(read).collect()
}

fn quota(args: &Args) -> Parsed {
    let spec = json!({"hard": amounts(args, "hard")?, "scopes": args.list("scopes")});
    generate(args, "v1", "ResourceQuota", json!({"spec": spec, "status": {}}))
}

fn priority_class(args: &Args) -> Parsed {
    let body = json!({
        "value": args.number::<i32>("value")?.unwrap_or(0),
        "globalDefault": args.is_on("global-default").then_some(true),
        "description": args.value("description"),
        "preemptionPolicy": args.value("preemption-policy").unwrap_or("PreemptLowerPriority"),
    });
    generate(args, "scheduling.k8s.io/v1", "PriorityClass", body)
}

fn with_data(args: &Args, kind: &str, encode: fn(&str) -> String) -> Parsed {
    let draft = Draft::new(args, "v1", kind, json!({"type": args.value("type")}))?;
    let literals = args.values("from-literal").map(targets::key_and_value).collect::<Result<Vec<_>, _>>()?;
    let sources = args.list("from-file");
    action(move |session| {
        let mut draft = draft.clone();
        let mut entries: Vec<_> = literals.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
        for source in &sources {
            let (key, path) = source.split_once('=').unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
            entries.push((key, files::text(session, path)?));
        }
        for (key, value) in entries {
            draft.json.at_mut("data").fields_mut().insert(key.to_owned(), encode(value).into());
        }
        draft.create(session)
    })
}
