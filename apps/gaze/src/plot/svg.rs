//! A plot as an SVG file that needs no other. `templates/plot.svg` lays it out.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::raster::{self, Colour, PAPER};
use super::scan_path::{self, Disc, LINE, RIM};
use super::{Background, Layer, Plot, PlotError, heat_map};

/// The height of the strip for the caption and the key, as a share of the width.
const STRIP: f32 = 30.0 / 800.0;
const MAX_CAPTION_CHARS: usize = 72;

#[derive(Template)]
#[template(path = "plot.svg")]
struct Svg {
    width: f32,
    height: f32,
    total_height: f32,
    title: String,
    caption: String,
    /// Each picture's media type and its bytes in Base64, the lowest first.
    images: Vec<(&'static str, String)>,
    discs: Vec<Disc>,
    line_width: f32,
    /// The scale of colours, and the words at its ends.
    key: (&'static [Colour], &'static str, &'static str),
}

impl Svg {
    fn css(&[red, green, blue, alpha]: &Colour) -> String {
        format!("rgba({red},{green},{blue},{:.2})", f32::from(alpha) / 255.0)
    }
}

impl Plot {
    /// The screen in its own pixels, with `caption` and a key below it.
    pub fn to_svg(&self, under: Option<&Background>, caption: &str) -> Result<String, PlotError> {
        let size @ [width, height] = self.screen.size_px().map(|side| side as f32);
        let embed = |media_type, bytes: &[u8]| (media_type, BASE64_STANDARD.encode(bytes));
        let mut images = Vec::from_iter(under.map(|it| embed(it.media_type, &it.bytes)));
        let (discs, key) = match &self.layer {
            Layer::HeatMap(map) => {
                images.push(embed("image/png", &raster::to_png(map.picture())?));
                (Vec::new(), (&heat_map::COLOURS[..], "no time", "most"))
            }
            Layer::ScanPath(path) => (path.discs(size), (&scan_path::COLOURS[..], "first", "last")),
        };
        let title = tacit_files::printable(caption);
        let cut = title.char_indices().nth_back(MAX_CAPTION_CHARS - 1).filter(|(at, _)| *at > 0);
        let caption = cut.map_or(title.clone(), |(at, _)| format!("…{}", &title[at..]));
        let (total_height, line_width) =
            ((height + STRIP * width).ceil(), scan_path::line_width(size));
        Ok(Svg { width, height, total_height, title, caption, images, discs, line_width, key }
            .to_string())
    }
}
