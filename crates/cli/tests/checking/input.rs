//! Nothing that was meant to be read is skipped in silence.

use super::*;

#[test]
fn an_empty_pipe_fails_whatever_comes_with_it() {
    for rest in [&["inputs-cluster.yaml"][..], &["inputs/clean.yaml"], &["inputs/clean.yaml", "--expectations-only"]] {
        let Outcome { status, out, .. } = skewlab(&[&["check", "-"], rest].concat(), "\n");
        assert!(status == 1 && out.starts_with("<stdin>:1:1: error: <stdin> is empty."), "{rest:?}: {out}");
        assert_eq!(out.matches("[nothing-to-check]").count(), 1, "{out}");
    }
}

#[test]
fn standard_input_can_be_named() {
    let out = skewlab(&["check", "-", "--stdin-name", "k8s/big.yaml"], crate::BIG_POD).out;
    assert!(out.starts_with("k8s/big.yaml:1:46: error"), "{out}");
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_followed_within_the_repository_and_refused_beyond_it() {
    use std::{fs, os::unix::fs::symlink};

    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path).to_str().unwrap().to_owned();
    for folder in ["repo/.git", "repo/prod", "repo/common", "elsewhere"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    fs::write(at("repo/prod/web.yaml"), one_replica("")).unwrap();
    fs::write(at("repo/common/big.yaml"), crate::BIG_POD).unwrap();
    fs::write(at("elsewhere/big.yaml"), crate::BIG_POD.replace("name: big", "name: far")).unwrap();
    for (target, link) in [("../common", "common"), ("../common", "twice"), (".", "loop"), ("gone", "README.md")] {
        symlink(target, at(&format!("repo/prod/{link}"))).unwrap();
    }
    let Outcome { status, out, err } = skewlab(&["check", &at("repo/prod")], "");
    assert!(status == 1 && out.contains("prod/common/big.yaml:1:46") && !err.contains("appears twice"), "{out}{err}");

    symlink(at("elsewhere"), at("repo/prod/far")).unwrap();
    let Outcome { status, err, .. } = skewlab(&["check", &at("repo/prod")], "");
    assert!(status == 2 && err.contains("prod/far") && err.contains("symbolic link"), "{err}");
    let Outcome { out, err, .. } = skewlab(&["check", &at("repo/prod"), &at("elsewhere")], "");
    assert!(out.contains("Pod shop/far is Pending") && !err.contains("appears twice"), "{out}{err}");

    fs::remove_dir_all(at("elsewhere")).unwrap();
    assert_eq!(skewlab(&["check", &at("repo/prod")], "").status, 2);
}
