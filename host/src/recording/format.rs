//! The kinds of file that are recognised.

use std::fmt;

/// A kind of gaze file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tacit's own CSV.
    Tacit,
    /// Any table with a time, an x and a y column.
    Table,
    /// A data export of Tobii Pro Lab.
    TobiiProLab,
    /// An export of Tobii Studio 1, 2 or 3.
    TobiiStudio,
    /// The fields of one of Tobii's SDKs, as a lab has dumped them.
    TobiiSdk,
    /// SR Research's EyeLink ASC.
    EyeLink,
    /// Gazepoint's `all_gaze.csv`.
    Gazepoint,
    /// Pupil Core's `gaze_positions.csv`, or its gaze on a surface.
    PupilCore,
    /// The `gaze.csv` of Pupil Labs' Neon or Invisible.
    PupilNeon,
    /// BIDS eye tracking: a table with no header, described by JSON files.
    Bids,
    /// A sample report of SR Research's Data Viewer.
    EyeLinkReport,
    /// The log that PyGaze or OpenSesame writes for a Tobii tracker.
    PyGaze,
    /// The log that PyGaze or PyTribe writes for an EyeTribe.
    EyeTribe,
    /// The text of SMI's IDF Converter, or BeGaze's raw data.
    Smi,
    /// The gaze data of E-Prime's extensions for Tobii.
    EPrime,
}

impl Format {
    /// A short name that stays the same in every release, such as `eyelink-asc`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tacit => "tacit",
            Self::Table => "csv",
            Self::TobiiProLab => "tobii-pro-lab",
            Self::TobiiStudio => "tobii-studio",
            Self::TobiiSdk => "tobii-sdk",
            Self::EyeLink => "eyelink-asc",
            Self::Gazepoint => "gazepoint",
            Self::PupilCore => "pupil-core",
            Self::PupilNeon => "pupil-neon",
            Self::Bids => "bids",
            Self::EyeLinkReport => "eyelink-report",
            Self::PyGaze => "pygaze",
            Self::EyeTribe => "eyetribe",
            Self::Smi => "smi",
            Self::EPrime => "e-prime",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
