//! Reads a table of areas, and refuses what can be no area.

use std::collections::HashMap;
use std::path::Path;

use tacit_files::{Row, Table, TextError, excerpt};

use super::columns::{Columns, Part, is_for_areas};
use super::shape::{Shape, check_polygon};
use super::thousands::Thousands;
use super::{Areas, Group, Move, stem};
use crate::recording::Units;

const MAX_AREAS: usize = 10_000;
/// A polygon counts once for each corner.
const MAX_ROWS: usize = 5_000_000;
const MAX_CORNERS: usize = 1_000;
const MAX_NAME_BYTES: usize = 1_000;

pub fn read(path: &Path, units: Option<Units>) -> Result<Areas, TextError> {
    let wanted = "name, x, y, width and height, or a name and the points of a polygon";
    let (mut table, columns) = Table::open(path, wanted, Columns::find)?;
    let units = units.or(columns.units);
    if !units.is_none_or(is_for_areas) {
        return Err(table.header_error("regions are in px or in fractions of the screen"));
    }
    let areas = Areas {
        path: path.into(),
        groups: HashMap::new(),
        owners_by_stem: HashMap::new(),
        screen_px: None,
        are_fractions: units == Some(Units::Fractions),
        are_by_stimulus: columns.is_by_stimulus,
        are_timed_by_trial: columns.is_timed_by_trial,
    };
    let mut reader = Reader {
        columns,
        areas,
        known: HashMap::new(),
        open_polygon: None,
        first_cells: HashMap::new(),
        endings: HashMap::new(),
        rows: 0,
    };
    let mut thousands = Thousands::default();
    while let Some(row) = table.next_row()? {
        reader.add(row)?;
        if !reader.areas.are_fractions {
            reader.columns.lengths().for_each(|column| thousands.note(row, column, 1));
        }
        reader
            .columns
            .from
            .iter()
            .chain(&reader.columns.to)
            .for_each(|&column| thousands.note(row, column, 3));
    }
    let mut areas = reader.areas;
    if areas.groups.is_empty() {
        return Err(table.header_error("there are no areas below the header; add a row for each"));
    }
    thousands.check()?;
    let faults = areas
        .groups
        .values_mut()
        .filter_map(|group| group.degenerate().or_else(|| group.misfit(areas.are_fractions)));
    if let Some((line, problem)) = faults.min() {
        return Err(TextError::new(path, Some(line), problem));
    }
    let twins = reader.known.iter().filter(|((owner, name), _)| {
        !owner.is_empty() && reader.known.contains_key(&(String::new(), name.clone()))
    });
    if let Some((owner, name)) = twins.map(|(key, _)| key).min() {
        let [owner, name] = [owner, name].map(|it| excerpt(it.as_bytes()));
        let problem = format!("{name} is a region of {owner} and of all; rename one");
        return Err(TextError::new(path, None, problem));
    }
    for (owner, group) in &mut areas.groups {
        // Endings go first, so that one row may start as another ends.
        group.moves.splice(..0, reader.endings.remove(owner).unwrap_or_default());
        group.moves.sort_by_key(|placed| placed.from_us);
        if !owner.is_empty() {
            let named = areas.owners_by_stem.entry(stem(owner));
            named.and_modify(|it| *it = None).or_insert(Some(owner.clone()));
        }
    }
    Ok(areas)
}

struct Reader {
    columns: Columns,
    areas: Areas,
    /// The number of each owner's area.
    known: HashMap<(String, String), usize>,
    /// The owner, area and time of the row before, if that was a corner.
    open_polygon: Option<(String, usize, i64)>,
    /// What each owner's first row has in the columns that must not divide its regions further.
    first_cells: HashMap<(String, usize), Vec<u8>>,
    endings: HashMap<String, Vec<Move>>,
    rows: usize,
}

impl Reader {
    fn add(&mut self, row: Row) -> Result<(), TextError> {
        let columns = &self.columns;
        let name = row.text(columns.name)?.to_owned();
        if name.is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(row.cell_error(columns.name, "give the area a name of 1 to 1,000 bytes"));
        }
        if let Some(screen_px) = columns.screen_px(row)?
            && *self.areas.screen_px.get_or_insert(screen_px) != screen_px
        {
            return Err(row.error("screen_px differs from that above; use a table for each screen"));
        }
        let owner = columns.owner.map_or(Ok(""), |column| row.text(column))?.to_owned();
        let group = self.areas.groups.entry(owner.clone()).or_default();
        let area = *self.known.entry((owner.clone(), name.clone())).or_insert(group.names.len());
        let from_us = columns.from.map_or(Ok(None), |column| row.scaled(column, 3))?;
        let (from_us, part) =
            (from_us.unwrap_or(i64::MIN), columns.part(row, self.areas.are_fractions)?);

        for &column in &columns.other_owners {
            let first = self.first_cells.entry((owner.clone(), column));
            if first.or_insert_with(|| row.bytes(column).into()) != row.bytes(column) {
                let problem = "regions can be for each stimulus or for each trial, but not for both, \
                               nor for each person; use a table for each, or rename the column";
                return Err(row.cell_error(column, problem));
            }
        }
        if let Some(column) = columns.to
            && let Some(to_us) = row.scaled(column, 3)?
        {
            if to_us < from_us {
                return Err(row.cell_error(column, "the region ends before it starts; correct it"));
            }
            let (shape, line) = (Shape::Rectangle([0.0; 4]), row.line());
            // One that lasts no time must still end after it starts.
            let from_us = to_us.max(from_us.saturating_add(1));
            self.endings.entry(owner.clone()).or_default().push(Move {
                from_us,
                area,
                shape,
                line,
            });
        }
        let polygon = matches!(part, Part::Corner(_)).then_some((owner, area, from_us));
        let goes_on = polygon.is_some() && polygon == self.open_polygon;
        self.open_polygon = polygon;
        if area == group.names.len() {
            group.names.push(name);
        } else if columns.from.is_none() && !goes_on {
            let problem = "the name is taken; choose another, add from_ms to move the area, or add \
                           a stimulus column";
            return Err(row.cell_error(columns.name, problem));
        }
        let shape = match part {
            Part::Whole(shape) => shape,
            Part::Corner(corner) => Shape::Polygon(vec![corner]),
        };
        self.rows += if let Shape::Polygon(corners) = &shape { corners.len() } else { 1 };
        match (group.moves.last_mut(), shape) {
            (Some(Move { shape: Shape::Polygon(corners), .. }), Shape::Polygon(more))
                if goes_on =>
            {
                corners.extend(more);
            }
            (_, shape) => group.moves.push(Move { from_us, area, shape, line: row.line() }),
        }
        let is_intricate =
            |it: &Move| matches!(&it.shape, Shape::Polygon(all) if all.len() > MAX_CORNERS);
        if area == MAX_AREAS || self.rows > MAX_ROWS || group.moves.last().is_some_and(is_intricate)
        {
            return Err(row.error(format!(
                "the limits are {MAX_AREAS} areas, {MAX_ROWS} rows and corners, and {MAX_CORNERS} \
                 corners in a polygon"
            )));
        }
        Ok(())
    }
}

impl Group {
    /// The line of the first polygon that encloses no one area, and why.
    fn degenerate(&mut self) -> Option<(u64, String)> {
        self.moves.iter_mut().find_map(|placed| {
            let Shape::Polygon(corners) = &mut placed.shape else { return None };
            let problem = check_polygon(corners).err()?;
            let name = excerpt(self.names[placed.area].as_bytes());
            Some((placed.line, format!("the polygon {name} {problem}")))
        })
    }

    /// The line of the first row that can be no area in this unit, and the remedy.
    fn misfit(&self, are_fractions: bool) -> Option<(u64, String)> {
        if let [parts @ .., last] = &self.moves[..] {
            let total = last.shape.bounds();
            let is_sum = |side: usize| {
                (parts.iter().map(|it| it.shape.bounds()[side]).sum::<f64>() - total[side]).abs()
                    < 1e-6
            };
            if parts.len() > 1 && total[2] > 0.0 && (0..4).all(is_sum) {
                return Some((
                    last.line,
                    "the row is the total of those above it; remove it".into(),
                ));
            }
        }
        let mut widest = vec![0f64; self.names.len()];
        for placed in &self.moves {
            let [.., width, height] = placed.shape.bounds();
            widest[placed.area] = widest[placed.area].max(width.min(height));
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
            Some((placed.line, problem.into()))
        })
    }
}
