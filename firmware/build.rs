//! Tells the linker the board's memory. The support crate's own script has only half the v1's flash.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let (flash_kib, ram_kib) = if cfg!(feature = "v2") { (512, 128) } else { (256, 16) };
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let flash = format!("FLASH : ORIGIN = 0, LENGTH = {flash_kib}K");
    let ram = format!("RAM : ORIGIN = 0x20000000, LENGTH = {ram_kib}K");
    fs::write(folder.join("memory.x"), format!("MEMORY {{\n{flash}\n{ram}\n}}\n"))?;
    println!("cargo::rustc-link-search={}", folder.display());
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
