//! Profiles: which plugins run, in what order, with what weights and arguments.

use std::{fmt, rc::Rc};

use serde::Deserialize;
use skewlab_api::{
    Str, keys,
    scheduler_config::{self as config, PluginArgs, PluginSet, Weighted},
};

macro_rules! plugins {
    ($($name:ident)*) => {
        /// The built-in plugins under upstream's names, in the default profile's order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Plugin {
            $($name,)*
        }

        impl Plugin {
            const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

plugins! {
    SchedulingGates PrioritySort NodeUnschedulable NodeName TaintToleration NodeAffinity NodePorts NodeResourcesFit
    VolumeRestrictions NodeVolumeLimits VolumeBinding VolumeZone PodTopologySpread InterPodAffinity DynamicResources
    DefaultPreemption NodeResourcesBalancedAllocation ImageLocality DefaultBinder
}

impl Plugin {
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|plugin| plugin.name() == name)
    }

    fn default_weight(self) -> i64 {
        match self {
            Self::TaintToleration => 3,
            Self::NodeAffinity | Self::PodTopologySpread | Self::InterPodAffinity => 2,
            _ => 1,
        }
    }

    fn filters(self) -> bool {
        (Self::NodeUnschedulable..=Self::InterPodAffinity).contains(&self)
    }

    fn scores(self) -> bool {
        use Plugin::*;
        let also_filters = [TaintToleration, NodeAffinity, NodeResourcesFit, PodTopologySpread, InterPodAffinity];
        also_filters.contains(&self) || matches!(self, NodeResourcesBalancedAllocation | ImageLocality)
    }
}

impl fmt::Display for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub name: Str,
    pub honours_gates: bool,
    pub pre_filters: Vec<Plugin>,
    pub filters: Vec<Plugin>,
    pub post_filters: Vec<Plugin>,
    pub scores: Vec<(Plugin, i64)>,
    /// Unset scores every node; zero is upstream's adaptive share.
    pub percentage_of_nodes: Option<i32>,
    /// In the order of [`Plugin::ALL`].
    args: Vec<PluginArgs>,
}

impl Profile {
    pub fn args(&self, plugin: Plugin) -> &PluginArgs {
        &self.args[plugin as usize]
    }

    pub fn weight(&self, plugin: Plugin) -> Option<i64> {
        self.scores.iter().find(|(scorer, _)| *scorer == plugin).map(|(_, weight)| *weight)
    }

    fn new(written: &config::Profile, percentage_of_nodes: Option<i32>, unmodelled: &mut Vec<String>) -> Self {
        let unset = PluginSet::default();
        let set = |point: &str| written.plugins.get(point).unwrap_or(&unset);
        let everywhere = multi_point(set("multiPoint"));
        let at = |point, takes_part: fn(Plugin) -> bool| {
            extension_point(&everywhere, set(point)).filter(move |(plugin, _)| takes_part(*plugin))
        };
        let names_at = |point, takes_part| at(point, takes_part).map(|(plugin, _)| plugin).collect::<Vec<_>>();

        let enabled = written.plugins.values().flat_map(|set| &set.enabled);
        for unknown in enabled.filter(|entry| Plugin::named(&entry.name).is_none()) {
            unmodelled.push(format!("the scheduler plugin {} is not modelled, and is left out", unknown.name));
        }
        let mut args = vec![PluginArgs::default(); Plugin::ALL.len()];
        for entry in written.plugin_config.iter().filter(|entry| !entry.args.is_null()) {
            match (Plugin::named(&entry.name), PluginArgs::deserialize(&entry.args)) {
                (Some(plugin), Ok(read)) => args[plugin as usize] = read,
                (Some(plugin), Err(error)) => unmodelled.push(format!("{plugin} runs without its args: {error}")),
                (None, _) => {}
            }
        }
        let profile = Self {
            name: written.scheduler_name.clone().unwrap_or(keys::DEFAULT_SCHEDULER.into()),
            honours_gates: !names_at("preEnqueue", |plugin| plugin == Plugin::SchedulingGates).is_empty(),
            pre_filters: names_at("preFilter", Plugin::filters),
            filters: names_at("filter", Plugin::filters),
            post_filters: names_at("postFilter", |p| matches!(p, Plugin::DynamicResources | Plugin::DefaultPreemption)),
            scores: at("score", Plugin::scores).collect(),
            percentage_of_nodes: written.percentage_of_nodes_to_score.or(percentage_of_nodes),
            args,
        };
        let pre_scores = names_at("preScore", Plugin::scores);
        let unprepared_filter = profile.filters.iter().any(|plugin| !profile.pre_filters.contains(plugin));
        if unprepared_filter || profile.scores.iter().any(|(plugin, _)| !pre_scores.contains(plugin)) {
            unmodelled.push(format!(
                "profile {} runs a filter or score without its preFilter or preScore, which makes several real \
                 plugins fail; here they work as if prepared",
                profile.name
            ));
        }
        profile
    }
}

fn disables(set: &PluginSet, plugin: Plugin) -> bool {
    set.disabled.iter().any(|entry| entry.name == "*" || entry.name == plugin.name())
}

fn known(entries: &[Weighted]) -> impl Iterator<Item = (Plugin, i64)> {
    entries.iter().filter_map(|entry| Some((Plugin::named(&entry.name)?, entry.weight.max(1))))
}

/// The defaults that stay, each in its place but with any new weight, and then the plugins that are added.
fn multi_point(set: &PluginSet) -> Vec<(Plugin, i64)> {
    let kept = Plugin::ALL.iter().filter(|plugin| !disables(set, **plugin));
    let mut plugins: Vec<_> = kept.map(|plugin| (*plugin, plugin.default_weight())).collect();
    for (plugin, weight) in known(&set.enabled) {
        match plugins.iter_mut().find(|(other, _)| *other == plugin) {
            Some(entry) => entry.1 = weight,
            None => plugins.push((plugin, weight)),
        }
    }
    plugins
}

/// Plugins that the point names over again run first, then the inherited ones, then those that only it names.
fn extension_point(everywhere: &[(Plugin, i64)], set: &PluginSet) -> impl Iterator<Item = (Plugin, i64)> + use<> {
    let mut inherited: Vec<_> = everywhere.iter().copied().filter(|(plugin, _)| !disables(set, *plugin)).collect();
    let (first, last): (Vec<_>, Vec<_>) =
        known(&set.enabled).partition(|(plugin, _)| inherited.iter().any(|(other, _)| other == plugin));
    inherited.retain(|(plugin, _)| first.iter().all(|(other, _)| other != plugin));
    first.into_iter().chain(inherited).chain(last)
}

/// The schedulers that a cluster runs, by name.
#[derive(Clone, Debug)]
pub struct Profiles {
    profiles: Vec<Rc<Profile>>,
    unmodelled: Vec<String>,
}

impl Profiles {
    /// A configuration without a `default-scheduler` profile is taken for a second scheduler's, beside the usual one.
    pub fn new(configurations: &[config::Configuration]) -> Self {
        let usual = [config::Profile::default()];
        let (mut profiles, mut unmodelled) = (Vec::new(), Vec::new());
        for configuration in configurations.iter().rev().chain([&config::Configuration::default()]) {
            if !configuration.extenders.is_empty() {
                unmodelled.push("scheduler extenders are not modelled, and are left out".to_owned());
            }
            let written = if configuration.profiles.is_empty() { &usual[..] } else { &configuration.profiles };
            let share = configuration.percentage_of_nodes_to_score;
            profiles.extend(written.iter().map(|profile| Rc::new(Profile::new(profile, share, &mut unmodelled))));
        }
        Self { profiles, unmodelled }
    }

    /// What the configuration asks for and does not get, in sentences for a warning.
    pub fn unmodelled(&self) -> &[String] {
        &self.unmodelled
    }

    pub fn has(&self, scheduler_name: &str) -> bool {
        self.get(scheduler_name).is_some()
    }

    pub(crate) fn get(&self, scheduler_name: &str) -> Option<&Rc<Profile>> {
        let name = if scheduler_name.is_empty() { keys::DEFAULT_SCHEDULER } else { scheduler_name };
        self.profiles.iter().find(|profile| profile.name == name)
    }
}

impl Default for Profiles {
    fn default() -> Self {
        Self::new(&[])
    }
}
