//! What holds for every command.

mod support;

use support::{stdout, tacit};

#[test]
fn no_arguments_show_where_to_start_and_wrong_ones_are_bad_usage() {
    assert!(stdout(&mut tacit(&[])).contains("Where to start:\n  tacit play"));
    tacit(&["nonsense"]).assert().code(2);
    tacit(&["play", "--agent", "nobody"]).assert().code(2);
}

#[test]
fn completions_and_man_pages_cover_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(stdout(&mut tacit(&["completions", shell])).contains("fixations"), "{shell}");
    }
    assert!(stdout(&mut tacit(&["man"])).contains(".TH tacit 1"));
    let folder = tempfile::tempdir().unwrap();
    tacit(&["man", "--out"]).arg(folder.path()).assert().success();
    assert!(folder.path().join("tacit-hunt-train.1").is_file());
}
