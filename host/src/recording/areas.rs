//! Named areas of the screen, read from a table.

use std::collections::HashMap;
use std::path::Path;

use tacit_files::{Header, Row, Table, TextError};

use super::table::find_with_unit;
use super::{Error, Labels, Units};

const MAX_AREAS: usize = 10_000;
const MAX_ROWS: usize = 5_000_000;
const MAX_NAME_BYTES: usize = 1_000;

/// Named areas of the screen that may move, from a table of `name`, `x`, `y`, `width` and `height`
/// in pixels. With a `from_ms` column, each row places its area from that time on, and a width of
/// 0 hides it. With a `stimulus` or `trial` column, an area belongs to that one alone, or to all
/// if its cell is empty.
#[derive(Clone, Debug)]
pub struct Areas {
    /// By the stimulus or trial. Those for all have the empty name.
    pub(super) groups: HashMap<String, Group>,
    pub(super) are_fractions: bool,
    are_by_stimulus: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub(super) names: Vec<String>,
    /// In order of time.
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) from_us: i64,
    pub(super) area: usize,
    /// Left, top, width and height.
    pub(super) place: [f64; 4],
    line: u64,
}

struct Columns {
    name: usize,
    place: [usize; 4],
    units: Option<Units>,
    from: Option<usize>,
    stimulus: Option<usize>,
    trial: Option<usize>,
}

impl Columns {
    fn find(header: &Header) -> Option<Self> {
        let units = |name: &str| Units::named(name).filter(|&it| is_for_areas(it));
        let find = |stems: &[&str]| find_with_unit(header, stems, units);
        let (x, y) = (find(&["x", "left"])?, find(&["y", "top"])?);
        Some(Self {
            name: header.find(&["name", "region", "aoi"])?,
            place: [x.0, y.0, find(&["width", "w"])?.0, find(&["height", "h"])?.0],
            units: x.1,
            from: header.find(&["from_ms", "t_ms", "start_ms"]),
            stimulus: header.find(&["stimulus", "stimulus_name", "stim", "image", "media"]),
            trial: header.find(&["trial", "trial_id", "trial_index"]),
        })
    }

    fn read(&self, row: Row, area: usize) -> Result<Move, TextError> {
        let mut place = [0.0; 4];
        for (index, &column) in self.place.iter().enumerate() {
            place[index] = row.required_number(column)?;
            if index >= 2 && place[index] < 0.0 {
                return Err(row.cell_error(column, "a size cannot be negative; 0 hides the area"));
            }
        }
        let from_us = self.from.map_or(Ok(None), |column| row.scaled(column, 3))?;
        Ok(Move { from_us: from_us.unwrap_or(i64::MIN), area, place, line: row.line() })
    }
}

fn is_for_areas(units: Units) -> bool {
    matches!(units, Units::Pixels | Units::Fractions)
}

/// Finds a number such as `1,300` in a file where no other shows that its mark starts decimals.
#[derive(Default)]
struct Thousands {
    /// For a point and for a comma.
    is_decimal: [bool; 2],
    first_doubt: [Option<TextError>; 2],
}

impl Thousands {
    /// `max_digits` is the most that could stand before the mark if it groups thousands.
    fn note(&mut self, row: Row, column: usize, max_digits: usize) {
        let cell = row.bytes(column);
        let cell = cell.strip_prefix(b"-").unwrap_or(cell);
        let Some(at) = cell.iter().rposition(|byte| matches!(byte, b'.' | b',')) else { return };
        let mark = usize::from(cell[at] == b',');
        if !(1..=max_digits).contains(&at) || cell.len() != at + 4 || cell[0] == b'0' {
            self.is_decimal[mark] = true;
        } else if self.first_doubt[mark].is_none() {
            let problem = "its mark could group thousands or start decimals; write it with no mark, \
                           or with other than three decimals";
            self.first_doubt[mark] = Some(row.cell_error(column, problem));
        }
    }

    fn check(self) -> Result<(), TextError> {
        let mut doubts = self.first_doubt.into_iter().zip(self.is_decimal);
        doubts.find_map(|(doubt, is_decimal)| doubt.filter(|_| !is_decimal)).map_or(Ok(()), Err)
    }
}

impl Areas {
    /// Reads the table: at most 10,000 areas for one stimulus, and five million rows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_in(path, None)
    }

    /// The same, in pixels or fractions of the screen whatever the columns' names say.
    pub fn read_in(path: impl AsRef<Path>, units: Option<Units>) -> Result<Self, Error> {
        Self::read_table(path.as_ref(), units).map_err(Error)
    }

    fn read_table(path: &Path, units: Option<Units>) -> Result<Self, TextError> {
        let (mut table, columns) =
            Table::open(path, "name, x, y, width and height", Columns::find)?;
        let units = units.or(columns.units);
        if !units.is_none_or(is_for_areas) {
            return Err(table.header_error("regions are in px or in fractions of the screen"));
        }
        let (mut groups, mut known) = (HashMap::<String, Group>::new(), HashMap::new());
        let (mut thousands, mut rows) = (Thousands::default(), 0);
        while let Some(row) = table.next_row()? {
            let name = row.text(columns.name)?.to_owned();
            let owner = match columns.stimulus.or(columns.trial) {
                Some(column) => row.text(column)?.to_owned(),
                None => String::new(),
            };
            let group = groups.entry(owner.clone()).or_default();
            let area = *known.entry((owner, name.clone())).or_insert(group.names.len());
            rows += 1;
            if name.is_empty() || name.len() > MAX_NAME_BYTES {
                return Err(
                    row.cell_error(columns.name, "give the area a name of 1 to 1,000 bytes")
                );
            } else if area == MAX_AREAS || rows > MAX_ROWS {
                return Err(
                    row.error(format!("the limits are {MAX_AREAS} areas and {MAX_ROWS} rows"))
                );
            } else if area == group.names.len() {
                group.names.push(name);
            } else if columns.from.is_none() {
                let problem = "the name is taken; choose another, add from_ms to move the area, or \
                               add a stimulus column";
                return Err(row.cell_error(columns.name, problem));
            }
            group.moves.push(columns.read(row, area)?);
            if units != Some(Units::Fractions) {
                columns.place.iter().for_each(|&column| thousands.note(row, column, 1));
            }
            columns.from.iter().for_each(|&column| thousands.note(row, column, 3));
        }
        if groups.is_empty() {
            return Err(
                table.header_error("there are no areas below the header; add a row for each")
            );
        }
        thousands.check()?;
        let are_fractions = units == Some(Units::Fractions);
        let misfits = groups.values().filter_map(|group| group.misfit(are_fractions));
        if let Some((line, problem)) = misfits.min() {
            return Err(TextError::new(path, Some(line), problem));
        }
        groups.values_mut().for_each(|group| group.moves.sort_by_key(|placed| placed.from_us));
        Ok(Self { groups, are_fractions, are_by_stimulus: columns.stimulus.is_some() })
    }

    /// Whether any area belongs to one stimulus or trial alone.
    pub fn are_divided(&self) -> bool {
        self.groups.keys().any(|owner| !owner.is_empty())
    }

    /// Whether those belong to stimuli, which [`Options`](super::Options) must then ask for.
    pub fn need_stimuli(&self) -> bool {
        self.are_by_stimulus && self.are_divided()
    }

    /// The stimulus or trial in the table that has areas for samples with these labels. A stimulus
    /// matches with or without its file's extension, and a trial may be named after its stimulus.
    pub fn owner_for(&self, labels: &Labels) -> Option<&str> {
        let stimulus = labels.stimulus.as_deref().filter(|_| self.are_by_stimulus);
        let names = [stimulus, labels.trial.as_deref()].into_iter().flatten();
        let mut names = names.flat_map(|name| [name, name.rsplit_once('.').map_or("", |it| it.0)]);
        names.find_map(|name| {
            Some(&**self.groups.get_key_value(name)?.0).filter(|it| !it.is_empty())
        })
    }
}

impl Group {
    /// The line of the first row that can be no area in this unit, and the remedy.
    fn misfit(&self, are_fractions: bool) -> Option<(u64, &'static str)> {
        if let [parts @ .., last] = &self.moves[..] {
            let is_sum = |side: usize| {
                (parts.iter().map(|it| it.place[side]).sum::<f64>() - last.place[side]).abs() < 1e-6
            };
            if parts.len() > 1 && last.place[2] > 0.0 && (0..4).all(is_sum) {
                return Some((last.line, "the row is the total of those above it; remove it"));
            }
        }
        let mut widest = vec![0f64; self.names.len()];
        for placed in &self.moves {
            widest[placed.area] = widest[placed.area].max(placed.place[2].min(placed.place[3]));
        }
        self.moves.iter().find_map(|placed| {
            let problem = match widest[placed.area] {
                ..=0.0 => return None,
                ..=1.0 if !are_fractions => {
                    "the region is at most a pixel across; if the numbers are fractions of the \
                     screen, give --region-units fraction"
                }
                2.0.. if are_fractions => {
                    "the region is twice the screen or more; if the numbers are pixels, give \
                     --region-units px"
                }
                _ => return None,
            };
            Some((placed.line, problem))
        })
    }
}
