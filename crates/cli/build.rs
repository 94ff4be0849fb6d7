//! Lists the site's lessons for `skewlab grade`, so that a new one needs no registration.

use std::{env, fs, io, path::PathBuf};

const LESSONS: &str = "../../public/lessons";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LESSONS}");
    let mut listed = Vec::new();
    for entry in fs::read_dir(LESSONS)? {
        if let Some(id) = entry?.file_name().to_string_lossy().strip_suffix(".yaml") {
            let path = format!("/{LESSONS}/{id}.yaml");
            listed.push(format!("({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})))"));
        }
    }
    listed.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("lessons.rs"), format!("&[{}]", listed.join(",\n")))
}
