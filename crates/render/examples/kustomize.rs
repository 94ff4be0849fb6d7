//! `kustomize ROOT FOLDER` prints what `kustomize build` would, for `tests/render/compare_kustomize.py`.

mod disk;

use std::process::ExitCode;

use skewlab_manifest::rendering::{Job, Options};

fn main() -> ExitCode {
    let [_, root, folder] = &Vec::from_iter(std::env::args())[..] else { panic!("usage: kustomize ROOT FOLDER") };
    let job = Job::Kustomization(skewlab_manifest::folder::join("", folder));
    let fault = match skewlab_render::render(&disk::Disk(root.into()), &job, &Options::default()) {
        Err(fault) => fault,
        Ok(mut rendered) if !rendered.unrendered.is_empty() => rendered.unrendered.swap_remove(0),
        Ok(rendered) => {
            rendered.warnings.iter().for_each(|warning| eprintln!("{}", warning.message));
            let texts = rendered.objects.iter().map(|object| skewlab_render::yaml::to_yaml(&object.value));
            print!("{}", Vec::from_iter(texts).join("---\n"));
            return ExitCode::SUCCESS;
        }
    };
    eprintln!("{} at {:?}", fault.message, fault.place);
    ExitCode::from(2)
}
