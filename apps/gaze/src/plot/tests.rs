//! Fixations are drawn where they were.

use tacit_core::gaze::{Fixation, Screen};

use super::raster::PAPER;
use super::*;

fn screen() -> Screen {
    Screen::new([400, 300], [400, 300], 600).unwrap()
}

fn filled(mut plot: Plot) -> Plot {
    for (x, y, duration_us) in [(100.0, 60.0, 900_000), (300.0, 200.0, 300_000), (-900.0, 1e6, 1)] {
        plot.add(&Fixation::new(0, duration_us, screen().point_at(x, y).unwrap()), 0).unwrap();
    }
    plot
}

fn saved(png: &[u8]) -> Background {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, png).unwrap();
    Background::read(file.path()).unwrap()
}

fn decoded(png: &[u8]) -> ([u32; 2], Vec<[u8; 4]>) {
    let picture = saved(png).decode().unwrap();
    ([picture.width(), picture.height()], picture.data().as_chunks().0.to_vec())
}

#[test]
fn a_heat_map_is_darkest_where_the_eyes_stayed_longest_and_shows_the_screenshot_elsewhere() {
    let blue = [0, 0, 255, 255];
    let screenshot = saved(&raster::to_png(raster::picture([2, 2], iter::repeat(blue))).unwrap());
    let plot = filled(Plot::heat_map(screen(), 1.0));
    let green =
        |x: usize, y: usize| plot.to_png(None).map(|png| decoded(&png).1[y * 400 + x][1]).unwrap();
    assert!(green(100, 60) < green(300, 200) && green(300, 200) < PAPER[1]);
    let (size, pixels) = decoded(&plot.to_png(Some(&screenshot)).unwrap());
    assert_eq!((size, pixels[200 * 400 + 100]), ([400, 300], blue));
}

#[test]
fn a_scan_path_joins_its_discs_and_keeps_its_caption_as_text() {
    let plot = filled(Plot::scan_path(screen()));
    let svg = plot.to_svg(None, "<script>&\u{1}").unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let discs: Vec<_> =
        named("circle").map(|disc| (disc.attribute("cx"), disc.attribute("cy"))).collect();
    assert_eq!(discs[..2], [(Some("100.0"), Some("60.0")), (Some("300.0"), Some("200.0"))]);
    assert_eq!(named("title").next().unwrap().text(), Some("<script>& "));

    let (_, pixels) = decoded(&plot.to_png(None).unwrap());
    let is_inked = |x: usize, y: usize| pixels[y * 400 + x] != PAPER;
    assert!(is_inked(100, 60) && is_inked(200, 130) && !is_inked(300, 60));
}

#[test]
fn an_unreadably_long_scan_path_is_refused() {
    let (mut plot, fixation) = (Plot::scan_path(screen()), Fixation::new(0, 1, Default::default()));
    assert_eq!((0..).position(|_| plot.add(&fixation, 0).is_err()), Some(scan_path::MAX_FIXATIONS));
}
