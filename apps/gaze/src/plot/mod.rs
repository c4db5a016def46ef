//! Pictures of where someone looked: a heat map or a scan path, as SVG or PNG.

mod background;
mod heat_map;
mod raster;
mod scan_path;
mod svg;
#[cfg(test)]
mod tests;

use std::iter;
use std::path::PathBuf;

use tacit_core::gaze::{Fixation, Screen};

pub use background::Background;
use heat_map::HeatMap;
use scan_path::ScanPath;

const MAX_PNG_SIDE: u32 = 4096;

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
        scan_path::MAX_FIXATIONS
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
    HeatMap(HeatMap),
    ScanPath(ScanPath),
}

impl Plot {
    /// A map of fixation time, blurred by a Gaussian of `blur_deg` degrees.
    pub fn heat_map(screen: Screen, blur_deg: f64) -> Self {
        Self { screen, layer: Layer::HeatMap(HeatMap::new(screen, blur_deg)) }
    }

    /// The fixations in order, as discs whose areas are their durations.
    pub fn scan_path(screen: Screen) -> Self {
        Self { screen, layer: Layer::ScanPath(ScanPath::default()) }
    }

    /// Adds a fixation of the numbered `segment`. No line joins two recordings or trials.
    pub fn add(&mut self, fixation: &Fixation, segment: u64) -> Result<(), PlotError> {
        match &mut self.layer {
            Layer::HeatMap(map) => map.add(fixation),
            Layer::ScanPath(path) if path.0.len() == scan_path::MAX_FIXATIONS => {
                return Err(PlotError::TooLong);
            }
            Layer::ScanPath(path) => path.0.push((*fixation, segment)),
        }
        Ok(())
    }

    /// The screen alone, with no text.
    pub fn to_png(&self, background: Option<&Background>) -> Result<Vec<u8>, PlotError> {
        let size = raster::fitted(self.screen, MAX_PNG_SIDE);
        let mut canvas = raster::picture(size, iter::repeat(raster::PAPER));
        if let Some(background) = background {
            raster::cover(&mut canvas, &background.decode()?);
        }
        match &self.layer {
            Layer::HeatMap(map) => raster::cover(&mut canvas, &map.picture()),
            Layer::ScanPath(path) => path.draw(&mut canvas),
        }
        Ok(raster::to_png(canvas)?)
    }
}
