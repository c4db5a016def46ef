//! Reads the samples of any format that is a table.

use std::cell::Cell;

use tacit_files::{Lines, Row, Table, TextError, excerpt};

use super::layout::Layout;
use super::reader::Facts;
use super::units::{Axes, RawSample};
use super::{
    Format, Options, TimeUnit, Units, clock_time, judge, numbered, own, plain, tobii, vendors,
};

pub(super) struct Rows {
    table: Table,
    layout: Layout,
    /// `None` if the times are written as on a clock.
    time_digits: Option<i32>,
    lost_value: Option<f64>,
    /// Whether the usual marks of a loss are taken as such, and whether the user knows it.
    takes_marks: bool,
    has_noted_mark: bool,
    /// The cells of the last sample that name its recording.
    name: Option<Vec<Vec<u8>>>,
}

impl Rows {
    /// Finds the header, and tells the format from it.
    pub(super) fn find(mut lines: Lines, options: &Options) -> Result<(Self, Facts), TextError> {
        let own_geometry = own::read_first_line(&mut lines)?;
        let as_plain = options.x_column.is_some() || options.y_column.is_some();
        let mut least_missing = vec!["time", "x", "y"];
        let mut numbered_width = None;
        let found = Table::find(lines, "a time, an x and a y column", |header| {
            if header.is_numbered() {
                numbered_width = Some(header.names().len());
                return numbered::recognise(header, options);
            } else if numbered_width.is_some() && as_plain {
                // A row of numbers must not pass for the names of columns given by number.
                return None;
            }
            let export = || tobii::recognise(header).or_else(|| vendors::recognise(header));
            let export = (!as_plain).then(export).flatten();
            let layout = export.or_else(|| plain::recognise(header, options));
            let missing = plain::missing(header, options);
            if missing.len() < least_missing.len() {
                least_missing = missing;
            }
            layout
        });
        let (mut table, layout) = found.map_err(|error| match numbered_width {
            Some(width) => TextError::new(&error.path, Some(1), numbered::problem(width)),
            None => with_remedy(error, &least_missing, options),
        })?;
        let mut facts = Facts::new(layout.format);
        if table.header().is_numbered() {
            numbered::check_guess(&mut table, &layout, options, &mut facts)?;
        }
        facts.stated.size_px = tobii::resolution_in(table.title());
        if let Some(stated) = own_geometry {
            (facts.format, facts.stated) = (Format::Tacit, stated);
        }
        Self::new(table, layout, facts, options)
    }

    pub(super) fn new(
        mut table: Table,
        mut layout: Layout,
        mut facts: Facts,
        options: &Options,
    ) -> Result<(Self, Facts), TextError> {
        let absent = |name: &str| {
            let (name, columns) = (excerpt(name.as_bytes()), table.header().summary());
            table.header_error(format_args!("there is no column {name}; the columns are {columns}"))
        };
        if let Some(name) = &options.time_column {
            let found =
                plain::named(table.header(), name, TimeUnit::named).ok_or_else(|| absent(name))?;
            if found.0 != layout.time {
                (layout.time, layout.time_unit) = found;
            }
        }
        if let Some(name) = &options.recording_column {
            layout.names = vec![table.header().find(&[name]).ok_or_else(|| absent(name))?];
        }
        refuse_repeats(&table, &layout)?;
        if layout.format == Format::Gazepoint {
            // Its USER column is free text, written without quotes.
            table.allow_extra_cells();
        }
        facts.notes.extend(layout.note.map(String::from));
        facts.usual = layout.usual_geometry;
        facts.name = (!layout.names.is_empty()).then(String::new);

        let in_units_row = table.unit(layout.time).and_then(TimeUnit::named);
        let time_unit = match options.time_unit.or(layout.time_unit).or(in_units_row) {
            _ if judge::has_clock_times(table.preview()?, &layout) => None,
            Some(unit) => Some(unit),
            None => Some(judge::time_unit(table.preview()?, &layout, &mut facts)),
        };
        judge::validity(&mut table, &mut layout)?;
        let in_units_row = table.unit(layout.eyes.first().x).and_then(Units::named);
        let chosen =
            options.units.filter(|&units| layout.axes.is_none_or(|axes| axes.units != units));
        facts.axes = match chosen.map(Axes::of).or(layout.axes).or(in_units_row.map(Axes::of)) {
            Some(axes) => axes,
            None => Axes::of(judge::units(table.preview()?, &layout, &mut facts)),
        };
        let (time_digits, lost_value) = (time_unit.map(TimeUnit::digits), options.lost_value);
        let takes_marks = facts.format == Format::Table && lost_value.is_none();
        let (has_noted_mark, name) = (false, None);
        Ok((
            Self { table, layout, time_digits, lost_value, takes_marks, has_noted_mark, name },
            facts,
        ))
    }

    #[inline]
    pub(super) fn next(&mut self, facts: &mut Facts) -> Result<Option<RawSample>, TextError> {
        let layout = &self.layout;
        while let Some(row) = self.table.next_row()? {
            if row.is_unfinished() && row.is_short() {
                facts.note_cut_line(row.line());
                break;
            } else if !layout.samples.includes(row) {
                continue;
            }
            let no_time = || {
                row.cell_error(layout.time, "every sample needs a time; correct or remove the row")
            };
            let time_us = match self.time_digits {
                Some(digits) => row.scaled(layout.time, digits)?.ok_or_else(no_time)?,
                None => clock_time::read(row, layout.time)?,
            };
            let mark = Cell::new(None);
            let place = layout.eyes.read(row, |[x, y]| {
                let is_mark = x == y && self.takes_marks && judge::marks_loss(x, facts.axes.units);
                if is_mark {
                    mark.set(Some(x));
                }
                is_mark || (x == y && Some(x) == self.lost_value)
            })?;
            if let Some(mark) = mark.get().filter(|_| !self.has_noted_mark) {
                self.has_noted_mark = true;
                facts.notes.push(format!(
                    "positions such as {mark}, {mark} (line {}) were taken as lost eyes; if they \
                     are not, give the file's own mark with --lost-value",
                    row.line()
                ));
            }
            let cells = || layout.names.iter().map(|&column| row.bytes(column));
            if self.name.as_ref().is_none_or(|name| !cells().eq(name.iter().map(Vec::as_slice))) {
                self.name = Some(cells().map(Vec::from).collect());
                begin_recording(row, layout, facts)?;
            }
            return Ok(Some(RawSample { time_us, place }));
        }
        Ok(None)
    }
}

fn begin_recording(row: Row, layout: &Layout, facts: &mut Facts) -> Result<(), TextError> {
    if let Some(name) = &mut facts.name {
        let cells = layout.names.iter().map(|&column| row.text(column));
        let cells = cells.filter(|cell| !matches!(cell, Ok("")));
        *name = cells.collect::<Result<Vec<_>, _>>()?.join(" / ");
    }
    if let Some(size_px) = layout.resolution.and_then(|resolution| resolution.read(row)) {
        facts.stated.size_px = Some(size_px);
    }
    facts.changed = true;
    Ok(())
}

fn with_remedy(mut error: TextError, missing: &[&str], options: &Options) -> TextError {
    if !error.problem.starts_with("the columns are") {
        return error;
    }
    let describe = |&role: &&str| {
        let named = match role {
            "time" => &options.time_column,
            "x" => &options.x_column,
            _ => &options.y_column,
        };
        match named {
            Some(name) => format!("there is no column {}", excerpt(name.as_bytes())),
            None => format!("the {role} column is missing: name it with --{role}-column"),
        }
    };
    for remedy in missing.iter().map(describe) {
        error.problem += &format!("; {remedy}");
    }
    if missing.len() > 1 {
        error.problem += ". It is no known export either (Tobii, EyeLink ASC, Gazepoint, Pupil, BIDS): \
                          export raw gaze samples, not a report or a list of fixations";
    }
    error
}

fn refuse_repeats(table: &Table, layout: &Layout) -> Result<(), TextError> {
    let (header, eye) = (table.header(), layout.eyes.first());
    match [layout.time, eye.x].into_iter().chain(eye.y).find(|&column| header.is_repeated(column)) {
        Some(column) => {
            let name = excerpt(header.names()[column].as_bytes());
            Err(table.header_error(format_args!("two columns are named {name}; rename one")))
        }
        None => Ok(()),
    }
}
