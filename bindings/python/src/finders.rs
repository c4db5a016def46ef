//! The core's classifier and detector, fed with arrays.

use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use tacit_host::recording::{self, Fixations};
use tacit_host::tacit_core::gaze::{Classifier, Event, EyeMovement, Point, Sample, Screen};

use crate::options::{Detection, parse};
use crate::refusal;
use crate::samples::{Array, rounded};

/// What was found: the kind of each, and its numbers row after row.
#[derive(Default)]
struct Found(Vec<&'static str>, Vec<f64>);

impl Found {
    fn movement(&mut self, it: EyeMovement, screen: Screen) {
        let pixels =
            |point: Option<Point>| point.map_or([f64::NAN; 2], |it| screen.pixels_of(it).into());
        let has_speed = matches!(it.kind.name(), "saccade" | "pursuit");
        let moved =
            [pixels(it.to), [it.amplitude_mdeg, it.peak_mdeg_per_s].map(|it| f64::from(it) / 1e3)];
        self.0.push(it.kind.name());
        self.1.extend([it.start_us, it.end_us].map(|time_us| time_us as f64 / 1e3));
        self.1.extend(pixels(it.from).map(rounded));
        self.1.extend(
            if has_speed { moved.map(|pair| pair.map(rounded)) } else { [[f64::NAN; 2]; 2] }
                .as_flattened(),
        );
    }

    fn fixation(&mut self, event: Event, screen: Screen) {
        if let Some(it) = event.ended() {
            let (x, y) = screen.pixels_of(it.centre);
            self.1.extend([
                it.start_us as f64 / 1e3,
                it.end_us as f64 / 1e3,
                rounded(x),
                rounded(y),
            ]);
        }
    }

    fn into_python(self, py: Python<'_>) -> (Vec<&'static str>, Array<'_>) {
        (self.0, self.1.into_pyarray(py))
    }
}

enum Inner {
    Movements(Box<Classifier>),
    Fixations(Box<Fixations>),
}

/// Finds eye movements, or fixations alone if it is given the keywords of their detector.
#[pyclass]
pub struct Finder {
    inner: Inner,
    screen: Screen,
}

#[pymethods]
impl Finder {
    #[new]
    fn new(screen: ([u32; 2], [u32; 2], u32), detection: Option<&str>) -> PyResult<Self> {
        let screen = Screen::new(screen.0, screen.1, screen.2).map_err(refusal)?;
        let inner = match detection {
            None => Inner::Movements(Classifier::new(screen).into()),
            Some(it) => {
                Inner::Fixations(Fixations::new(screen, parse::<Detection>(it)?.settings()?).into())
            }
        };
        Ok(Self { inner, screen })
    }

    /// Takes samples in pixels, and then ends their segment if `is_last`.
    fn push<'py>(
        &mut self,
        py: Python<'py>,
        columns: [PyReadonlyArray1<'py, f64>; 3],
        is_last: bool,
    ) -> PyResult<(Vec<&'static str>, Array<'py>)> {
        let (t_ms, x, y) = (columns[0].as_slice()?, columns[1].as_slice()?, columns[2].as_slice()?);
        let (screen, mut found) = (self.screen, Found::default());
        let samples = t_ms.iter().zip(x).zip(y).map(|((t_ms, &x), &y)| {
            Sample::new((t_ms * 1e3 + 0.5f64.copysign(*t_ms)) as i64, screen.point_at(x, y))
        });
        py.detach(|| match &mut self.inner {
            Inner::Movements(it) => {
                run(&mut **it, samples, is_last, |it| found.movement(it, screen))
            }
            Inner::Fixations(it) => {
                run(&mut **it, samples, is_last, |it| found.fixation(it, screen))
            }
        });
        Ok(found.into_python(py))
    }
}

fn run<F: recording::Finder>(
    finder: &mut F,
    samples: impl Iterator<Item = Sample>,
    is_last: bool,
    mut found: impl FnMut(F::Event),
) {
    samples.for_each(|sample| finder.take(sample, &mut found));
    if is_last {
        finder.finish(found);
    }
}
