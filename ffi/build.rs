//! Gives the library a stamp that differs whenever the bytes of its objects might mean something
//! else: with other sources, dependencies, compiler, flags or target. The size of a type would not
//! do, since fields can be reordered or reinterpreted within it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 6] = [
    "src",
    "Cargo.toml",
    "library/Cargo.lock",
    "../core/src",
    "../core/Cargo.toml",
    "../Cargo.lock",
];

/// Hashes names and contents, but not where the checkout is or when it was made.
pub fn hash_files(path: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    if !path.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut names = entries.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    names.hash(hasher);
    names.iter().try_for_each(|name| hash_files(&path.join(name), hasher))
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        hash_files(Path::new(source), &mut hasher)?;
    }
    let compiler = env::var_os("RUSTC").unwrap_or("rustc".into());
    Command::new(compiler).arg("-vV").output()?.stdout.hash(&mut hasher);
    ["TARGET", "PROFILE", "CARGO_ENCODED_RUSTFLAGS"].map(env::var_os).hash(&mut hasher);
    println!("cargo::rustc-env=TACIT_BUILD_STAMP={}", hasher.finish() as u32);
    Ok(())
}
