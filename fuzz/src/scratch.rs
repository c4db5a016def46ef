//! Files for the readers that take a path.

use std::path::PathBuf;

/// A folder that lasts for one input.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().expect("there is a folder for temporary files"))
    }
}

impl Scratch {
    pub fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, bytes).expect("a temporary file can be written");
        path
    }
}
