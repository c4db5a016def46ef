//! Running a study.
