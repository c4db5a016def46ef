//! One voice: walks the tree of commands, and fails when a flag's meaning or an example drifts.

use std::collections::BTreeMap;

use clap::error::ErrorKind;
use clap::{Arg, Command};

/// Values on which two definitions of one flag must agree.
const PROBES: [&str; 9] = ["0", "1", "-1", "0.5", "1_000", "NaN", "inf", "1e300", "word"];

/// Every command that can be run, with its full name.
fn commands() -> Vec<(String, Command)> {
    fn gather(name: String, command: &Command, found: &mut Vec<(String, Command)>) {
        for inner in command.get_subcommands() {
            gather(format!("{name} {}", inner.get_name()), inner, found);
        }
        if command.get_arguments().next().is_some() {
            found.push((name, command.clone()));
        }
    }
    let mut found = Vec::new();
    gather("tacit".into(), &crate::definition(), &mut found);
    assert!(found.len() > 40, "found only {} commands", found.len());
    found
}

fn help(flag: &Arg) -> String {
    flag.get_help().map(ToString::to_string).unwrap_or_default()
}

fn value_name(flag: &Arg) -> Option<String> {
    flag.get_value_names().filter(|_| flag.get_action().takes_values()).map(|names| names.concat())
}

fn accepts(flag: &Arg, value: &str) -> bool {
    let alone = Arg::new("flag").long("flag").value_parser(flag.get_value_parser().clone());
    Command::new("").arg(alone).try_get_matches_from(["", &format!("--flag={value}")]).is_ok()
}

/// What may not differ between commands: the value's name, the values that it takes, and the help
/// as far as a colon, a semicolon or its default.
fn meaning(flag: &Arg) -> (Option<String>, Vec<&'static str>, String) {
    let taken = PROBES.into_iter().filter(|value| accepts(flag, value));
    let lead = help(flag).split([':', ';', '[']).next().unwrap().trim().into();
    (value_name(flag), taken.collect(), lead)
}

#[test]
fn a_flag_means_the_same_in_every_command() {
    let (mut first_seen, mut drifts) = (BTreeMap::new(), Vec::new());
    for (name, command) in commands() {
        for (flag, long) in command.get_arguments().filter_map(|it| Some((it, it.get_long()?))) {
            // A command that writes many files takes a folder for them.
            let is_folder = long == "out" && value_name(flag).is_some_and(|name| name == "DIR");
            let (first, expected) = first_seen
                .entry((long.to_owned(), is_folder))
                .or_insert_with(|| (name.clone(), meaning(flag)));
            if meaning(flag) != *expected {
                drifts.push(format!("--{long}: {first} {expected:?}, {name} {:?}", meaning(flag)));
            }
        }
    }
    assert!(drifts.is_empty(), "{}", drifts.join("\n"));
}

#[test]
fn every_command_has_json_and_every_flag_has_help_and_a_limit() {
    for (name, command) in commands() {
        let has_json = command.get_arguments().any(|flag| flag.get_long() == Some("json"));
        assert!(has_json || ["tacit man", "tacit completions"].contains(&&*name), "{name}");
        for flag in command.get_arguments() {
            let (id, is_listed) = (flag.get_id(), !flag.get_possible_values().is_empty());
            assert!(is_listed || !help(flag).is_empty(), "{name}: {id} has no help");
            let is_number = flag.get_action().takes_values() && !accepts(flag, "word");
            let is_unlimited = ["NaN", "inf", "1e300"].iter().any(|value| accepts(flag, value));
            assert!(!(is_number && is_unlimited), "{name}: {id} takes any number");
        }
    }
}

/// The words of each command line among the examples, without what the shell or a reader takes.
fn examples(command: &Command) -> Vec<Vec<String>> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let text = text.replace("\\\n      ", "");
    let lines = text.lines().map(str::trim).filter(|line| line.starts_with("tacit "));
    let words = |line: &str| {
        let typed = ["  ", " > ", " | "].iter().fold(line, |it, end| it.split(end).next().unwrap());
        let pieces = typed.split('\'').enumerate().flat_map(|(at, piece)| match at % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece],
        });
        pieces.map(String::from).collect()
    };
    lines.map(words).collect()
}

#[test]
fn every_command_has_an_example_of_itself_and_every_example_parses() {
    let mut whole = crate::definition();
    let root = ("tacit".into(), whole.clone());
    for (name, command) in commands().into_iter().chain([root]) {
        let examples = examples(&command);
        assert!(examples.iter().any(|words| words.join(" ").starts_with(&name)), "{name}");
        for words in examples {
            let parsed = whole.try_get_matches_from_mut(&words);
            assert!(parsed.is_ok(), "{}: {}", words.join(" "), parsed.unwrap_err());
        }
    }
}

#[test]
fn a_negative_number_is_refused_as_a_value() {
    let parsed = crate::definition().try_get_matches_from(["tacit", "town", "run", "--days", "-1"]);
    assert_eq!(parsed.unwrap_err().kind(), ErrorKind::ValueValidation);
}
