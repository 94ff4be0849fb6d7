//! `skewlab render`

use std::io::Write;

use skewlab_commands::renderer;

use crate::{failure::Failure, input::Input, terminal::report};

/// Prints the objects that the files and folders stand for, with charts, kustomizations, Flux and Argo CD rendered
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
}

/// An object that the API server would refuse is printed too, since that is how its fault is found.
pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let manifests = arguments.input.read()?;
    if manifests.build().map_or(manifests.has_errors(), |build| build.fault.is_some()) {
        return Err(manifests.diagnostics.into());
    }
    let written = manifests.documents.iter().filter(|document| !document.origin.is_rendered());
    let mut objects = Vec::from_iter(written.map(|document| manifests.object(document)));
    objects.extend(manifests.build().into_iter().flat_map(|build| build.objects.clone()));
    write!(out, "{}", renderer::print_with_sources(&objects))?;
    out.flush()?;
    if manifests.has_errors() {
        return Err(manifests.diagnostics.into());
    }
    report(&manifests.diagnostics);
    if manifests.unrendered.is_empty() { Ok(()) } else { Err(Failure::Found) }
}
