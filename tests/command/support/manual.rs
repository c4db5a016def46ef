//! The examples in a page of the manual.

use std::path::Path;

use crate::support::{in_checkout, tacit};

/// The first block of code in a language.
pub fn block(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(in_checkout(page)).unwrap();
    let (_, rest) = text.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.into()
}

/// Runs each command of the first shell block in `folder`.
pub fn run_commands(page: &str, folder: &Path) {
    for line in block(page, "sh").lines() {
        let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "#").collect();
        tacit(&words[1..]).current_dir(folder).assert().success();
    }
}
