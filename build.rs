//! Fingerprints the source and the calibration, so that no build trusts another's cached results.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

fn absorb(path: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    if path.is_file() {
        hasher.write(&std::fs::read(path)?);
        return Ok(());
    }
    let mut children =
        std::fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| absorb(child, hasher))
}

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in ["src", "calibration", "Cargo.toml"] {
        println!("cargo::rerun-if-changed={input}");
        absorb(Path::new(input), &mut hasher)?;
    }
    println!("cargo::rustc-env=SEE_ESTIMATE_BUILD={}+{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish());
    Ok(())
}
