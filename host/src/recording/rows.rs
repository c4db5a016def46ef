//! Reads the samples of any format that is a table.

use tacit_files::{Header, Lines, Row, Table, TextError, excerpt};

use super::layout::Layout;
use super::reader::Facts;
use super::units::{Axes, RawSample};
use super::{Format, Options, TimeUnit, Units, own, plain, tobii, vendors};

/// The samples that are looked at to judge a unit.
const JUDGED: usize = 2_000;

pub(super) struct Rows {
    table: Table,
    layout: Layout,
    time_digits: i32,
    lost_value: Option<f64>,
    /// The cells of the last sample that name its recording.
    name: Option<Vec<Vec<u8>>>,
}

impl Rows {
    /// Finds the header, and tells the format from it.
    pub(super) fn find(mut lines: Lines, options: &Options) -> Result<(Self, Facts), TextError> {
        let own_geometry = own::read_first_line(&mut lines)?;
        let as_plain = options.x_column.is_some() || options.y_column.is_some();
        let mut least_missing = vec!["time", "x", "y"];
        let found = Table::find(lines, "a time, an x and a y column", |header| {
            let export = || tobii::recognise(header).or_else(|| vendors::recognise(header));
            let export = (!as_plain).then(export).flatten();
            let layout = export.or_else(|| plain::recognise(header, options));
            let missing = plain::missing(header, options);
            if missing.len() < least_missing.len() {
                least_missing = missing;
            }
            layout
        });
        let (table, layout) = found.map_err(|error| with_remedy(error, &least_missing, options))?;
        let mut facts = Facts::new(layout.format);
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
        refuse_repeats(&table, table.header(), &layout)?;
        if layout.format == Format::Gazepoint {
            // Its USER column is free text, written without quotes.
            table.allow_extra_cells();
        }
        facts.notes.extend(layout.note.map(String::from));
        facts.usual = layout.usual_geometry;
        facts.name = (!layout.names.is_empty()).then(String::new);

        let in_units_row = table.unit(layout.time).and_then(TimeUnit::named);
        let time_unit = match options.time_unit.or(layout.time_unit).or(in_units_row) {
            Some(unit) => unit,
            None => judge_time_unit(table.preview()?, &layout, &mut facts),
        };
        let in_units_row = table.unit(layout.eyes.first().x).and_then(Units::named);
        let chosen =
            options.units.filter(|&units| layout.axes.is_none_or(|axes| axes.units != units));
        facts.axes = match chosen.map(Axes::of).or(layout.axes).or(in_units_row.map(Axes::of)) {
            Some(axes) => axes,
            None => Axes::of(judge_units(table.preview()?, &layout, &mut facts)),
        };
        let (time_digits, lost_value) = (time_unit.digits(), options.lost_value);
        Ok((Self { table, layout, time_digits, lost_value, name: None }, facts))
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
            let time_us = row.scaled(layout.time, self.time_digits)?.ok_or_else(no_time)?;
            let place = layout.eyes.read(row, self.lost_value)?;
            let cells = || layout.names.iter().map(|&column| row.bytes(column));
            if self.name.as_ref().is_none_or(|name| !cells().eq(name.iter().map(Vec::as_slice))) {
                self.name = Some(cells().map(Vec::from).collect());
                begin_recording(row, layout, facts);
            }
            return Ok(Some(RawSample { time_us, place }));
        }
        Ok(None)
    }
}

fn begin_recording(row: Row, layout: &Layout, facts: &mut Facts) {
    if let Some(name) = &mut facts.name {
        let cells = layout.names.iter().map(|&column| row.text(column));
        *name = cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" / ");
    }
    if let Some(size_px) = layout.resolution.and_then(|resolution| resolution.read(row)) {
        facts.stated.size_px = Some(size_px);
    }
    facts.changed = true;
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

fn refuse_repeats(table: &Table, header: &Header, layout: &Layout) -> Result<(), TextError> {
    let eye = layout.eyes.first();
    match [layout.time, eye.x].into_iter().chain(eye.y).find(|&column| header.is_repeated(column)) {
        Some(column) => {
            let name = excerpt(header.names()[column].as_bytes());
            Err(table.header_error(format_args!("two columns are named {name}; rename one")))
        }
        None => Ok(()),
    }
}

/// What `read` makes of the first samples. A bad row is left for the real reading to report.
fn first_values<T>(mut preview: Table, layout: &Layout, read: impl Fn(Row) -> Option<T>) -> Vec<T> {
    let mut values = Vec::new();
    while let (true, Ok(Some(row))) = (values.len() < JUDGED, preview.next_row()) {
        values.extend(layout.samples.includes(row).then(|| read(row)).flatten());
    }
    values
}

fn judge_time_unit(preview: Table, layout: &Layout, facts: &mut Facts) -> TimeUnit {
    let times = first_values(preview, layout, |row| row.number(layout.time).ok()?);
    let mut steps: Vec<f64> =
        times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0).collect();
    steps.sort_by(f64::total_cmp);
    let Some(&step) = steps.get(steps.len() / 2) else {
        return TimeUnit::Milliseconds;
    };
    let unit = TimeUnit::of_step(step);
    let name = format!("{unit:?}").to_lowercase();
    facts.notes.push(format!(
        "the times have no unit, and their steps look like {name}; if not, give --time-unit"
    ));
    unit
}

fn judge_units(preview: Table, layout: &Layout, facts: &mut Facts) -> Units {
    let places = first_values(preview, layout, |row| layout.eyes.read(row, None).ok()?);
    // Trackers write 0, 0 or -1, -1 for a loss, whatever their unit.
    let places: Vec<_> =
        places.into_iter().filter(|&place| place != [0.0; 2] && place != [-1.0; 2]).collect();
    let small = places.iter().filter(|place| place.iter().all(|value| value.abs() <= 1.5)).count();
    let has_decimals = places.iter().flatten().any(|value| value.fract() != 0.0);
    if !has_decimals || small * 10 < places.len() * 9 {
        return Units::Pixels;
    }
    facts.notes.push(
        "the positions have no unit, and look like fractions of the screen; if not, give --units"
            .into(),
    );
    Units::Fractions
}
