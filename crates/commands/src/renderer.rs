//! The only way to the renderer.
//!
//! Natively that is a call. In WebAssembly the renderer is a module of its own, which most scenarios never load.

use skewlab_manifest::edit;
use skewlab_manifest::rendering::Object;
#[cfg(not(target_arch = "wasm32"))]
pub use skewlab_render::{discover, render};

#[cfg(target_arch = "wasm32")]
pub use self::remote::{connect, discover, render};

/// The objects as `helm template` and `kustomize build` lay them out, with `---` between them.
pub fn print(objects: &[Object]) -> String {
    let text = |object: &Object| match &object.text {
        Some(text) => format!("{}\n", text.trim_end_matches('\n')),
        None => edit::append_documents("", std::slice::from_ref(&object.value)),
    };
    Vec::from_iter(objects.iter().map(text)).join("---\n")
}

#[cfg(target_arch = "wasm32")]
mod remote {
    use std::sync::OnceLock;

    use serde::de::DeserializeOwned;
    use skewlab_manifest::folder;
    use skewlab_manifest::rendering::{Call, Discovery, Fault, Files, Job, Options, Rendered, as_text};

    /// Takes a [`Call`] and gives its answer, or says why the module could not be asked.
    type Module = fn(&str) -> Result<String, String>;

    static MODULE: OnceLock<Module> = OnceLock::new();

    pub fn connect(module: Module) {
        MODULE.get_or_init(|| module);
    }

    pub fn render(files: &dyn Files, job: &Job, options: &Options) -> Result<Rendered, Fault> {
        ask(&Call::Render(texts(files, ""), job.clone().into(), options.clone()))
    }

    pub fn discover(files: &dyn Files, folder: &str) -> Result<Discovery, Fault> {
        ask(&Call::Discover(texts(files, folder)))
    }

    fn texts(files: &dyn Files, folder: &str) -> folder::Files {
        let mut texts = folder::Files::new();
        for path in files.under(folder).unwrap_or_default() {
            let text = as_text(&path, &files.read(&path).unwrap_or_default());
            texts.insert(path, text);
        }
        texts
    }

    fn ask<Answer: DeserializeOwned>(call: &Call) -> Result<Answer, Fault> {
        let module = MODULE.get().expect("each entry point connects the renderer");
        let answer = module(&serde_json::to_string(call).expect("a call has only text for keys"));
        let answer = answer.and_then(|answer| serde_json::from_str(&answer).map_err(|error| error.to_string()));
        answer.map_err(|cause| Fault::new(format!("the renderer gave no answer: {cause}")))?
    }
}
