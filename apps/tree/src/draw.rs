//! A compiled tree as an outline or a picture.

use std::fmt::Write;

use serde::Serialize;
use tacit_core::tree::{Op, Tree};

/// One node, in the order of the file.
#[derive(Clone, Debug, Serialize)]
pub struct Row<'a> {
    pub node: u16,
    pub depth: usize,
    pub parent: Option<u16>,
    pub tag: &'a str,
    pub name: &'a str,
    pub ports: &'a str,
    #[serde(skip)]
    pub op: Op,
    #[serde(skip)]
    is_last_child: bool,
}

impl Row<'_> {
    /// Such as `Timeout msec=500 "give up"`, on one line and free of terminal codes.
    pub fn label(&self) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!("\"{}\"", self.name) };
        let parts: Vec<&str> =
            [self.tag, self.ports, &name].into_iter().filter(|p| !p.is_empty()).collect();
        tacit_files::printable(&parts.join(" "))
    }
}

/// Every node of the main tree, then of each layer.
pub fn rows<'a>(tree: &Tree<'a>) -> Vec<Row<'a>> {
    let mut ancestors: Vec<(u16, u32)> = Vec::new();
    let nodes = (0..tree.node_count()).filter_map(|index| Some((index, tree.node(index)?)));
    let rows = nodes.map(|(index, node)| {
        ancestors.retain(|&(_, end)| end > u32::from(index));
        let (parent, depth) = (ancestors.last().copied(), ancestors.len());
        let end = u32::from(index) + u32::from(node.span);
        ancestors.push((index, end));
        Row {
            node: index,
            depth,
            parent: parent.map(|(parent, _)| parent),
            tag: node.tag,
            name: node.name,
            ports: node.ports,
            op: node.op,
            is_last_child: parent.is_none_or(|(_, parent_end)| parent_end == end),
        }
    });
    rows.collect()
}

/// The tree as lines of text.
pub fn outline(tree: &Tree<'_>) -> String {
    let mut lines = Vec::new();
    let mut rails: Vec<&str> = Vec::new();
    for row in rows(tree) {
        rails.truncate(row.depth.saturating_sub(1));
        let (twig, rail) =
            if row.is_last_child { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        if row.depth == 0 {
            lines.extend((row.node > 0).then(String::new));
            lines.push(row.label());
        } else {
            lines.push(format!("{}{twig}{}", rails.concat(), row.label()));
            rails.push(rail);
        }
    }
    lines.join("\n")
}

/// The tree as an SVG picture: a box for each node, indented under its parent.
pub fn svg(tree: &Tree<'_>) -> String {
    const MARGIN: usize = 12;
    const INDENT: usize = 28;
    const PITCH: usize = 28;
    const HEIGHT: usize = 22;
    let rows = rows(tree);
    let corner = |row: &Row| (MARGIN + row.depth * INDENT, MARGIN + usize::from(row.node) * PITCH);
    let (mut body, mut width) = (String::new(), 0);
    for row in &rows {
        let ((x, y), label) = (corner(row), row.label());
        let (fill, radius) = match row.op {
            Op::Condition => ("#fdf0c8", HEIGHT / 2),
            Op::Action => ("#d3ecd5", 3),
            Op::Point | Op::Layer | Op::Branch => ("#e8d9f3", 3),
            _ => ("#dde7f5", 3),
        };
        // A monospaced letter is 0.6 of its size wide, and an East Asian one about twice that.
        let columns: usize =
            label.chars().map(|letter| 1 + usize::from(letter >= '\u{2e80}')).sum();
        let box_width = columns * 73 / 10 + 16;
        width = width.max(x + box_width + MARGIN);
        if let Some(parent) = row.parent.and_then(|parent| rows.get(usize::from(parent))) {
            let (left, top) = corner(parent);
            let (rail, from, to) = (left + INDENT / 2, top + HEIGHT, y + HEIGHT / 2);
            let _ = write!(
                body,
                r##"<path d="M{rail} {from}V{to}H{x}" fill="none" stroke="#89919c"/>"##
            );
        }
        let text = label.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = writeln!(
            body,
            r##"<rect x="{x}" y="{y}" width="{box_width}" height="{HEIGHT}" rx="{radius}" fill="{fill}" stroke="#89919c"/><text x="{}" y="{}">{text}</text>"##,
            x + 8,
            y + 15
        );
    }
    let height = 2 * MARGIN + rows.len() * PITCH;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="12" fill="#1c2128">
<rect width="100%" height="100%" fill="#fff"/>
{body}</svg>
"##
    )
}

#[cfg(test)]
mod tests {
    use tacit_core::format;
    use tacit_core::tree::KIND;

    use super::*;
    use crate::{Host, Source, compile};

    #[test]
    fn a_compiled_name_that_xml_cannot_hold_is_still_drawn() {
        let xml = "<root><BehaviorTree ID='Main'><AlwaysSuccess name='~~~'/></BehaviorTree></root>";
        let mut bytes =
            compile(&[Source::new("a.xml", xml)], &Host::default(), None).unwrap().bytes;
        let name = bytes.windows(3).position(|window| window == b"~~~").unwrap();
        bytes[name..name + 3].copy_from_slice("\u{ffff}".as_bytes());
        format::seal(KIND, &mut bytes).unwrap();
        assert!(roxmltree::Document::parse(&svg(&Tree::open(&bytes).unwrap())).is_ok());
    }
}
