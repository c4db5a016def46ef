//! The running nodes of a citizen's tree, as sentences.

use tacit_core::tree::Op;
use tacit_tree::Row;

use super::words::gerund;
use crate::ports::Ports;

/// A node's name that begins so is a clause, such as "they want company", and is a reason as it is.
const SUBJECTS: &str =
    "a an he her his it no nobody nothing she someone something the their there they this you your";

pub fn is_sequence(op: Op) -> bool {
    matches!(op, Op::Sequence | Op::ReactiveSequence | Op::SequenceWithMemory | Op::AsyncSequence)
}

/// The children of a node's parent that come before it.
pub fn elders<'a, 'b>(rows: &'a [Row<'b>], node: &'a Row<'b>) -> impl Iterator<Item = &'a Row<'b>> {
    let first = node.parent.unwrap_or(node.node);
    rows[usize::from(first)..usize::from(node.node)].iter().filter(|row| row.parent == node.parent)
}

/// The role whose branch this is.
pub fn role_of<'a>(rows: &[Row<'a>], row: &Row<'a>) -> Option<&'a str> {
    row.parent.filter(|_| row.op == Op::Branch).map(|layer| rows[usize::from(layer)].name)
}

fn is_a_clause(name: &str) -> bool {
    name.split_once(' ')
        .is_some_and(|(first, _)| SUBJECTS.split(' ').any(|it| it.eq_ignore_ascii_case(first)))
}

/// What a node's name says, unless it is only the ID of a tree.
fn named(name: &str) -> Option<String> {
    let name = tacit_files::printable(name);
    if is_a_clause(&name) {
        return Some(format!("Because {}.", name.trim_end_matches('.')));
    }
    let is_an_id = !name.contains(' ') && !name.starts_with(char::is_lowercase);
    (!is_an_id).then(|| format!("They have chosen “{name}”."))
}

/// From the root to the running action. Conditions give the reasons until a node's name does.
pub fn reasons(rows: &[Row<'_>], running: &[u16]) -> Vec<String> {
    let (mut reasons, mut is_explained) = (Vec::new(), false);
    for row in running.iter().filter_map(|&node| rows.get(usize::from(node))) {
        let parent = row.parent.map(|parent| &rows[usize::from(parent)]);
        if let Some(parent) = parent.filter(|it| is_sequence(it.op) && !is_explained) {
            let clauses: Vec<String> =
                elders(rows, row).filter_map(|it| clause(rows, it)).collect();
            if let Some((last, others)) = clauses.split_last() {
                let and = if others.is_empty() { "" } else { ", and " };
                let all = format!("{}{and}{last}", others.join(", "));
                // Only a reactive sequence asks again, so what another one asked may no longer hold.
                reasons.push(match parent.op {
                    Op::ReactiveSequence => format!("Because {all}."),
                    _ => format!("They began when {}.", in_the_past(&all)),
                });
            }
        } else if parent.is_some_and(|it| it.op == Op::UtilitySelector) && !is_a_clause(row.name) {
            reasons.push("Of what they could do, this scored best.".into());
        }
        let role = role_of(rows, row).map(tacit_files::printable);
        is_explained = is_a_clause(row.name) || (is_explained && role.is_none());
        reasons.extend(role.map(|role| format!("Because they have the role “{role}”.")));
        reasons.extend(named(row.name));
    }
    if reasons.is_empty() {
        reasons.push("Nothing more pressing calls them.".into());
    }
    reasons
}

fn in_the_past(text: &str) -> String {
    let changes = [
        (" is ", " was "),
        (" are ", " were "),
        (" have ", " had "),
        (" has ", " had "),
        (" holds", " held"),
    ];
    changes.into_iter().fold(text.into(), |text, (now, then)| text.replace(now, then))
}

/// What it means that a condition holds.
fn clause(rows: &[Row<'_>], row: &Row<'_>) -> Option<String> {
    if row.op == Op::Inverter {
        return clause(rows, rows.get(usize::from(row.node) + 1)?)
            .map(|it| format!("it is not so that {it}"));
    } else if !matches!(row.op, Op::Condition | Op::ScriptCondition) {
        return None;
    }
    let port = |name| tacit_files::printable(Ports(row.ports).get(name).unwrap_or_default());
    Some(match row.tag {
        "Time" if Ports(row.ports).number("vary", 0) != Some(0) => {
            format!("it is between about {} and {}", port("from"), port("to"))
        }
        "Time" => format!("it is between {} and {}", port("from"), port("to")),
        "OnDays" => {
            format!("this is one of their {} {} days a week", port("per_week"), port("task"))
        }
        "Due" => format!("today's {} is not done yet", port("task")),
        "Dry" => "it is dry".into(),
        "Wet" => "rain or snow is falling".into(),
        "Weather" => format!("the weather is {}", port("is")),
        "Is" => format!("they have the trait “{}”", port("trait")),
        "Tired" => "they have not slept enough".into(),
        "Threatened" => "they are under attack".into(),
        "Impressive" => "the attacker is fearsome".into(),
        "FairChance" => "they have a fair chance of winning".into(),
        "Protected" => "they have armour or a ward".into(),
        "HealthAtMost" => format!("their health is down to {}%", port("percent")),
        "ManaAbove" => format!("they have over {}% mana", port("percent")),
        "Alarmed" => "they are still alarmed".into(),
        "Bereaved" => "someone close to them has died".into(),
        "Quarry" => "they have sighted prey".into(),
        "Saw" => format!("they have seen the sign for {}", port("gesture")),
        "PartnerIs" => format!("their partner is {}", gerund(&port("doing"))),
        "Needs" => format!("their need of {} is pressing", port("need"))
            .replace("need of hunger", "hunger"),
        "Remembers" => format!("they have news of the {}", port("news")),
        "Opinion" => "their opinion of you calls for it".into(),
        "LookedAt" => "you are looking at them".into(),
        "SawLook" => "they have seen where you look".into(),
        "Addressed" => "you have addressed them".into(),
        "SensedDanger" => "they have seen or heard danger".into(),
        "UnderSoundRoof" => "the roof over them is sound".into(),
        "HasGuest" => "they have a guest".into(),
        // These only make a thing possible, and are no reason for it.
        "Chance" | "Has" | "Noticed" | "Occupied" | "Responding" => return None,
        _ => format!("`{}` holds", row.label()),
    })
}
