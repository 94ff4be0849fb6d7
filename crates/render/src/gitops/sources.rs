//! Whether a path in some repository is among the files.
//!
//! The files do not say which repository they are, so that is judged from the paths that are asked for.

use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Unread};

use super::Follower;
use super::cluster::Key;
use crate::kustomize::{Remote, files_in, shown};
use crate::tree::Node;

pub(super) const FLUX_SOURCES: &str = "source.toolkit.fluxcd.io";

/// The source that `flux bootstrap` makes of the repository itself.
const BOOTSTRAPPED: &str = "flux-system";

/// A path among the files, with the root of the repository that has it.
pub(super) struct Found {
    pub root: String,
    pub path: String,
}

impl Follower<'_> {
    /// `url` is empty where it is not known. `None` if the path is not there, which is then noted.
    pub(super) fn find(
        &mut self,
        remote: &Remote,
        url: &str,
        path: &str,
        asker: &Node,
    ) -> Result<Option<Found>, Fault> {
        let path = join("", path);
        if path.split('/').next() == Some("..") {
            return Err(asker.origin.fault(format!("cannot read {path}: {}", Unread::Outside)));
        }
        let missing = match remote.find(self.options, &asker.origin) {
            Ok(supplied) => {
                return Ok(Some(Found { root: self.options.charts[remote.name()].clone(), path: supplied }));
            }
            Err(missing) => missing,
        };
        let own = self.own_repository();
        let is_own = remote.name() == BOOTSTRAPPED
            || own.as_deref() == Some(remote.name())
            || self.known.contains(remote.name());
        let may_be_own =
            if path.is_empty() { own.is_none() && self.root_is_meant(asker) } else { own.is_none() || url.is_empty() };
        if let Some(root) = self.root_with(&path, remote, asker).filter(|_| is_own || may_be_own) {
            if path.is_empty() && !is_own {
                self.warn(asker, format!("Skewlab takes {} to be this repository", remote.name()));
            }
            self.known.insert(remote.name().into());
            return Ok(Some(Found { path: join(&root, &path), root }));
        }
        if is_own || url.is_empty() {
            let root = "Paths lead from the nearest folder with .git, or else the working directory.";
            let hint = format!("{root} If it is in another repository, add `--chart {}=PATH`.", remote.name());
            self.miss(asker, format!("{} of {} is not among the files", shown(&path), remote.name()), &hint);
        } else {
            self.rendered.unrendered.push(missing);
        }
        Ok(None)
    }

    /// Every repository has a root, so it takes more to tell that this one's is meant.
    fn root_is_meant(&self, asker: &Node) -> bool {
        let is_apart = asker.origin.place().file.contains('/') && !files_in(self.files, "").is_empty();
        self.known.is_empty() && (self.files.is_file("Chart.yaml") || is_apart)
    }

    /// The folder from which a path leads to something. An artifact may be made of any folder around its user.
    fn root_with(&self, path: &str, remote: &Remote, asker: &Node) -> Option<String> {
        let file = asker.origin.place().file;
        let above = file.match_indices('/').map(|(end, _)| &file[..end]).filter(|_| remote.is_artifact());
        let has_it = |root: &&str| self.files.is_folder(&join(root, path)) || self.files.is_file(&join(root, path));
        [""].into_iter().chain(above).find(has_it).map(Into::into)
    }

    fn own_repository(&self) -> Option<String> {
        let source = self.cluster.node(&Key::new(FLUX_SOURCES, "GitRepository", BOOTSTRAPPED, BOOTSTRAPPED))?;
        Some(Remote::git(source.filled("spec.url")?.text(), "", "").name().into())
    }

    /// A path in one of Flux's sources.
    pub(super) fn find_in_source(&mut self, key: &Key, path: &str, asker: &Node) -> Result<Option<Found>, Fault> {
        if let Some((key, path)) = self.copied_from(key, &join("", path)) {
            return self.find_in_source(&key, &path, asker);
        }
        let source = self.cluster.node(key).filter(|_| key.name != BOOTSTRAPPED);
        let (url, revision) = source.as_ref().map_or(("", ""), |source| (source.text_at("spec.url"), revision(source)));
        let address = if url.is_empty() { &key.name } else { url };
        let remote = if key.kind == "GitRepository" { Remote::git } else { Remote::artifact }(address, revision, path);
        self.find(&remote, url, path, asker)
    }

    /// Where an ArtifactGenerator takes a path of an ExternalArtifact from.
    fn copied_from(&self, key: &Key, path: &str) -> Option<(Key, String)> {
        let generators = self.cluster.of_kind("ArtifactGenerator").filter(|_| key.kind == "ExternalArtifact");
        generators.map(Node::of_object).find_map(|generator| {
            let artifact = generator.items_at("spec.artifacts").iter().find(|each| each.text_at("name") == key.name)?;
            artifact.items_at("copy").iter().rev().find_map(|copy| {
                let to = join("", copy.text_at("to").strip_prefix("@artifact")?);
                let inside =
                    path.strip_prefix(&to).filter(|rest| to.is_empty() || rest.is_empty() || rest.starts_with('/'))?;
                let (alias, from) = copy.text_at("from").strip_prefix('@')?.split_once('/')?;
                let source = generator.items_at("spec.sources").iter().find(|each| each.text_at("alias") == alias)?;
                let source = Some(key.referred(FLUX_SOURCES, "", source)).filter(|source| source.kind != key.kind)?;
                Some((source, join(from.strip_suffix("**")?, inside)))
            })
        })
    }
}

pub(super) fn revision(source: &Node) -> &str {
    let fields = ["commit", "tag", "semver", "branch", "name"];
    fields.into_iter().find_map(|field| source.at("spec.ref")?.filled(field)).map_or("", Node::text)
}
