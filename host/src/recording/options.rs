//! What the user knows that a file does not say.

use super::{Geometry, TimeUnit, Units};

/// How to read a file. Whatever is set here wins over what the file says.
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
}
