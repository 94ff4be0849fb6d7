//! Which plain files go to one cluster together.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_manifest::folder::join;

use super::paths::{folders_above, is_inside, parent};
use super::sort::{Manifest, is_terraform};

/// The words by which a folder says that it is one environment among others.
const ENVIRONMENTS: &str =
    "dev development stage staging stg prod production prd preprod nonprod qa uat test testing sandbox";
/// The names of folders that hold one folder for each environment.
const COLLECTIONS: &str = "clusters environments envs overlays";

/// The names of folders that every environment beside them uses.
const COMMON: &str = "base common shared modules";

pub(super) type File<'f> = (&'f str, &'f Manifest);

pub(super) struct Group<'f> {
    pub folder: String,
    pub files: Vec<File<'f>>,
}

/// One group, unless some subfolders are alternatives. Then each of those is a group, with what they have in common.
/// Other subfolders that have workloads are then one more.
pub(super) fn split<'f>(folder: &str, files: Vec<File<'f>>) -> Vec<Group<'f>> {
    let (mut shared, mut subfolders) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for file in files {
        match file.0[folder.len()..].trim_start_matches('/').split_once('/') {
            Some((name, _)) => subfolders.entry(name).or_default().push(file),
            None => shared.push(file),
        }
    }
    let alternatives = alternatives(folder, &subfolders);
    let (mut groups, mut apart) = (Vec::new(), Vec::new());
    for (name, files) in subfolders {
        let has_workloads = files.iter().any(|(_, manifest)| !manifest.workloads.is_empty());
        let mut inner = split(&join(folder, name), files);
        if alternatives.contains(name) || inner.len() > 1 {
            groups.append(&mut inner);
        }
        let rest = if has_workloads && !is_among(COMMON, name) { &mut apart } else { &mut shared };
        rest.extend(inner.into_iter().flat_map(|group| group.files));
    }
    if groups.is_empty() || !apart.is_empty() {
        let folder = if groups.is_empty() { folder } else { common_folder(&apart) };
        groups.push(Group { folder: folder.into(), files: apart });
    }
    groups.iter_mut().for_each(|group| group.files.extend(&shared));
    groups.retain(|group| !group.files.is_empty());
    groups
}

/// The deepest folder that holds all the files.
pub(super) fn common_folder<'f>(files: &[File<'f>]) -> &'f str {
    let holds_all = |folder: &&str| files.iter().all(|(path, _)| is_inside(path, folder));
    files.first().and_then(|(path, _)| folders_above(path).filter(holds_all).last()).unwrap_or("")
}

/// For files that lie about among packages, and need not belong together. Each goes with the others in the largest
/// folder that holds no package. Terraform stays whole if it has modules of its own.
pub(super) fn split_strays<'f>(
    files: Vec<File<'f>>,
    with_packages: &BTreeSet<&str>,
    has_modules: bool,
) -> Vec<Group<'f>> {
    let terraform = files.iter().filter(|(path, _)| has_modules && is_terraform(path));
    let modules = BTreeSet::from_iter(terraform.map(|(path, _)| parent(path)));
    let mut heaps = BTreeMap::<_, Vec<_>>::new();
    for file in files {
        let top = folders_above(file.0).find(|above| !with_packages.contains(above)).unwrap_or(parent(file.0));
        heaps.entry((!modules.contains(parent(file.0))).then_some(top)).or_default().push(file);
    }
    heaps.into_values().flat_map(|files| split(common_folder(&files), files)).collect()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|each| each.eq_ignore_ascii_case(word))
}

/// Subfolders are alternatives if their names say so, or if they define the same workload.
fn alternatives<'f>(folder: &str, subfolders: &BTreeMap<&'f str, Vec<File>>) -> BTreeSet<&'f str> {
    let is_collection = is_among(COLLECTIONS, folder.rsplit('/').next().unwrap_or(""));
    let is_environment = |name: &&str| {
        let is_common = is_among(COMMON, name);
        is_collection && !is_common || name.split(['-', '_', '.']).any(|word| is_among(ENVIRONMENTS, word))
    };
    let mut found = BTreeSet::from_iter(subfolders.keys().copied().filter(is_environment));
    if found.len() < 2 {
        found.clear();
    }
    let mut owners = BTreeMap::new();
    for (name, files) in subfolders {
        for workload in files.iter().flat_map(|(_, manifest)| &manifest.workloads) {
            let first = *owners.entry(workload).or_insert(*name);
            found.extend([first, *name].into_iter().filter(|_| first != *name));
        }
    }
    found
}

/// Files of Applications that each go to one cluster, and not all to the same, make a group for each cluster.
pub(super) fn split_by_destination(group: Group<'_>) -> Vec<Group<'_>> {
    let all = BTreeSet::from_iter(group.files.iter().flat_map(|(_, manifest)| &manifest.destinations));
    let is_mixed = |(_, manifest): &File| manifest.destinations.windows(2).any(|pair| pair[0] != pair[1]);
    if all.len() < 2 || group.files.iter().any(is_mixed) {
        return vec![group];
    }
    let of_destination = |destination: &String| {
        let files =
            group.files.iter().filter(|(_, manifest)| manifest.destinations.iter().all(|own| own == destination));
        Group { folder: format!("{}@{destination}", group.folder), files: files.copied().collect() }
    };
    all.into_iter().map(of_destination).collect()
}
