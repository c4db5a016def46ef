//! Pictures of where someone looked: a heat map or a scan path, as SVG or PNG.

mod background;
mod heat;
mod path;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use tacit_core::gaze::{Fixation, Screen};

pub use background::Background;
use heat::Heat;
use path::ScanPath;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum PlotError {
    #[error(transparent)]
    File(#[from] tacit_files::FileError),
    #[error("{}: it is not a PNG, JPEG, GIF or WebP picture; save it as one of those", .0.display())]
    NotAPicture(PathBuf),
    #[error("{}: cannot draw a PNG over it: {cause}; give a PNG screenshot, or write an SVG", path.display())]
    Undecodable { path: PathBuf, cause: String },
    #[error(
        "a scan path shows at most {} fixations; choose a part with --from-ms and --to-ms, or draw a heat map",
        path::MOST_STOPS
    )]
    TooLong,
    #[error("cannot encode the picture: {0}")]
    Encoding(#[from] png::EncodingError),
}

/// A picture that fixations are added to. A heat map takes any number in constant memory.
pub struct Plot {
    screen: Screen,
    layer: Layer,
}

enum Layer {
    Heat(Heat),
    Path(ScanPath),
}

impl Plot {
    /// A map of fixation time, blurred by a Gaussian of `blur_deg` degrees.
    pub fn heat_map(screen: Screen, blur_deg: f64) -> Self {
        Self { screen, layer: Layer::Heat(Heat::new(screen, blur_deg)) }
    }

    /// The fixations in order, as discs whose areas are their durations.
    pub fn scan_path(screen: Screen) -> Self {
        Self { screen, layer: Layer::Path(ScanPath::default()) }
    }

    /// Adds a fixation of the numbered `segment`. No line joins two recordings or trials.
    pub fn add(&mut self, fixation: &Fixation, segment: u64) -> Result<(), PlotError> {
        match &mut self.layer {
            Layer::Heat(heat) => heat.add(fixation),
            Layer::Path(path) => path.add(fixation, segment)?,
        }
        Ok(())
    }

    /// The screen in its own pixels, with `caption` and a key below it.
    pub fn to_svg(
        &self,
        background: Option<&Background>,
        caption: &str,
    ) -> Result<String, PlotError> {
        svg::draw(self, background, caption)
    }

    /// The screen alone, with no text.
    pub fn to_png(&self, background: Option<&Background>) -> Result<Vec<u8>, PlotError> {
        let mut canvas = raster::Raster::paper(self.screen);
        if let Some(background) = background {
            canvas.cover(&background.decode()?);
        }
        match &self.layer {
            Layer::Heat(heat) => canvas.cover(&heat.picture()),
            Layer::Path(path) => path.paint(&mut canvas),
        }
        canvas.to_png()
    }
}

/// The colour at `share` of the way along some evenly spaced ones.
fn blend(stops: &[[u8; 4]], share: f64) -> [u8; 4] {
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let before = (along as usize).min(stops.len() - 2);
    std::array::from_fn(|channel| {
        let [from, to] = [before, before + 1].map(|stop| f64::from(stops[stop][channel]));
        (from + (to - from) * (along - before as f64)).round() as u8
    })
}
