//! The native part of the Python package. Arrays and JSON cross here; `tacit/*.py` gives them names.

mod finders;
mod live;
mod options;
mod samples;
mod study;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    tacit,
    Error,
    PyValueError,
    "A file, an option or a tracker that cannot be used."
);

fn refusal(cause: impl ToString) -> PyErr {
    Error::new_err(options::in_python(&cause.to_string()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Error;
    #[pymodule_export]
    use super::finders::Finder;
    #[pymodule_export]
    use super::live::{Source, trackers};
    #[pymodule_export]
    use super::samples::{read, screen};
    #[pymodule_export]
    use super::study::measures;
}
