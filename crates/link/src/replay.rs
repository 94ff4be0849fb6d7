//! Renders again what a scenario renders, from other files, and without playing it again.

use std::{collections::BTreeSet, rc::Rc};

use skewlab_commands::{Run, renderer, repository};
use skewlab_manifest::folder::Files;
use skewlab_manifest::link::Render;
use skewlab_manifest::rendering::{Build, Job, Memory, Options, Values};
use skewlab_manifest::{Deploy, Manifests};

pub struct Replay {
    seed: Option<u64>,
    steps: Vec<Rendering>,
}

/// One that a step asked for.
struct Rendering {
    job: Job,
    options: Options,
    /// Each path that it read, with the Scenario's file that was there, which a step may have copied.
    read: Vec<(String, String)>,
}

fn settings(job: &mut Job) -> impl Iterator<Item = &mut String> {
    let values = if let Job::Chart(release) = job { &mut release.values[..] } else { &mut [] };
    values.iter_mut().filter_map(|values| if let Values::Set(_, text) = values { Some(text) } else { None })
}

impl Replay {
    pub fn of(manifests: &Rc<Manifests>) -> Self {
        let Some(scenario) = &manifests.scenario else { return Self { seed: None, steps: Vec::new() } };
        let written = Memory::of(&scenario.files);
        // A chart whose templates are plain manifests is kept as manifests are.
        let needs_rendering = |(name, text): (&String, &String)| text.contains("{{") || name.contains("ustomization");
        let mut steps = Vec::new();
        if !scenario.steps.is_empty() && scenario.files.iter().any(needs_rendering) {
            for (job, options, read) in renderer::calls_during(|| _ = Run::play(manifests.clone(), None)) {
                let holder = |(path, content): (String, _)| {
                    let alike = written.0.iter().filter(|(_, own)| **own == content);
                    let (name, _) = alike.min_by_key(|(name, _)| (**name != path, !name.ends_with(&path)))?;
                    Some((path, name.clone()))
                };
                steps.push(Rendering { job, options, read: read.0.into_iter().filter_map(holder).collect() });
            }
        }
        Self { seed: Some(scenario.seed), steps }
    }
}

impl Render for Replay {
    fn settings_of_steps(&self) -> Option<Vec<String>> {
        let mut all = Vec::new();
        for Rendering { job, .. } in &self.steps {
            all.extend(settings(&mut job.clone()).map(std::mem::take));
        }
        let mut seen = BTreeSet::new();
        all.retain(|text| seen.insert(text.clone()));
        (!self.steps.is_empty()).then_some(all)
    }

    fn render(&self, files: &Files, deploy: &Deploy, new_settings: &[String]) -> Build {
        let (files, old_settings) = (Memory::of(files), self.settings_of_steps().unwrap_or_default());
        let mut build = repository::build_of(&Manifests::default(), deploy, &files, self.seed);
        for Rendering { job, options, read } in &self.steps {
            let mut job = job.clone();
            for setting in settings(&mut job) {
                let new = old_settings.iter().zip(new_settings).find(|(old, _)| *old == setting);
                new.into_iter().for_each(|(_, new)| setting.clone_from(new));
            }
            let there = read.iter().filter_map(|(path, name)| Some((path.clone(), files.0.get(name)?.clone())));
            build.read.extend(read.iter().map(|(_, name)| name.clone()));
            match renderer::render(&Memory(there.collect()), &job, options) {
                Ok(rendered) => build.objects.extend(rendered.objects),
                // A step may be meant to fail.
                Err(fault) => build.unrendered.push(fault),
            }
        }
        build
    }
}
