//! Writes each target's seeds where cargo-fuzz looks for its corpus.

use std::{fs, io, path::Path};

use skewlab_fuzz::seeds;

fn main() -> io::Result<()> {
    for target in seeds::TARGETS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (index, seed) in seeds::of(target).iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
