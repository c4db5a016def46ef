//! Named areas of the screen from a table, and the dwell of a recording on them.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use tacit_core::gaze::{Dwell, Event, Rect, Region, Screen};
use tacit_files::{Header, Row, Table, TextError};

use super::Error;

const MOST_AREAS: usize = 10_000;
const MOST_ROWS: usize = 5_000_000;
const LONGEST_NAME: usize = 1_000;

/// Named areas of the screen that may move, from a table of `name`, `x`, `y`, `width` and `height`
/// in pixels. With a `from_ms` column, each row places its area from that time on, and a width of
/// 0 hides it.
#[derive(Clone, Debug)]
pub struct Areas {
    names: Vec<String>,
    /// In order of time.
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    from_us: i64,
    area: usize,
    /// Left, top, width and height.
    pixels: [f64; 4],
}

struct Columns {
    name: usize,
    pixels: [usize; 4],
    from: Option<usize>,
}

impl Columns {
    fn find(header: &Header) -> Option<Self> {
        let x = header.find(&["x", "x_px", "left"])?;
        let y = header.find(&["y", "y_px", "top"])?;
        let width = header.find(&["width", "width_px", "w"])?;
        let height = header.find(&["height", "height_px", "h"])?;
        let name = header.find(&["name", "region", "aoi"])?;
        Some(Self {
            name,
            pixels: [x, y, width, height],
            from: header.find(&["from_ms", "t_ms", "start_ms"]),
        })
    }

    fn read(&self, row: Row, area: usize) -> Result<Move, TextError> {
        let mut pixels = [0.0; 4];
        for (index, &column) in self.pixels.iter().enumerate() {
            pixels[index] = row.required_number(column)?;
            if index >= 2 && pixels[index] < 0.0 {
                return Err(row.cell_error(column, "a size cannot be negative; 0 hides the area"));
            }
        }
        let from_us = self.from.map_or(Ok(None), |column| row.scaled(column, 3))?;
        Ok(Move { from_us: from_us.unwrap_or(i64::MIN), area, pixels })
    }
}

impl Areas {
    /// Reads the table: at most 10,000 areas and five million rows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_table(path.as_ref()).map_err(Error)
    }

    fn read_table(path: &Path) -> Result<Self, TextError> {
        let (mut table, columns) =
            Table::open(path, "name, x, y, width and height", Columns::find)?;
        let mut areas = Self { names: Vec::new(), moves: Vec::new() };
        let mut known = HashMap::new();
        while let Some(row) = table.next_row()? {
            let name = row.text(columns.name)?;
            let area = *known.entry(name.to_string()).or_insert(areas.names.len());
            if name.is_empty() || name.len() > LONGEST_NAME {
                return Err(
                    row.cell_error(columns.name, "give the area a name of 1 to 1,000 bytes")
                );
            } else if area == MOST_AREAS || areas.moves.len() == MOST_ROWS {
                return Err(row.error(format_args!(
                    "the limits are {MOST_AREAS} areas and {MOST_ROWS} rows"
                )));
            } else if area == areas.names.len() {
                areas.names.push(name.into());
            } else if columns.from.is_none() {
                let problem = "the name is taken; choose another, or add from_ms to move the area";
                return Err(row.cell_error(columns.name, problem));
            }
            areas.moves.push(columns.read(row, area)?);
        }
        if areas.names.is_empty() {
            return Err(
                table.header_error("there are no areas below the header; add a row for each")
            );
        }
        areas.moves.sort_by_key(|placed| placed.from_us);
        Ok(areas)
    }

    /// Starts counting one recording's dwell. See [`Dwell::new`] for the tolerance.
    pub fn tally(&self, screen: Screen, tolerance_mdeg: u32) -> Tally<'_> {
        Tally {
            areas: self,
            screen,
            dwell: Dwell::new(screen, tolerance_mdeg),
            regions: (0..self.names.len() as u32)
                .map(|name| Region::new(name, Rect::EMPTY))
                .collect(),
            moves_made: 0,
            transitions: BTreeMap::new(),
        }
    }
}

/// The dwell of one recording on some [`Areas`].
#[derive(Clone, Debug)]
pub struct Tally<'a> {
    areas: &'a Areas,
    screen: Screen,
    dwell: Dwell,
    regions: Vec<Region>,
    moves_made: usize,
    transitions: BTreeMap<(usize, usize), u64>,
}

impl Tally<'_> {
    /// Counts the next event, with each area where it was at that time.
    pub fn add(&mut self, event: Event) {
        let due =
            self.areas.moves.partition_point(|placed| placed.from_us <= event.fixation().end_us);
        if due < self.moves_made {
            // The clock has been set back, as for a new trial.
            self.regions.iter_mut().for_each(|region| region.move_to(Rect::EMPTY));
            self.moves_made = 0;
        }
        for placed in &self.areas.moves[self.moves_made..due] {
            let [x, y, width, height] = placed.pixels;
            let corners =
                self.screen.point_at(x, y).zip(self.screen.point_at(x + width, y + height));
            self.regions[placed.area]
                .move_to(corners.map_or(Rect::EMPTY, |(min, max)| Rect::new(min, max)));
        }
        self.moves_made = due;
        let look = self.dwell.update(event, &mut self.regions);
        if let Some(pair) = look.and_then(|look| Some((look.from? as usize, look.index))) {
            *self.transitions.entry(pair).or_default() += 1;
        }
    }

    /// Each area's name and dwell, in the order of the table.
    pub fn regions(&self) -> impl Iterator<Item = (&str, &Region)> {
        self.areas.names.iter().map(String::as_str).zip(&self.regions)
    }

    /// How often the eyes went from one area to another, for each pair that they did.
    pub fn transitions(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        let name = |area: usize| self.areas.names[area].as_str();
        self.transitions.iter().map(move |(&(from, to), &count)| (name(from), name(to), count))
    }
}
