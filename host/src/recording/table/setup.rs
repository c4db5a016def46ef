//! Settles how a table is read, from its format, the user's options and its first rows.

use tacit_files::{Table, TextError, excerpt};

use super::clock::Clock;
use super::columns::find_named;
use super::eyes::Validity;
use super::inference::{self, Reach, Steps};
use super::labels::LabelColumns;
use super::layout::{Layout, SampleRows};
use super::pupils::Pupils;
use crate::recording::metadata::{Evidence, Metadata};
use crate::recording::units::Axes;
use crate::recording::{Format, Options, TimeUnit, Units};

/// No fixation can be found in slower samples, so the unit is the likelier fault.
const MAX_STEP_US: f64 = 500e3;
/// The same, where the user has vouched for the unit.
const MAX_GIVEN_STEP_US: f64 = 5e6;

pub struct Setup<'a> {
    pub table: &'a mut Table,
    pub layout: &'a mut Layout,
    pub metadata: &'a mut Metadata,
    pub options: &'a Options,
}

impl Setup<'_> {
    fn absent(&self, name: &str) -> TextError {
        let (name, columns) = (excerpt(name.as_bytes()), self.table.header().summary());
        self.table
            .header_error(format_args!("there is no column {name}; the columns are {columns}"))
    }

    fn quoted(&self, column: usize) -> String {
        excerpt(self.table.header().names()[column].as_bytes())
    }

    fn list(&mut self, role: &'static str, column: usize) -> Result<(), TextError> {
        let header = self.table.header();
        if header.is_repeated(column) && matches!(role, "time" | "x" | "y") {
            let name = self.quoted(column);
            return Err(self
                .table
                .header_error(format!("two columns are named {name}; rename one")));
        }
        let name =
            if header.is_numbered() { &header.keys()[column] } else { &header.names()[column] };
        let entry = (role, name.to_owned());
        if !self.metadata.columns.contains(&entry) {
            self.metadata.columns.push(entry);
        }
        Ok(())
    }

    /// Lists the columns that are read, and refuses one whose name is not its own.
    pub fn list_columns(&mut self, clock: Clock, labels: &LabelColumns) -> Result<(), TextError> {
        if let Clock::Numbers { column, .. } | Clock::Text(column) = clock {
            self.list("time", column)?;
        }
        for eye in self.layout.eyes.0.clone() {
            self.list("x", eye.x)?;
            self.list("y", eye.y.unwrap_or(eye.x))?;
            for (column, validity) in eye.validity {
                self.list(validity.role(), column)?;
                if let Validity::EitherTobiiCode(other) = validity {
                    self.list(validity.role(), other)?;
                }
            }
        }
        if let SampleRows::Marked(column, _) = self.layout.samples {
            self.list("kind of row", column)?;
        }
        labels.all().try_for_each(|(role, column)| self.list(role, column))
    }

    pub fn labels(&mut self) -> Result<LabelColumns, TextError> {
        let (mut labels, options) = (LabelColumns::find(self.table.header()), self.options);
        let format = self.metadata.format;
        // A bare `id` is the person's only if it is not the row's.
        if let (Format::Table, []) = (format, &labels.recording[..])
            && let Some(id) = self.table.header().find(&["id", "user"])
            && inference::is_steady(self.table, &self.layout.samples, id)?
        {
            labels.recording.push(id);
        }
        // Each stimulus is a trial unless trials have a column.
        if let ([], &[stimulus]) = (&labels.trial[..], &labels.stimulus[..])
            && format != Format::Tacit
            && inference::is_steady(self.table, &self.layout.samples, stimulus)?
        {
            labels.trial.push(stimulus);
        }
        if !options.reads_stimuli && format != Format::Tacit {
            labels.stimulus.clear();
        }
        for (columns, name) in [
            (&mut labels.recording, &options.recording_column),
            (&mut labels.trial, &options.trial_column),
            (&mut labels.stimulus, &options.stimulus_column),
        ] {
            if let Some(name) = name {
                *columns =
                    vec![self.table.header().find(&[name]).ok_or_else(|| self.absent(name))?];
            }
        }
        // A column that the user has put to one use has no other.
        if options.recording_column.is_some() && options.trial_column.is_none() {
            labels.trial.retain(|column| !labels.recording.contains(column));
        } else if options.trial_column.is_some() && options.recording_column.is_none() {
            labels.recording.retain(|column| !labels.trial.contains(column));
        }
        Ok(labels)
    }

    pub fn clock(&mut self, labels: &LabelColumns) -> Result<Clock, TextError> {
        let options = self.options;
        if let Some(name) = &options.time_column {
            let named = find_named(self.table.header(), name, TimeUnit::named);
            let named = named.ok_or_else(|| self.absent(name))?;
            self.layout.time = self.layout.time.filter(|time| time.0 == named.0).or(Some(named));
        }
        let Some((column, stated)) = self.layout.time.filter(|_| options.rate_hz.is_none()) else {
            self.table.keep_empty_rows();
            self.metadata.rate_hz = options.rate_hz;
            return Ok(Clock::Rate { step_us: 1e6 / options.rate_hz.unwrap_or(1.0) });
        };
        let within = [&labels.recording[..], &labels.trial].concat();
        let steps = Steps::of(self.table, &self.layout.samples, column, &within)?;
        let stated = stated.or_else(|| self.table.unit(column).and_then(TimeUnit::named));
        // Scripts write these two formats as well, and not always in the maker's unit.
        let is_imitated = matches!(self.layout.format, Format::EPrime | Format::Smi);
        let stated = stated.filter(|unit| {
            !is_imitated || steps.contradiction(unit.micros(), MAX_STEP_US).is_none()
        });
        let unit = match options.time_unit.or(stated) {
            _ if steps.is_text && options.time_unit.is_some() => {
                let problem = "its times are dates or times of day, so --time-unit can do nothing";
                return Err(self.table.header_error(problem));
            }
            _ if steps.is_text => None,
            None => Some(self.infer_time_unit(&steps)),
            unit => unit,
        };
        let unit_us = unit.map_or(1.0, TimeUnit::micros);
        self.metadata.time_unit = unit;
        if self.metadata.format != Format::Tacit {
            let max_step_us = options.time_unit.map_or(MAX_STEP_US, |_| MAX_GIVEN_STEP_US);
            if let Some(problem) = steps.contradiction(unit_us, max_step_us) {
                let unit = unit.map(|unit| format!(" in {}", unit.name())).unwrap_or_default();
                let name = self.quoted(column);
                return Err(self
                    .table
                    .header_error(format!("with {name} as the time{unit}, {problem}")));
            }
            let stray_us = |step: f64| (1e3 * step * unit_us).max(1e6) as u64;
            self.metadata.max_step_us = steps.usual().map_or(u64::MAX, stray_us);
        }
        Ok(unit
            .map_or(Clock::Text(column), |unit| Clock::Numbers { column, digits: unit.digits() }))
    }

    fn infer_time_unit(&mut self, steps: &Steps) -> TimeUnit {
        let Some(unit) = steps.unit() else {
            return TimeUnit::Milliseconds;
        };
        let name = format!("{unit:?}").to_lowercase();
        self.metadata.notes.push(format!(
            "the times have no unit, and their steps look like {name}; if not, give --time-unit"
        ));
        unit
    }

    pub fn validity(&mut self) -> Result<(), TextError> {
        inference::validity(self.table, self.layout)?;
        let mut has_confidence = false;
        for eye in &mut self.layout.eyes.0 {
            for (_, validity) in &mut eye.validity {
                if let Validity::Confidence(min) = validity {
                    (*min, has_confidence) = (self.options.min_confidence.unwrap_or(*min), true);
                }
            }
        }
        if self.options.min_confidence.is_some() && !has_confidence {
            let problem = "it has no column of confidence, so --min-confidence can do nothing";
            return Err(self.table.header_error(problem));
        }
        Ok(())
    }

    pub fn pupils(&mut self) -> Result<Pupils, TextError> {
        let header = self.table.header();
        let pupils = match &self.options.pupil_column {
            Some(name) => Pupils::named(header, name).ok_or_else(|| self.absent(name))?,
            None if self.options.reads_pupil => Pupils::find(header, self.layout.format),
            None => return Ok(Pupils::default()),
        };
        // In a school's table, a pupil has a name.
        let is_number = |row: tacit_files::Row| Some(pupils.read(row).is_ok());
        let are_numbers = inference::first_values(self.table, &self.layout.samples, is_number)?;
        if self.options.pupil_column.is_none() && !are_numbers.contains(&true) {
            return Ok(Pupils::default());
        }
        self.metadata.pupil_unit = pupils.unit;
        pupils.columns().try_for_each(|column| self.list("pupil", column))?;
        Ok(pupils)
    }

    pub fn axes(&mut self) -> Result<(), TextError> {
        let (stated, x) = (self.layout.axes, self.layout.eyes.first().x);
        let given = self.options.units.filter(|&units| stated.is_none_or(|it| it.units != units));
        if given.is_some() || stated.is_none() || self.metadata.format == Format::Table {
            self.metadata.evidence = Evidence::Assumed;
        }
        let in_units_row = self.table.unit(x).and_then(Units::named);
        let axes = match given.map(Axes::of).or(stated).or(in_units_row.map(Axes::of)) {
            Some(axes) => axes,
            None => Axes::of(self.infer_units(x)?),
        };
        self.metadata.set_axes(axes, self.options);
        Ok(())
    }

    fn infer_units(&mut self, x: usize) -> Result<Units, TextError> {
        let reach = inference::reach(self.table, self.layout)?;
        let keys = self.table.header().keys();
        let has_z = keys.iter().any(|key| *key != keys[x] && *key == keys[x].replacen('x', "z", 1));
        let is_centred = Axes::of(Units::Fractions).with(self.options.origin, None).is_centred();
        let problem = match reach {
            Reach::One | Reach::Tens if has_z => {
                "has a z beside it and small numbers, as a direction in space has; name the columns \
                 of gaze on the screen with --x-column and --y-column, or give their --units"
            }
            Reach::One if is_centred => {
                "has no unit, and from the middle its small numbers could be in several; give \
                 --units height, psychopy-norm, fraction or deg"
            }
            Reach::One => {
                let note = "the positions have no unit, and look like fractions of the screen; if \
                            not, give --units";
                self.metadata.notes.push(note.into());
                return Ok(Units::Fractions);
            }
            _ => {
                self.metadata.doubts_pixels = reach != Reach::Pixels;
                return Ok(Units::Pixels);
            }
        };
        Err(self.table.header_error(format_args!("column {} {problem}", self.quoted(x))))
    }
}
