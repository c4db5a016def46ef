//! Fixations in their order, as discs that lines join.

use tacit_core::gaze::Fixation;
use tiny_skia::{FillRule, LineCap, PathBuilder, Pixmap, Stroke, Transform};

use super::raster::{Colour, blend, paint};

pub(super) const MAX_FIXATIONS: usize = 10_000;
/// From the first fixation to the last. White numbers can be read on all of them.
pub(super) const COLOURS: [Colour; 3] =
    [[20, 135, 140, 215], [50, 85, 170, 215], [125, 30, 115, 215]];
pub(super) const LINE: Colour = [60, 65, 80, 170];
pub(super) const RIM: Colour = [255, 255, 255, 200];

/// Each fixation with the number of its segment.
#[derive(Default)]
pub(super) struct ScanPath(pub(super) Vec<(Fixation, u64)>);

/// A fixation, placed on a picture.
pub(super) struct Disc {
    pub(super) fixation: Fixation,
    pub(super) x: f32,
    pub(super) y: f32,
    /// Whether the disc before it is of the same segment.
    pub(super) follows_previous: bool,
    pub(super) radius: f32,
    pub(super) colour: Colour,
}

/// The width of lines on a picture of this size, which sets the scale of all else on it.
pub(super) fn line_width(size: [f32; 2]) -> f32 {
    size[0].max(size[1]) / 800.0
}

impl ScanPath {
    pub(super) fn discs(&self, size: [f32; 2]) -> Vec<Disc> {
        let disc = |(index, &(fixation, segment)): (usize, &(Fixation, u64))| Disc {
            fixation,
            x: fixation.centre.to_fractions().0 as f32 * size[0],
            y: fixation.centre.to_fractions().1 as f32 * size[1],
            follows_previous: index > 0 && self.0[index - 1].1 == segment,
            radius: line_width(size)
                * (22.0 * (fixation.duration_us() as f32 / 1e6).sqrt()).clamp(4.0, 44.0),
            colour: blend(&COLOURS, index as f64 / (self.0.len() - 1).max(1) as f64),
        };
        self.0.iter().enumerate().map(disc).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Pixmap) {
        let size = [canvas.width() as f32, canvas.height() as f32];
        let (discs, width, in_place) = (self.discs(size), line_width(size), Transform::identity());
        for (width, colour) in [(2.4 * width, RIM), (1.2 * width, LINE)] {
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            for pair in discs.windows(2).filter(|pair| pair[1].follows_previous) {
                let mut line = PathBuilder::new();
                line.move_to(pair[0].x, pair[0].y);
                line.line_to(pair[1].x, pair[1].y);
                if let Some(line) = line.finish() {
                    canvas.stroke_path(&line, &paint(colour), &stroke, in_place, None);
                }
            }
        }
        for disc in &discs {
            for (radius, colour) in [(disc.radius + width, RIM), (disc.radius, disc.colour)] {
                if let Some(circle) = PathBuilder::from_circle(disc.x, disc.y, radius) {
                    canvas.fill_path(&circle, &paint(colour), FillRule::Winding, in_place, None);
                }
            }
        }
    }
}
