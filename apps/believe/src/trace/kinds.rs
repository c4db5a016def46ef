//! Telling from a table's columns which traces are of people, and which of bots.

use std::collections::BTreeSet;

use tacit_files::{Header, Row, TextError, column_key, printable};

use super::Label;

/// `player` is not among these: a bot can be a player too, so any other column overrules it.
const HUMAN_WORDS: &[&str] = &["human", "humans", "person", "people", "humanplayer"];
const BOT_WORDS: &[&str] = &["bot", "bots", "agent", "ai", "npc", "cpu", "computer", "scripted"];
const KIND_COLUMNS: &[&str] = &["kind", "label", "type"];
/// What may stand before those, as in `player_type`.
const OWNERS: &[&str] =
    &["", "player", "agent", "subject", "actor", "entity", "user", "character", "controller"];
const LOOSE_COLUMNS: &[&str] =
    &["class", "category", "controller", "control", "controlledby", "source", "role", "group"];
/// Cells that may mark a bot, or something else.
const SUSPECT_WORDS: &[&str] =
    &["artificial", "fake", "generated", "machine", "robot", "sim", "simulated", "synthetic"];

/// What the name of a column says of its cells.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// They say who moves.
    Kind,
    /// They may say so, or something else.
    Loose,
    /// They say yes for this kind, and no for the other.
    Flag(Label),
    Unknown,
}

impl Meaning {
    fn of(key: &str) -> Self {
        let is_kind = |end: &&str| key.strip_suffix(end).is_some_and(|it| OWNERS.contains(&it));
        let flag = key.strip_prefix("is").unwrap_or(key);
        let flag = ["flag", "controlled", "player"]
            .iter()
            .find_map(|end| flag.strip_suffix(end))
            .unwrap_or(flag);
        // A column named `agent` or `person` holds names.
        let holds_names = matches!(key, "agent" | "person" | "computer" | "cpu");
        match label_of(flag) {
            Some(label) if !holds_names => Self::Flag(label),
            _ if key == "isplayer" => Self::Flag(Label::Human),
            _ if KIND_COLUMNS.iter().any(is_kind) => Self::Kind,
            _ if LOOSE_COLUMNS.contains(&key) => Self::Loose,
            _ => Self::Unknown,
        }
    }

    fn read(self, cell: &str) -> Option<Label> {
        match self {
            Self::Kind | Self::Loose => label_of(cell),
            Self::Flag(label) => yes_or_no(cell).map(|yes| if yes { label } else { label.other() }),
            Self::Unknown => None,
        }
    }
}

/// Any mention of a bot counts, as in `bot_easy`; a human must be named as nothing else.
fn label_of(text: &str) -> Option<Label> {
    let mut words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    if words.any(|word| BOT_WORDS.contains(&word.as_str())) {
        return Some(Label::Bot);
    }
    HUMAN_WORDS.contains(&column_key(text).as_str()).then_some(Label::Human)
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "1" | "1.0" | "1,0" | "true" | "t" | "yes" | "y" => Some(true),
        "0" | "0.0" | "0,0" | "false" | "f" | "no" | "n" => Some(false),
        _ => None,
    }
}

fn is_player(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("player")
}

struct Column {
    index: usize,
    name: String,
    meaning: Meaning,
    /// Its cell in each trace, until it changes within one: then it describes samples, not traces.
    by_trace: Option<Vec<Vec<u8>>>,
    /// A 0 or 1 that it changed to within a trace, as when a bot takes over from a person.
    switched_to: Option<Vec<u8>>,
}

impl Column {
    fn values(&self) -> BTreeSet<String> {
        let cells = self.by_trace.iter().flatten().chain(&self.switched_to);
        cells.map(|cell| String::from_utf8_lossy(cell).into_owned()).collect()
    }

    /// Whether it seems to tell bots from people, in a way that cannot be read.
    fn is_unclear(&self) -> bool {
        let values = self.values();
        let unread = |cell: &String| !cell.is_empty() && self.meaning.read(cell).is_none();
        let differs = values.len() > 1;
        let keys = BTreeSet::from_iter(values.iter().map(|cell| column_key(cell)));
        let is_suspect = keys.iter().eq(["b", "h"])
            || differs && keys.len() <= 3 && SUSPECT_WORDS.iter().any(|&word| keys.contains(word));
        match self.meaning {
            Meaning::Loose | Meaning::Unknown if is_suspect => true,
            Meaning::Flag(_) => values.iter().any(unread),
            Meaning::Kind => {
                differs && values.iter().any(unread) && !values.iter().any(|cell| is_player(cell))
            }
            Meaning::Loose => differs && values.iter().all(|cell| yes_or_no(cell).is_some()),
            Meaning::Unknown => {
                let key = column_key(&self.name);
                let hints = values.len() <= 3
                    && ["bot", "human", "npc"].iter().any(|word| key.contains(word));
                differs && (hints || values.iter().any(|cell| label_of(cell).is_some()))
            }
        }
    }
}

/// The columns of a table that have no other use.
pub(super) struct Kinds(Vec<Column>);

impl Kinds {
    pub fn new(header: &Header, used: &[usize]) -> Self {
        let column = |index: usize| Column {
            index,
            name: printable(&header.names()[index]),
            meaning: Meaning::of(&header.keys()[index]),
            by_trace: Some(Vec::new()),
            switched_to: None,
        };
        Self((0..header.names().len()).filter(|index| !used.contains(index)).map(column).collect())
    }

    /// The columns that [`label`](Self::label) reads.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|one| one.meaning != Meaning::Unknown).map(|one| one.index)
    }

    pub fn label(&self, row: Row) -> Result<Option<Label>, TextError> {
        let cells = || {
            self.0.iter().map(|column| (column, String::from_utf8_lossy(row.bytes(column.index))))
        };
        let mut said =
            cells().filter_map(|(column, cell)| Some((column, column.meaning.read(&cell)?)));
        let Some((first, label)) = said.next() else {
            let mut named = cells().filter(|(column, _)| column.meaning == Meaning::Kind);
            return Ok(named.any(|(_, cell)| is_player(&cell)).then_some(Label::Human));
        };
        match said.find(|other| other.1 != label) {
            Some((other, _)) => Err(row.error(format_args!(
                "the columns {} and {} disagree on whether this is a bot; rename the one that \
                 says something else",
                first.name, other.name
            ))),
            None => Ok(Some(label)),
        }
    }

    /// Notes the cells of a row of this trace. Traces count from 0 in the order of first sight.
    pub fn see(&mut self, trace: usize, row: Row) {
        for column in &mut self.0 {
            let (Some(cells), cell) = (&mut column.by_trace, row.bytes(column.index)) else {
                continue;
            };
            match cells.get(trace) {
                None => cells.push(cell.into()),
                Some(first) if cell.is_empty() || first == cell => {}
                Some(_) if column.meaning == Meaning::Kind && matches!(cell, b"0" | b"1") => {
                    column.switched_to = Some(cell.into());
                }
                Some(_) => column.by_trace = None,
            }
        }
    }

    /// Why the traces that are not labelled as bots cannot simply be taken for humans.
    pub fn doubt(&self) -> Option<String> {
        let names_humans = |column: &Column| {
            column.values().iter().any(|cell| column.meaning.read(cell) == Some(Label::Human))
        };
        let column = self.0.iter().find(|column| column.is_unclear());
        let column = column.filter(|_| !self.0.iter().any(names_humans))?;
        let values: Vec<_> =
            column.values().iter().take(4).map(|cell| format!("{cell:?}")).collect();
        Some(format!(
            "the column {} holds {}, which does not say who is human; give each trace a kind of \
             human or bot, or an is_bot of 1 or 0",
            column.name,
            values.join(", ")
        ))
    }
}
