//! A plot as an SVG file that needs no other.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::path::{self, ScanPath};
use super::raster::PAPER;
use super::{Background, Layer, Plot, PlotError, heat};

/// The strip for the caption and the key, in pens.
const STRIP: f64 = 30.0;
const CAPTION_CHARS: usize = 72;

pub(super) fn draw(
    plot: &Plot,
    background: Option<&Background>,
    caption: &str,
) -> Result<String, PlotError> {
    let size @ [width, height] = plot.screen.size_px().map(f64::from);
    let image = |media_type: &str, bytes: &[u8]| {
        let data = BASE64_STANDARD.encode(bytes);
        format!(
            r#"<image width="{width}" height="{height}" preserveAspectRatio="none" href="data:{media_type};base64,{data}"/>"#
        )
    };
    let screenshot =
        background.map(|picture| image(picture.media_type, &picture.bytes)).unwrap_or_default();
    let (layer, key) = match &plot.layer {
        Layer::Heat(heat) => {
            (image("image/png", &heat.picture().to_png()?), key(&heat::COLOURS, "no time", "most"))
        }
        Layer::Path(path) => (scan_path(path, size), key(&path::COLOURS, "first", "last")),
    };
    let (scale, paper) = (width / 800.0, css(PAPER));
    let total = (height + STRIP * scale).ceil();
    let title = escape(caption);
    let surplus = caption.chars().count().saturating_sub(CAPTION_CHARS);
    let shown = escape(&caption.chars().skip(surplus).collect::<String>());
    let cut = if surplus > 0 { "…" } else { "" };
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {total}" width="{width}" height="{total}" role="img" font-family="sans-serif">
<title>{title}</title>
<rect width="{width}" height="{total}" fill="white"/>
<svg width="{width}" height="{height}">
<rect width="{width}" height="{height}" fill="{paper}"/>
{screenshot}
{layer}
</svg>
<g transform="translate(0 {height}) scale({scale})" font-size="12" fill="#333">
<text x="10" y="19">{cut}{shown}</text>
{key}
</g>
</svg>
"##
    ))
}

fn scan_path(path: &ScanPath, size: [f64; 2]) -> String {
    let (stops, pen) = (path.stops(size), path::pen(size));
    let (mut route, mut discs) = (String::new(), String::new());
    for (number, stop) in (1..).zip(&stops) {
        let ([x, y], radius, fill) = (stop.place, stop.radius, css(stop.colour));
        let (start_ms, duration_ms) =
            (stop.fixation.start_us / 1000, stop.fixation.duration_us() / 1000);
        route += &format!("{}{x:.1} {y:.1}", if stop.from.is_some() { 'L' } else { 'M' });
        discs += &format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"><title>{number}: {duration_ms} ms from {start_ms} ms</title></circle>
<text x="{x:.1}" y="{y:.1}" dy=".35em" font-size="{:.1}" fill="white" stroke="none" pointer-events="none">{number}</text>
"#,
            radius.min(11.0 * pen)
        );
    }
    let (rim, line) = (css(path::RIM), css(path::LINE));
    format!(
        r#"<g stroke="{rim}" stroke-width="{pen}" stroke-linejoin="round" fill="none" text-anchor="middle">
<path d="{route}" stroke-width="{:.1}"/>
<path d="{route}" stroke="{line}"/>
{discs}</g>"#,
        2.4 * pen
    )
}

fn key(colours: &[[u8; 4]], least: &str, most: &str) -> String {
    let stop = |(index, &colour)| {
        let offset = index as f64 / (colours.len() - 1) as f64;
        format!(r#"<stop offset="{offset}" stop-color="{}"/>"#, css(colour))
    };
    let stops: String = colours.iter().enumerate().map(stop).collect();
    format!(
        r##"<linearGradient id="key">{stops}</linearGradient>
<text x="634" y="19" text-anchor="end">{least}</text>
<rect x="640" y="10" width="110" height="10" fill="url(#key)"/>
<text x="756" y="19">{most}</text>"##
    )
}

fn css([red, green, blue, alpha]: [u8; 4]) -> String {
    format!("rgba({red},{green},{blue},{:.2})", f64::from(alpha) / 255.0)
}

fn escape(text: &str) -> String {
    tacit_files::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
