//! What is known of a file besides its samples. Parsers fill it in, and the reader follows it.

use tacit_files::TextError;

use super::units::Axes;
use super::{Format, Geometry, Options, TimeUnit, Units};

/// Whose a sample is, and from which part of the experiment. A label is `None` if the file has
/// none of its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// The participant, session and recording, as far as the file names them, joined by ` / `.
    pub recording: Option<String>,
    /// The trial, after its block if the file has blocks. It is empty between trials.
    pub trial: Option<String>,
    /// What was on the screen, if [`Options`] asked for that.
    pub stimulus: Option<String>,
}

impl Labels {
    /// The name of what is showing: the stimulus if that is read, or else the trial.
    pub fn showing(&self) -> Option<&str> {
        self.stimulus.as_deref().or(self.trial.as_deref()).filter(|name| !name.is_empty())
    }
}

/// What may change from one sample to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Context {
    pub(super) labels: Labels,
    /// The screen, as far as the file gives it.
    pub(super) geometry: Geometry,
    /// How often the tracker has been started or stopped.
    pub(super) breaks: u64,
}

/// How the units and the origin of the positions are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// The format fixes both.
    Format,
    /// The user gave the origin, or changed what the format has.
    Flags,
    /// The origin is only the usual one.
    Assumed,
}

pub(super) struct Metadata {
    pub(super) format: Format,
    /// The role and the name of each column that is read.
    pub(super) columns: Vec<(&'static str, String)>,
    pub(super) time_unit: Option<TimeUnit>,
    /// A lone stamp further than this from the others is a bad row.
    pub(super) max_step_us: u64,
    pub(super) axes: Axes,
    pub(super) evidence: Evidence,
    /// Whether positions with no unit start so small that they may not be pixels.
    pub(super) doubts_pixels: bool,
    /// The screen that is usual for the format.
    pub(super) usual_geometry: Geometry,
    pub(super) rate_hz: Option<f64>,
    pub(super) pupil_unit: Option<&'static str>,
    context: Context,
    /// Whether the context has been edited since the reader last took it up.
    pub(super) is_changed: bool,
    pub(super) notes: Vec<String>,
    skips_bad_rows: bool,
    pub(super) bad_rows: u64,
    pub(super) first_bad_row: Option<TextError>,
}

impl Metadata {
    pub(super) fn new(format: Format, options: &Options) -> Self {
        Self {
            format,
            columns: Vec::new(),
            time_unit: None,
            max_step_us: u64::MAX,
            axes: Axes::of(Units::Pixels),
            evidence: Evidence::Format,
            doubts_pixels: false,
            usual_geometry: Geometry::default(),
            rate_hz: None,
            pupil_unit: None,
            context: Context::default(),
            is_changed: true,
            notes: Vec::new(),
            skips_bad_rows: options.skips_bad_rows,
            bad_rows: 0,
            first_bad_row: None,
        }
    }

    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    pub(super) fn edit_context(&mut self) -> &mut Context {
        self.is_changed = true;
        &mut self.context
    }

    /// Takes `axes`, as changed by the user's origin and direction.
    pub(super) fn set_axes(&mut self, axes: Axes, options: &Options) {
        self.axes = axes.with(options.origin, options.y_is_up);
        if options.origin.is_some() || (self.axes != axes && self.evidence == Evidence::Format) {
            self.evidence = Evidence::Flags;
        }
    }

    pub(super) fn note_cut_line(&mut self, line: u64) {
        self.notes.push(format!("line {line}, the last, is cut short and was left out"));
    }

    /// Passes over a row that cannot be read, if the user allows that.
    #[cold]
    pub(super) fn skip_row(&mut self, mut error: TextError) -> Result<(), TextError> {
        if !self.skips_bad_rows {
            error.problem += ", or leave such rows out with --skip-bad-rows";
            return Err(error);
        }
        self.bad_rows += 1;
        self.first_bad_row.get_or_insert(error);
        Ok(())
    }
}
