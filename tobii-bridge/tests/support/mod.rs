//! Builds the stand-in libraries, for the tests of this crate and of those above it.

// Each test program uses its own part of this module.
#![allow(dead_code)]

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A freshly built library in a folder of its own, so that no two tests share its state.
pub struct StandIn {
    folder: tempfile::TempDir,
    pub library: PathBuf,
}

impl StandIn {
    pub fn pro_sdk(major: i32) -> Self {
        Self::build("tobii_research", include_str!("../stand-ins/pro_sdk.c"), major)
    }

    pub fn stream_engine(major: i32) -> Self {
        Self::build("tobii_stream_engine", include_str!("../stand-ins/stream_engine.c"), major)
    }

    fn build(name: &str, source: &str, major: i32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let at = folder.path();
        let library = at.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"));
        fs::write(at.join("stand_in.h"), include_str!("../stand-ins/stand_in.h")).unwrap();
        fs::write(at.join("stand_in.c"), source).unwrap();
        let status = Command::new("cc")
            .args(["-shared", "-fPIC", "-pthread", "-Wall", "-Wextra", "-o"])
            .args([&library, &at.join("stand_in.c")])
            .args([format!("-DMAJOR={major}"), format!("-DFOLDER=\"{}\"", at.display())])
            .status();
        assert!(status.expect("these tests need a C compiler named cc").success());
        Self { folder, library }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Enters one of the states listed at the top of the C file.
    pub fn enter(&self, state: &str) {
        fs::write(self.folder().join(state), "").unwrap();
    }

    pub fn leave(&self, state: &str) {
        fs::remove_file(self.folder().join(state)).unwrap();
    }

    /// The calls that the library has noted, in order.
    pub fn calls(&self) -> Vec<String> {
        let log = fs::read_to_string(self.folder().join("calls.log")).unwrap_or_default();
        log.lines().map(String::from).collect()
    }
}
