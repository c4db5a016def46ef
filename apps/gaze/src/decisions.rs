//! Reads a table of looks at options, and says what each trial's looks foretell.

use std::collections::HashMap;

use tacit_core::gaze::{Intent, Interest, Moment};
use tacit_files::{Header, Lines, Row, Table, TextError};

pub const MAX_OPTIONS: usize = 1_000;
/// Looks may overlap by this much, since their times may have been rounded.
const ROUNDING_MS: i64 = 1;

/// One person's looks before one choice.
pub struct Decision {
    pub person: String,
    pub trial: String,
    options: usize,
    looks: Vec<Look>,
}

#[derive(Clone, Copy)]
struct Look {
    option: usize,
    start_ms: i64,
    end_ms: i64,
    line: u64,
}

impl Decision {
    /// The chance of each option at the end of the last look. They sum to 1.
    pub fn chances(&self, moment: Moment) -> Vec<f64> {
        let (mut intent, mut options) = (Intent::new(), vec![Interest::NONE; self.options]);
        let between = |from: i64, to: i64| to.saturating_sub(from).clamp(0, u32::MAX.into()) as u32;
        let mut now = i64::MIN;
        for look in &self.looks {
            intent.away(&mut options, between(now, look.start_ms));
            intent.look(&mut options, look.option, between(look.start_ms, look.end_ms));
            now = look.end_ms;
        }
        let chances = intent.chances(&options, moment).map(f64::from);
        let sum: f64 = chances.clone().sum();
        chances.map(|chance| chance / sum).collect()
    }
}

struct Columns {
    person: Option<usize>,
    trial: usize,
    options: usize,
    option: usize,
    start_ms: usize,
    end_ms: usize,
}

impl Columns {
    fn find(header: &Header) -> Option<Self> {
        Some(Self {
            person: header.find(&["person", "participant", "subject"]),
            trial: header.find(&["trial"])?,
            options: header.find(&["options"])?,
            option: header.find(&["option"])?,
            start_ms: header.find(&["start_ms"])?,
            end_ms: header.find(&["end_ms"])?,
        })
    }

    fn look(&self, row: Row, options: usize) -> Result<Look, TextError> {
        let time = |column| {
            row.scaled(column, 0)?.ok_or_else(|| row.cell_error(column, "a time is needed here"))
        };
        let (start_ms, end_ms) = (time(self.start_ms)?, time(self.end_ms)?);
        if end_ms < start_ms {
            return Err(row.cell_error(self.end_ms, "the look ends before it starts"));
        }
        let option = whole(row, self.option, 0, options - 1)?;
        Ok(Look { option, start_ms, end_ms, line: row.line() })
    }
}

fn whole(row: Row, column: usize, min: usize, max: usize) -> Result<usize, TextError> {
    let number = row.required_number(column)?;
    if number.fract() == 0.0 && (min as f64..=max as f64).contains(&number) {
        return Ok(number as usize);
    }
    Err(row.cell_error(column, format_args!("it must be a whole number from {min} to {max}")))
}

fn name(row: Row<'_>, column: usize) -> Result<String, TextError> {
    match row.text(column)? {
        "" => Err(row.cell_error(column, "every row must have a name here")),
        name if ["total", "totals", "sum"].iter().any(|it| name.eq_ignore_ascii_case(it)) => {
            Err(row.cell_error(column, "a row of totals is no look; delete it"))
        }
        name => Ok(name.into()),
    }
}

/// Every decision, in the order in which they first appear. The rows may be in any order.
pub fn read(lines: Lines) -> Result<Vec<Decision>, TextError> {
    let wanted = "the columns trial, options, option, start_ms and end_ms";
    let (mut table, columns) = Table::find(lines, wanted, Columns::find)?;
    let (mut decisions, mut places) = (Vec::new(), HashMap::new());
    let mut spellings = HashMap::new();
    while let Some(row) = table.next_row()? {
        let person = columns.person.map(|column| name(row, column)).transpose()?;
        if let Some((column, person)) = columns.person.zip(person.as_ref()) {
            let plain = person.trim_end_matches('.').to_lowercase();
            if spellings.entry(plain).or_insert_with(|| person.clone()) != person {
                let problem = "an earlier row has nearly this name; spell each person one way";
                return Err(row.cell_error(column, problem));
            }
        }
        let key = (person.unwrap_or_default(), name(row, columns.trial)?);
        let options = whole(row, columns.options, 1, MAX_OPTIONS)?;
        let place = *places.entry(key).or_insert_with_key(|(person, trial)| {
            let (person, trial) = (person.clone(), trial.clone());
            decisions.push(Decision { person, trial, options, looks: Vec::new() });
            decisions.len() - 1
        });
        let decision = &mut decisions[place];
        if decision.options != options {
            let problem = format_args!("an earlier row of this trial has {}", decision.options);
            return Err(row.cell_error(columns.options, problem));
        }
        decision.looks.push(columns.look(row, options)?);
    }
    if decisions.is_empty() {
        return Err(table.header_error("no looks follow the header"));
    }
    for Decision { looks, .. } in &mut decisions {
        looks.sort_by_key(|look| (look.start_ms, look.end_ms));
        let overlap = |[a, b]: &&[Look; 2]| a.end_ms.saturating_sub(b.start_ms) > ROUNDING_MS;
        if let Some([first, second]) = looks.array_windows().find(overlap) {
            let problem = format_args!(
                "this look overlaps the one on line {}; give each trial of a person its own name",
                first.line
            );
            return Err(TextError::new(table.path(), Some(second.line), problem));
        }
    }
    Ok(decisions)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "person,trial,options,option,start_ms,end_ms\n";

    fn chances(text: String) -> Result<Vec<(String, Vec<f64>)>, TextError> {
        let decisions = read(Lines::from_reader("looks.csv", std::io::Cursor::new(text))?)?;
        Ok(decisions.into_iter().map(|it| (it.trial.clone(), it.chances(Moment::Live))).collect())
    }

    #[test]
    fn a_table_that_was_sorted_and_saved_by_a_spreadsheet_gives_the_same_chances() {
        let clean = chances(format!("{HEADER}a,1,3,0,0,400\na,1,3,2,450,700\na,2,2,1,0,300\n"));
        let saved = "Looks\r\n\r\nPerson;Trial;Options;Option;Start (ms);End (ms)\r\n\
                     a;1;3;2;450,0;700,2\r\na;2;2;1;0;300\r\n;;;;;\r\na;1;3;0;0;400\r\n";
        let clean = clean.unwrap();
        assert!(clean[0].1[2] > clean[0].1[0] && clean[0].1[0] > clean[0].1[1]);
        assert_eq!(chances(saved.into()).unwrap(), clean);
    }

    #[test]
    fn a_faulty_row_is_named() {
        for (rows, words) in [
            ("a,1,2,2,0,9\n", "from 0 to 1"),
            ("a,1,0,0,0,9\n", "from 1 to 1000"),
            ("a,1,2,0.5,0,9\n", "whole number"),
            ("a,1,2,0,9,0\n", "ends before it starts"),
            ("a,1,2,0,NaN,9\n", "a time is needed"),
            ("a,,2,0,0,9\n", "must have a name"),
            ("a,1,2,0,0,9\na,1,3,0,9,20\n", "an earlier row of this trial has 2"),
            ("a,1,2,0,0,90\na,1,2,1,50,200\n", "overlaps the one on line 2"),
            ("a,1,2,0,0,9\nA,1,2,1,9,20\n", "nearly this name"),
            ("a,1,2,0,0,9\nTotal,1,2,0,0,9\n", "a row of totals"),
            ("", "no looks"),
        ] {
            let message = chances(format!("{HEADER}{rows}")).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
