//! What the user knows that a file does not say.

use super::{Geometry, Origin, TimeUnit, Units};

/// How to read a file. Whatever is set here wins over what the file says, and whatever
/// cannot apply to the file is refused.
///
/// Naming the x or the y column reads any file as a plain table. In a table with no header, a
/// column's name is its number from 1.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The screen.
    pub geometry: Geometry,
    /// The name of the time column.
    pub time_column: Option<String>,
    /// The name of the x column.
    pub x_column: Option<String>,
    /// The name of the y column.
    pub y_column: Option<String>,
    /// The name of a column that tells several recordings apart.
    pub recording_column: Option<String>,
    /// The unit of the times in a table.
    pub time_unit: Option<TimeUnit>,
    /// The unit of the positions in a table.
    pub units: Option<Units>,
    /// A number, such as 0 or -1, that marks a lost sample when both x and y have it.
    pub lost_value: Option<f64>,
    /// Reads only the recording of this name, or of this number from 1.
    pub only: Option<String>,
    /// The name of a column that tells trials apart.
    pub trial_column: Option<String>,
    /// Reads only the trials with this label.
    pub trial: Option<String>,
    /// The name of a column that says which stimulus is showing.
    pub stimulus_column: Option<String>,
    /// Whether to follow the stimulus, in its usual column or in the file's messages.
    pub reads_stimuli: bool,
    /// The place of 0, 0.
    pub origin: Option<Origin>,
    /// Whether y grows upwards.
    pub y_is_up: Option<bool>,
    /// Times the rows at this rate, in place of a time column.
    pub rate_hz: Option<f64>,
    /// A sample with less than this in its column of confidence is lost.
    pub min_confidence: Option<f64>,
    /// Leaves out the rows that cannot be read, with a note, instead of stopping at the first.
    pub skips_bad_rows: bool,
    /// Accepts a file in which most gaze is off the screen.
    pub allows_off_screen: bool,
    /// Whether to read the size of the pupil, if the file has it.
    pub reads_pupil: bool,
    /// The name of a column of pupil sizes, which is then read.
    pub pupil_column: Option<String>,
}
