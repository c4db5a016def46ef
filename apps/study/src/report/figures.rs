//! The pictures of a study's report.

use std::error::Error;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tacit_report::chart::{Chart, Series, colour};
use tacit_report::stats::Correspondence;

use crate::analysis::Summary;

const WIDTH: u32 = 560;
const ROW_HEIGHT: u32 = 46;
const MAX_LABEL_CHARS: usize = 22;
/// More dots than this in a row show nothing more.
const MAX_DOTS: usize = 200;
const GOLDEN_RATIO: f64 = 1.618033988749895;

/// A row for each group: a dot for each value, and the mean with its 95% interval.
pub fn means(axis: &str, bounds: [f64; 2], groups: &[(&str, Summary)]) -> String {
    let mut svg = String::new();
    draw_means(&mut svg, axis, bounds, groups).expect("drawing into a string does no I/O");
    svg
}

fn label(text: &str) -> String {
    let mut kept = text.chars().filter(|c| !c.is_control());
    let start: String = kept.by_ref().take(MAX_LABEL_CHARS).collect();
    if kept.next().is_some() { start + "…" } else { start }
}

fn draw_means(
    svg: &mut String,
    axis: &str,
    bounds: [f64; 2],
    groups: &[(&str, Summary)],
) -> Result<(), Box<dyn Error>> {
    let ends = groups.iter().filter_map(|(_, group)| group.mean?.ci95).flatten();
    let all = groups.iter().flat_map(|(_, group)| &group.values).copied().chain(ends);
    // The whole of a scale is shown, so that a small difference does not look large.
    let (low, high) = span(all.chain(bounds.into_iter().filter(|end| end.is_finite())));
    let room = if high - low > 1e-3 { (high - low) * 0.06 } else { 1.0 };
    let rows = groups.len().max(1);
    let page =
        SVGBackend::with_string(svg, (WIDTH, 60 + ROW_HEIGHT * rows as u32)).into_drawing_area();
    let widest = groups.iter().map(|(name, _)| label(name).chars().count()).max().unwrap_or(0);
    let mut plot = ChartBuilder::on(&page)
        .margin(8)
        .margin_left(24 + 8 * widest as u32)
        .x_label_area_size(44)
        .build_cartesian_2d(low - room..high + room, 0.0..rows as f64)?;
    plot.configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .x_labels(7)
        .x_label_formatter(&|x| format!("{}", (x * 1e6).round() / 1e6 + 0.0))
        .label_style(("sans-serif", 15))
        .x_desc(axis)
        .draw()?;
    for (row, (name, Summary { values, mean })) in groups.iter().enumerate() {
        let y = (rows - row) as f64 - 0.5;
        let (left, middle) = plot.backend_coord(&(low - room, y));
        let font = TextStyle::from(("sans-serif", 17)).pos(Pos::new(HPos::Right, VPos::Center));
        page.draw(&Text::new(label(name), (left - 8, middle), font))?;
        let shown = values.iter().step_by(values.len().div_ceil(MAX_DOTS).max(1)).zip(0..);
        plot.draw_series(shown.map(|(&x, at)| {
            let spread = (f64::from(at) * GOLDEN_RATIO).fract() - 0.5;
            Circle::new((x, y + 0.6 * spread), 3, colour(row).mix(0.45).filled())
        }))?;
        let Some(mean) = mean else { continue };
        plot.draw_series(
            mean.ci95
                .map(|[low, high]| PathElement::new([(low, y), (high, y)], BLACK.stroke_width(2))),
        )?;
        plot.draw_series([Circle::new((mean.value, y), 5, BLACK.filled())])?;
    }
    Ok(())
}

/// Labelled points of a correspondence analysis.
pub type Points<'a> = Vec<(&'a str, &'a Vec<f64>)>;

/// The first two axes of a correspondence analysis. Points too close for a label each share one.
pub fn map(title: &str, found: &Correspondence, sets: [(&str, Points); 2]) -> String {
    let plane = |point: &[f64]| (point[0], point.get(1).copied().unwrap_or(0.0));
    let all = || sets.iter().flat_map(|(_, points)| points).map(|(name, at)| (*name, plane(at)));
    let (left, right) = span(all().map(|(_, at)| at.0));
    let (bottom, top) = span(all().map(|(_, at)| at.1));
    let (width, height) = ((right - left).max(0.1), (top - bottom).max(0.1));
    let mut labelled: Vec<((f64, f64), Vec<&str>)> = Vec::new();
    for (name, (x, y)) in all() {
        let is_near = |(at, names): &&mut ((f64, f64), Vec<&str>)| {
            !names.is_empty() && (at.0 - x).abs() < 0.2 * width && (at.1 - y).abs() < 0.045 * height
        };
        let shared = labelled.iter_mut().find(is_near).map(|(_, names)| names.push(name));
        labelled.push(((x, y), if shared.is_some() { Vec::new() } else { vec![name] }));
    }
    let mut labels = labelled.into_iter().map(|(_, names)| match names[..] {
        [first, _, _, ..] => format!("{} and {} more", label(first), names.len() - 1),
        _ => Vec::from_iter(names.into_iter().map(label)).join(", "),
    });
    let series = sets.each_ref().map(|(name, points)| {
        let placed = Series::new(*name, points.iter().map(|(_, at)| plane(at)));
        placed.labels(labels.by_ref().take(points.len()))
    });
    let axis = |at: usize| {
        let share = found.inertias.get(at).unwrap_or(&0.0) / found.total_inertia();
        format!("axis {} ({:.0}% of the inertia)", at + 1, 100.0 * share)
    };
    chart(title, &axis(0), &axis(1))
        .x_range(left - 0.08 * width, right + 0.45 * width)
        .scatter(&series)
}

/// The least and the greatest value.
fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.map(|x| (x, x)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

pub fn chart(title: &str, x_label: &str, y_label: &str) -> Chart {
    Chart::new(title, x_label, y_label).size(WIDTH, 380)
}
