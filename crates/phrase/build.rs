//! Joins the English topics into one file, so that a new topic needs no registration.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let mut joined = String::new();
    if cfg!(feature = "english") {
        println!("cargo::rerun-if-changed=../../locales/en");
        for topic in fs::read_dir("../../locales/en")? {
            joined += &(fs::read_to_string(topic?.path())? + "\n");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("en.ftl"), joined)
}
