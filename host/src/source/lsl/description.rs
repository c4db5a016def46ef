//! What a stream says of itself, in the XML that XDF's conventions lay out.

use roxmltree::{Document, Node};

use crate::source::event::{rate, size};
use crate::source::{Device, Problem, ProblemKind};

pub const MAX_CHANNELS: usize = 4_096;
const MAX_BYTES: usize = 4 << 20;
/// The parser recurses, and a real description is five deep.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: String,
    pub kind: String,
    pub source_id: String,
    pub host: String,
    pub is_text: bool,
    pub rate_hz: Option<f64>,
    pub screen_px: Option<[u32; 2]>,
    /// One for each value of a sample. Those that the stream does not describe are blank.
    pub channels: Vec<Channel>,
}

/// All but the label are in lower case.
#[derive(Clone, Debug, Default)]
pub struct Channel {
    pub label: String,
    pub eye: String,
    pub kind: String,
    pub unit: String,
    pub coordinates: String,
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|it| it.tag_name().name().eq_ignore_ascii_case(name))
}

fn text<'a>(node: Node<'a, 'a>, name: &str) -> &'a str {
    child(node, name).and_then(|it| it.text()).unwrap_or_default().trim()
}

/// liblsl writes no comments, and escapes every bracket in a text.
fn is_too_deep(xml: &str) -> bool {
    let mut depth = 0usize;
    xml.split('<').skip(1).any(|tag| {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!is_empty)
        };
        depth > MAX_DEPTH
    })
}

impl Description {
    pub fn parse(xml: &str) -> Result<Self, Problem> {
        let garbled = |why: &dyn std::fmt::Display| {
            let message = format!("an LSL stream's description cannot be read: {why}");
            Problem::new(ProblemKind::Garbled, message, "Check the program that sends it.")
        };
        if xml.len() > MAX_BYTES || is_too_deep(xml) {
            return Err(garbled(&"it is over 4 MiB, or 64 levels deep"));
        }
        let document = Document::parse(xml).map_err(|error| garbled(&error))?;
        let info = document.root_element();
        let count = text(info, "channel_count").parse().ok().filter(|&it| it <= MAX_CHANNELS);
        let count = count.ok_or_else(|| garbled(&"it has no count of channels up to 4,096"))?;

        let listed = child(info, "desc").and_then(|desc| child(desc, "channels"));
        let listed = listed.iter().flat_map(Node::children).filter(Node::is_element);
        let mut channels: Vec<_> = listed
            .map(|node| {
                let [eye, kind, unit, coordinates] = ["eye", "type", "unit", "coordinate_system"]
                    .map(|name| text(node, name).to_lowercase());
                Channel { label: text(node, "label").into(), eye, kind, unit, coordinates }
            })
            .collect();
        channels.resize(count, Channel::default());

        let display = info.descendants().find(|it| it.has_tag_name("resolution_primary"));
        let sides = |node| ["X", "Y"].map(|side| text(node, side).parse().unwrap_or(0.0));
        Ok(Self {
            name: text(info, "name").into(),
            kind: text(info, "type").into(),
            source_id: text(info, "source_id").into(),
            host: text(info, "hostname").into(),
            is_text: text(info, "channel_format") == "string",
            rate_hz: text(info, "nominal_srate").parse().ok().and_then(rate),
            screen_px: display.map(sides).and_then(size),
            channels,
        })
    }

    pub fn device(&self) -> Device {
        let model = format!("{} stream on {}", self.kind, self.host);
        let device = Device::new(format!("lsl:{}", self.name), &model, &self.source_id);
        Device { rate_hz: self.rate_hz, screen_px: self.screen_px, ..device }
    }
}
