//! What holds for every command.

mod support;

use support::{stdout, tacit};

/// The help of `path` and of every command under it, with whether each is a leaf.
fn helps(path: &[&str]) -> Vec<(String, String, bool)> {
    let help = stdout(tacit(path).arg("--help"));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.filter_map(|line| line.split_whitespace().next());
    let mut found: Vec<_> = names
        .filter(|&name| name != "help")
        .flat_map(|name| helps(&[path, &[name]].concat()))
        .collect();
    found.push((path.join(" "), help.clone(), found.is_empty()));
    found
}

#[test]
fn every_command_has_help_with_an_example_of_itself() {
    let leaves: Vec<_> = helps(&[]).into_iter().filter(|&(.., is_leaf)| is_leaf).collect();
    assert!(leaves.len() > 30, "found only {} commands", leaves.len());
    for (name, help, _) in leaves {
        let examples = help.split_once("\nExample").map_or("", |(_, rest)| rest);
        assert!(examples.contains(&format!("tacit {name}")), "`{name}` has no example:\n{help}");
    }
}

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
