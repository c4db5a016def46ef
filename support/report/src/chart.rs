//! Small charts as SVG text, in one palette: lines with bands, histograms and scatter plots.
//!
//! ```
//! use tacit_report::chart::{Chart, Series};
//!
//! let curve = Series::new("history 2", [(0.0, 0.1), (1.0, 0.9)]);
//! let svg = Chart::new("Learning", "episodes", "success").y_range(0.0, 1.0).lines(&[curve]);
//! assert!(svg.starts_with("<svg"));
//! ```
//!
//! Names and titles are escaped, and points that are not finite are left out, so the text is
//! safe to put into a page as it is.

use std::error::Error;
use std::ops::Range;

use plotters::coord::{Shift, types::RangedCoordf64};
use plotters::prelude::*;
use tacit_files::printable;

/// Okabe and Ito's colours, which readers with colour blindness can tell apart.
const PALETTE: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x55, 0x55, 0x55),
    RGBColor(0xb8, 0xa8, 0x00),
];

const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GRID: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);
const LEGEND_ROW: i32 = 20;
/// Larger coordinates would overflow the axis arithmetic.
const MAX_COORDINATE: f64 = 1e100;

/// The colour of the series at `index`. The palette repeats.
pub fn colour(index: usize) -> RGBColor {
    PALETTE[index % PALETTE.len()]
}

/// [`colour`] as `#rrggbb`.
pub fn hex(index: usize) -> String {
    let RGBColor(red, green, blue) = colour(index);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Points that share a colour and an entry in the legend. An empty name has no entry.
#[derive(Clone, Debug, Default)]
pub struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    band: Vec<(f64, f64, f64)>,
    labels: Vec<String>,
}

impl Series {
    /// A series of `(x, y)`. In a histogram, `x` is the middle of a bin.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), ..Self::default() }
    }

    /// Shades `(x, low, high)` behind a line.
    pub fn band(mut self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let finite = |&(x, low, high): &_| drawable(&(x, low)) && drawable(&(x, high));
        self.band = band.into_iter().filter(finite).collect();
        self
    }

    /// Writes a label beside each point of a scatter plot, in the points' order.
    pub fn labels(mut self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.labels = labels.into_iter().map(Into::into).collect();
        self
    }

    fn drawable(&self) -> impl Iterator<Item = (f64, f64)> + '_ {
        self.points.iter().copied().filter(drawable)
    }

    fn outline(&self) -> impl Iterator<Item = (f64, f64)> + '_ {
        let highs = self.band.iter().map(|&(x, _, high)| (x, high));
        highs.chain(self.band.iter().rev().map(|&(x, low, _)| (x, low)))
    }
}

/// The frame of a chart. Axes fit the data unless given a range.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    size: (u32, u32),
    x_range: Option<Range<f64>>,
    y_range: Option<Range<f64>>,
}

#[derive(Clone, Copy)]
enum Mark {
    Line,
    Bar { width: f64 },
    Dot,
}

type Drawn = Result<(), Box<dyn Error>>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

impl Chart {
    /// A chart of 640 by 400 pixels.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        let [title, x_label, y_label] = [title, x_label, y_label].map(printable);
        Self { title, x_label, y_label, size: (640, 400), x_range: None, y_range: None }
    }

    /// Sets the size in pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width.clamp(160, 8192), height.clamp(160, 8192)), ..self }
    }

    /// Fixes the horizontal axis.
    pub fn x_range(self, low: f64, high: f64) -> Self {
        Self { x_range: Some(span([low, high].into_iter(), 0.0)), ..self }
    }

    /// Fixes the vertical axis.
    pub fn y_range(self, low: f64, high: f64) -> Self {
        Self { y_range: Some(span([low, high].into_iter(), 0.0)), ..self }
    }

    /// Draws a line for each series, over its band.
    pub fn lines(&self, series: &[Series]) -> String {
        self.render(series, Mark::Line)
    }

    /// Draws bins of `bin_width` with the series' bars side by side in each.
    pub fn histogram(&self, bin_width: f64, series: &[Series]) -> String {
        let usable = bin_width > 0.0 && bin_width < MAX_COORDINATE;
        self.render(series, Mark::Bar { width: if usable { bin_width } else { 1.0 } })
    }

    /// Draws a dot for each point.
    pub fn scatter(&self, series: &[Series]) -> String {
        self.render(series, Mark::Dot)
    }

    fn render(&self, series: &[Series], mark: Mark) -> String {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, self.size).into_drawing_area(), series, mark)
            .expect("drawing into a string does no I/O");
        svg
    }

    fn draw(&self, page: &DrawingArea<SVGBackend, Shift>, series: &[Series], mark: Mark) -> Drawn {
        page.fill(&WHITE)?;
        let bold = (FONT, 18, FontStyle::Bold).into_font().color(&INK);
        page.draw(&Text::new(self.title.as_str(), (12, 10), bold))?;
        let top = self.draw_legend(page, series)?;
        let (x_range, y_range) = self.ranges(series, mark);
        let mut plot = ChartBuilder::on(page)
            .margin_top(top)
            .margin_right(24)
            .margin_left(6)
            .margin_bottom(6)
            .x_label_area_size(46)
            .y_label_area_size(66)
            .build_cartesian_2d(x_range, y_range)?;
        plot.configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .x_labels((self.size.0 / 80) as usize)
            .y_labels((self.size.1 / 50) as usize)
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .label_style((FONT, 14).into_font().color(&INK))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        (0..series.len()).try_for_each(|index| draw_series(&mut plot, series, index, mark))
    }

    /// Draws the legend under the title, where it hides no data, and returns where it ends.
    fn draw_legend(
        &self,
        page: &DrawingArea<SVGBackend, Shift>,
        series: &[Series],
    ) -> Result<i32, Box<dyn Error>> {
        let (mut x, mut y, mut end) = (12, 34, 38);
        for (index, one) in series.iter().enumerate().filter(|(_, one)| !one.name.is_empty()) {
            let width = 30 + 7 * one.name.chars().take(1000).count() as i32;
            if x > 12 && x + width > self.size.0 as i32 {
                (x, y) = (12, y + LEGEND_ROW);
            }
            if y > self.size.1 as i32 / 2 {
                break;
            }
            page.draw(&Rectangle::new([(x, y), (x + 11, y + 11)], colour(index).filled()))?;
            let font = (FONT, 15).into_font().color(&INK);
            page.draw(&Text::new(printable(&one.name), (x + 16, y + 1), font))?;
            (x, end) = (x + width, y + LEGEND_ROW + 4);
        }
        Ok(end)
    }

    fn ranges(&self, series: &[Series], mark: Mark) -> (Range<f64>, Range<f64>) {
        let points = || series.iter().flat_map(|one| one.drawable().chain(one.outline()));
        let (xs, ys) = (points().map(|(x, _)| x), points().map(|(_, y)| y));
        let (x_fit, y_fit) = match mark {
            Mark::Line => (span(xs, 0.0), span(ys, 0.04)),
            Mark::Dot => (span(xs, 0.08), span(ys, 0.08)),
            Mark::Bar { width } => (
                span(xs.flat_map(|x| [x - width / 2.0, x + width / 2.0]), 0.0),
                span(ys.map(|y| y * 1.04).chain([0.0]), 0.0),
            ),
        };
        (self.x_range.clone().unwrap_or(x_fit), self.y_range.clone().unwrap_or(y_fit))
    }
}

fn draw_series(plot: &mut Plot, all: &[Series], index: usize, mark: Mark) -> Drawn {
    let (series, colour) = (&all[index], colour(index));
    match mark {
        Mark::Line => {
            if !series.band.is_empty() {
                let outline: Vec<_> = series.outline().collect();
                plot.draw_series([Polygon::new(outline, colour.mix(0.2))])?;
            }
            let dot = if series.drawable().count() == 1 { 3 } else { 0 };
            let style = colour.filled().stroke_width(2);
            plot.draw_series(LineSeries::new(series.drawable(), style).point_size(dot))?;
        }
        Mark::Bar { width } => {
            let bar = width * 0.9 / all.len() as f64;
            plot.draw_series(series.drawable().map(|(middle, height)| {
                let left = middle - width * 0.45 + bar * index as f64;
                Rectangle::new([(left, 0.0), (left + bar, height)], colour.filled())
            }))?;
        }
        Mark::Dot => {
            let style = colour.mix(0.75).filled();
            plot.draw_series(series.drawable().map(|point| Circle::new(point, 4, style)))?;
            let labelled = series.points.iter().zip(&series.labels).filter(|(at, _)| drawable(at));
            plot.draw_series(labelled.map(|(&at, label)| {
                let font = (FONT, 13).into_font().color(&INK);
                EmptyElement::at(at) + Text::new(printable(label), (6, -12), font)
            }))?;
        }
    }
    Ok(())
}

fn drawable(&(x, y): &(f64, f64)) -> bool {
    x.abs() < MAX_COORDINATE && y.abs() < MAX_COORDINATE
}

/// The range that holds `values`, widened by `margin` of its length, and never empty.
fn span(values: impl Iterator<Item = f64>, margin: f64) -> Range<f64> {
    let (low, high) = values
        .filter(|value| value.abs() < MAX_COORDINATE)
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)));
    if low > high {
        return 0.0..1.0;
    }
    let flat = high - low <= low.abs().max(1e-3) * 1e-9;
    let room = if flat { (low.abs() * 0.1).max(0.5) } else { (high - low) * margin };
    low - room..high + room
}

/// A short label for a value on an axis: `0.25`, `40k`, `1.5M`.
fn tick(value: &f64) -> String {
    let (scaled, unit) = match value.abs() {
        size if size >= 1e9 || (1e-15..1e-5).contains(&size) => return format!("{value:.1e}"),
        size if size >= 1e6 => (value / 1e6, "M"),
        size if size >= 1e4 => (value / 1e3, "k"),
        _ => (*value, ""),
    };
    // Adding zero turns a negative zero into a plain one.
    format!("{}{unit}", (scaled * 1e6).round() / 1e6 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::seeded;
    use proptest::prelude::*;

    fn count(svg: &str, tag: &str) -> usize {
        let document = roxmltree::Document::parse(svg).unwrap();
        document.descendants().filter(|node| node.has_tag_name(tag)).count()
    }

    #[test]
    fn names_stay_text_and_lost_points_are_left_out() {
        let name = "<script>&\u{1}";
        let points = [(0.0, 1.0), (f64::NAN, 2.0), (2.0, 3.0)];
        let series = [Series::new(name, points).labels([name; 3])];
        let svg = Chart::new(name, name, name).scatter(&series);
        assert_eq!((count(&svg, "script"), count(&svg, "circle")), (0, 2));
    }

    #[test]
    fn ticks_are_short() {
        let labels = [0.1 + 0.2, -0.0, 40_000.0, 1_500_000.0].map(|value| tick(&value));
        assert_eq!(labels, ["0.3", "0", "40k", "1.5M"]);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn any_numbers_give_a_well_formed_picture(
            points in prop::collection::vec((prop::num::f64::ANY, prop::num::f64::ANY), 0..4),
            width in prop::num::f64::ANY,
        ) {
            let band = points.iter().map(|&(x, y)| (x, y, width));
            let series = [Series::new("a", points.clone()).band(band)];
            let chart = Chart::new("t", "x", "y");
            for svg in [chart.lines(&series), chart.scatter(&series), chart.histogram(width, &series)] {
                prop_assert_eq!(count(&svg, "svg"), 1);
            }
        }
    }
}
