//! Which of a stream's channels hold the gaze, and in what unit.

use tacit_core::gaze::Point;
use tacit_files::{Header, excerpt};

use super::description::{Channel, Description};
use super::options::Options;
use crate::source::event::size;
use crate::source::name::bad_name;
use crate::source::{Device, Problem};

/// A point more than this many screens away is taken for a wrong scale.
const MAX_SCREENS_AWAY: f64 = 10.0;
/// A flag is 0 or 1, and a confidence runs between them.
const LEAST_CONFIDENCE: f64 = 0.6;
/// What an EyeLink gives for a lost eye.
const MISSING: f64 = -32_768.0;
/// Connectors that give their channels no type: Gazepoint's, and then EyeLink's two eyes.
const LABELLED: [&[[&str; 2]]; 2] =
    [&[["BPOGX", "BPOGY"]], &[["leftEyeX", "leftEyeY"], ["rightEyeX", "rightEyeY"]]];

/// The channels of one eye, or of both together.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Eye {
    axes: [usize; 2],
    valid: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    eyes: Vec<Eye>,
    size: [f64; 2],
    is_y_up: bool,
    /// What was taken from the description, for the user to see.
    pub summary: String,
    pub device: Device,
}

/// A sample lies nowhere near the screen.
#[derive(Debug, PartialEq)]
pub struct OffScale;

impl Layout {
    /// What neither the stream nor the options say is asked for, and never guessed.
    pub fn find(stream: &Description, options: &Options) -> Result<Self, Problem> {
        let channels = &stream.channels[..];
        let labels = Header::new(channels.iter().map(|it| &it.label));
        let refuse = |what: &str, remedy: &str| {
            bad_name(format!("the LSL stream {} {what}", excerpt(stream.name.as_bytes())), remedy)
        };
        let listed = match channels.iter().all(|it| it.label.is_empty()) {
            true => format!("its {} channels have no labels", channels.len()),
            false => format!("its channels are {}", labels.summary()),
        };
        let named = |name: &String| {
            let number = name.parse().ok().filter(|it| (1..=channels.len()).contains(it));
            labels.find(&[name]).or(number.map(|it: usize| it - 1)).ok_or_else(|| {
                refuse(
                    &format!("has no channel {name:?}; {listed}"),
                    "Give a label, or a number from 1.",
                )
            })
        };
        if stream.is_text {
            return Err(refuse(
                "sends text, and not numbers",
                "Name the tracker's stream of gaze.",
            ));
        }
        let pairs = match &options.axes {
            Some([x, y]) => vec![[named(x)?, named(y)?]],
            None => pairs(channels, &labels),
        };
        let Some(first) = pairs.first().map(|[x, _]| &channels[*x]) else {
            let remedy = "Name them after the stream, as in lsl:NAME,x=1,y=2,size=1920x1080.";
            return Err(refuse(
                &format!("does not say which channels are the gaze; {listed}"),
                remedy,
            ));
        };
        if options.axes.is_none() && first.coordinates == "world" {
            let remedy =
                "Send a surface's gaze or, to read it as it is, name its channels with x and y.";
            return Err(refuse(
                "gives gaze in a head camera's picture, and not on a screen",
                remedy,
            ));
        }

        // Gazepoint's connector calls its fractions "percent".
        let is_fraction = ["normalized", "normalised", "screencoords"].contains(&&*first.unit)
            || (first.unit == "percent" && first.label.ends_with("POGX"));
        let is_pixels = ["pixels", "pixel", "px"].contains(&&*first.unit);
        let stated = stream.screen_px.filter(|_| is_pixels).map(|it| it.map(f64::from));
        let Some(scale) = options.size.or(is_fraction.then_some([1.0; 2])).or(stated) else {
            let what = match &*first.unit {
                "" => "does not give the unit of its gaze".into(),
                unit => {
                    format!("gives gaze in {}, and not the screen's size", excerpt(unit.as_bytes()))
                }
            };
            let remedy = "Add the values at the screen's far edges, as in lsl:NAME,size=1920x1080, \
                          or size=1x1 for fractions.";
            return Err(refuse(&what, remedy));
        };
        // Pupil Labs' own name for a point that is measured from the bottom left.
        let is_y_up = options.is_y_up.unwrap_or(first.label.starts_with("norm_pos"));

        let valid = options.valid.as_ref().map(named).transpose()?;
        let eye =
            |&axes: &[usize; 2]| Eye { axes, valid: valid.or(flag(channels, &labels, axes[0])) };
        let eyes: Vec<Eye> = pairs.iter().map(eye).collect();
        let mut device = stream.device();
        device.screen_px = size(scale).filter(|_| is_pixels).or(device.screen_px);
        let summary = summary(&eyes, channels, scale, is_y_up);
        Ok(Self { eyes, size: scale, is_y_up, summary, device })
    }

    /// The mean of the eyes that were seen.
    pub fn point(&self, values: &[f64]) -> Result<Option<Point>, OffScale> {
        let value = |channel: usize| values.get(channel).copied().unwrap_or(f64::NAN);
        let (mut sum, mut seen) = ([0.0; 2], 0.0);
        for eye in &self.eyes {
            let [x, y] = eye.axes.map(value);
            let is_marked = (x == y && (x == 0.0 || x == -1.0)) || x == MISSING || y == MISSING;
            let is_valid = eye.valid.is_none_or(|flag| value(flag) >= LEAST_CONFIDENCE);
            if is_valid && !is_marked && x.is_finite() && y.is_finite() {
                (sum, seen) = ([sum[0] + x / self.size[0], sum[1] + y / self.size[1]], seen + 1.0);
            }
        }
        let [x, y] = sum.map(|it| it / seen);
        if x.abs().max(y.abs()) > MAX_SCREENS_AWAY {
            return Err(OffScale);
        }
        Ok(Point::from_fractions(x, if self.is_y_up { 1.0 - y } else { y }))
    }
}

/// The first point of both eyes together, or else that of each eye.
fn pairs(channels: &[Channel], labels: &Header) -> Vec<[usize; 2]> {
    let typed = |eye: &&str| {
        let find = |kind| channels.iter().position(|it| it.kind == kind && it.eye == *eye);
        Some([find("screenx")?, find("screeny")?])
    };
    let labelled = |[x, y]: &[&str; 2]| Some([labels.find(&[x])?, labels.find(&[y])?]);
    let by_type = [&["both"][..], &["left", "right"], &[""]]
        .map(|eyes| eyes.iter().filter_map(typed).collect());
    let by_label = LABELLED.map(|eyes| eyes.iter().filter_map(labelled).collect());
    by_type.into_iter().chain(by_label).find(|pairs: &Vec<_>| !pairs.is_empty()).unwrap_or_default()
}

/// The channel that says whether the eye whose point starts at `x` was seen.
fn flag(channels: &[Channel], labels: &Header, x: usize) -> Option<usize> {
    if let Some(stem) = channels[x].label.strip_suffix("POGX") {
        return labels.find(&[&format!("{stem}POGV")]);
    }
    let is_flag = |&at: &usize| {
        let Channel { eye, kind, unit, .. } = &channels[at];
        let is_kind = kind == "validflag"
            || (kind == "confidence" && unit == "normalized")
            || (["valid", "isvalid"].contains(&&*labels.keys()[at]) && unit.starts_with("bool"));
        is_kind && (*eye == channels[x].eye || eye.is_empty() || eye == "both")
    };
    // An eye may have a flag for each of its parts, and the point's own is the first after it.
    (x..channels.len()).chain(0..x).find(is_flag)
}

fn summary(eyes: &[Eye], channels: &[Channel], [width, height]: [f64; 2], is_y_up: bool) -> String {
    let name = |at: usize| match &*channels[at].label {
        "" => format!("channel {}", at + 1),
        label => excerpt(label.as_bytes()),
    };
    let eye = |eye: &Eye| {
        let flag = eye.valid.map(|at| format!(" if {}", name(at))).unwrap_or_default();
        format!("{} and {}{flag}", name(eye.axes[0]), name(eye.axes[1]))
    };
    let (eyes, corner) =
        (eyes.iter().map(eye).collect::<Vec<_>>(), if is_y_up { "bottom" } else { "top" });
    format!(
        "gaze is read from {}, on {width}x{height} from the {corner} left",
        eyes.join(", with ")
    )
}
