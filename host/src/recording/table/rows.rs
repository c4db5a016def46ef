//! Turns the rows of a table into samples.

use std::cell::Cell;

use tacit_files::{Row, Table, TextError};

use super::clock::{Clock, Days};
use super::inference::{first_values, is_loss_mark};
use super::labels::LabelReader;
use super::layout::{Layout, SampleRows};
use super::pupils::Pupils;
use super::setup::Setup;
use crate::recording::messages::{self, Messages};
use crate::recording::metadata::Metadata;
use crate::recording::units::RawSample;
use crate::recording::{Format, Options};

pub struct Rows {
    table: Table,
    reader: RowReader,
}

struct RowReader {
    layout: Layout,
    clock: Clock,
    days: Days,
    labels: LabelReader,
    pupils: Pupils,
    messages: Messages,
    /// A message within samples stands in each until it is replaced.
    last_message: Vec<u8>,
    /// Whether trials come from the messages, since no column gives them.
    has_logged_trials: bool,
    lost_value: Option<f64>,
    /// Whether the user has yet to hear that a position was taken as a loss.
    notes_marks: bool,
    /// The samples since the labels last changed.
    index: u64,
}

impl Rows {
    pub fn new(
        mut table: Table,
        mut layout: Layout,
        metadata: &mut Metadata,
        options: &Options,
    ) -> Result<Self, TextError> {
        // A message may be wider than the header, so only samples are held to it.
        table.allow_extra_cells();
        table.title().iter().for_each(|line| messages::read_setup(line, metadata));
        metadata.notes.extend(layout.note.map(String::from));
        metadata.usual_geometry = layout.usual_geometry;

        let mut setup = Setup { table: &mut table, layout: &mut layout, metadata, options };
        let labels = setup.labels()?;
        let clock = setup.clock(&labels)?;
        setup.validity()?;
        setup.axes()?;
        setup.list_columns(clock, &labels)?;
        let pupils = setup.pupils()?;

        let format = metadata.format;
        let is_pygaze =
            matches!(layout.format, Format::PyGaze | Format::EyeTribe | Format::Gazepoint);
        let has_logged_trials = is_pygaze && labels.trial.is_empty();
        let segment = table.header().find(&["segment"]).filter(|_| format == Format::Tacit);
        let labels = LabelReader::new(labels, segment, format != Format::Tacit);
        labels.fill(&mut metadata.edit_context().labels);
        let names_trials = has_logged_trials && begins_trials(&mut table, &layout)?;
        let mut messages = Messages::new(names_trials, options, metadata);
        let has_report = table.title().iter().any(|it| it.starts_with("pygaze initiation report"));
        if has_logged_trials && (layout.header_begins_block || has_report) {
            messages.begin_block(metadata);
        }
        layout.has_loss_marks &= options.lost_value.is_none() && format != Format::Tacit;
        let reader = RowReader {
            clock,
            days: Days::default(),
            labels,
            pupils,
            messages,
            last_message: Vec::new(),
            has_logged_trials,
            lost_value: options.lost_value,
            notes_marks: format == Format::Table,
            index: 0,
            layout,
        };
        Ok(Self { table, reader })
    }

    #[inline]
    pub fn next(&mut self, metadata: &mut Metadata) -> Result<Option<RawSample>, TextError> {
        let reader = &mut self.reader;
        while let Some(row) = self.table.next_row()? {
            if reader.layout.header_begins_block && row.follows_header() && reader.has_logged_trials
            {
                reader.messages.begin_block(metadata);
            }
            if !reader.layout.samples.includes(row) {
                reader.read_message(row, metadata);
            } else if row.is_unfinished() && row.is_short() {
                metadata.note_cut_line(row.line());
            } else {
                if let (SampleRows::All, Some(column)) =
                    (&reader.layout.samples, reader.layout.messages)
                    && row.bytes(column) != reader.last_message
                {
                    reader.last_message = row.bytes(column).into();
                    reader.read_message(row, metadata);
                }
                let sample = reader.read_sample(row, metadata);
                reader.index += 1;
                match sample {
                    Ok(sample) => return Ok(Some(sample)),
                    Err(error) => metadata.skip_row(error)?,
                }
            }
        }
        Ok(None)
    }
}

impl RowReader {
    #[inline]
    fn read_sample(&mut self, row: Row, metadata: &mut Metadata) -> Result<RawSample, TextError> {
        // Gazepoint's USER column is free text, written without quotes.
        if self.layout.format != Format::Gazepoint {
            row.check_width()?;
        }
        let mut time_us = self.clock.read(row, self.index)?;
        let (layout, mark) = (&self.layout, Cell::new(None));
        let place = layout.eyes.read(row, |[x, y]| {
            let is_mark = layout.has_loss_marks && is_loss_mark([x, y], metadata.axes);
            if is_mark {
                mark.set(Some([x, y]));
            }
            is_mark || (x == y && Some(x) == self.lost_value)
        })?;
        let pupil = if place.is_some() { self.pupils.read(row)? } else { 0.0 };
        if layout.has_whole_rows && row.is_short() {
            let last = layout.eyes.0.iter().flat_map(|eye| eye.y).max().unwrap_or_default();
            if row.bytes(last).is_empty() {
                return Err(row.cell_error(last, "the row ends early; correct it"));
            }
        }
        if let Some([x, y]) = mark.get().filter(|_| self.notes_marks) {
            self.notes_marks = false;
            metadata.notes.push(format!(
                "positions such as {x}, {y} (line {}) were taken as lost eyes; if they are \
                 not, give the file's own mark with --lost-value",
                row.line()
            ));
        }
        if self.labels.differs(row) && self.labels.read(row)? {
            self.begin_segment(row, metadata);
            time_us = self.clock.read(row, self.index)?;
        }
        if let Clock::Text(_) = self.clock {
            time_us = self.days.count_on(time_us);
        }
        Ok(RawSample { line: row.line(), time_us, place, pupil })
    }

    #[cold]
    fn begin_segment(&mut self, row: Row, metadata: &mut Metadata) {
        let is_tacit = metadata.format == Format::Tacit;
        let context = metadata.edit_context();
        context.breaks += u64::from(is_tacit);
        let recording = context.labels.recording.clone();
        self.labels.fill(&mut context.labels);
        if context.labels.recording != recording {
            self.days = Days::default();
        }
        if let Some(size_px) = self.layout.resolution.and_then(|resolution| resolution.read(row)) {
            context.geometry.size_px = Some(size_px);
        }
        self.index = 0;
    }

    fn read_message(&mut self, row: Row, metadata: &mut Metadata) {
        let Some(column) = self.layout.messages else { return };
        // PyGaze writes its reports as bare lines.
        let cell = Some(row.bytes(column)).filter(|cell| !cell.is_empty()).unwrap_or(row.bytes(0));
        let text = String::from_utf8_lossy(cell);
        let text = text.trim_start_matches("# Message: ");
        messages::read_setup(text, metadata);
        if self.has_logged_trials {
            self.messages.read_pygaze_trials(text, metadata);
        }
        self.messages.read_picture(text, metadata);
    }
}

fn begins_trials(table: &mut Table, layout: &Layout) -> Result<bool, TextError> {
    let Some(column) = layout.messages else { return Ok(false) };
    let begins =
        |row: Row| messages::trial_begun_by(str::from_utf8(row.bytes(column)).ok()?).map(drop);
    Ok(!first_values(table, &SampleRows::All, begins)?.is_empty())
}
