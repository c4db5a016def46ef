//! A compiled tree as an outline or a picture.

use askama::Template;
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

#[derive(Template)]
#[template(path = "tree.svg")]
struct Picture {
    width: usize,
    height: usize,
    nodes: Vec<NodeBox>,
}

struct NodeBox {
    x: usize,
    y: usize,
    width: usize,
    /// The top left corner of its parent's box.
    parent: Option<(usize, usize)>,
    op: Op,
    label: String,
}

/// The tree as an SVG picture: a box for each node, indented under its parent.
pub fn svg(tree: &Tree<'_>) -> String {
    const MARGIN: usize = 12;
    const PITCH: usize = 28;
    let rows = rows(tree);
    let corner = |row: &Row| (MARGIN + row.depth * PITCH, MARGIN + usize::from(row.node) * PITCH);
    let place = |row: &Row| {
        let ((x, y), label) = (corner(row), row.label());
        // A monospaced letter is 0.6 of its size wide, and an East Asian one about twice that.
        let columns: usize = label.chars().map(|c| 1 + usize::from(c >= '\u{2e80}')).sum();
        let parent = row.parent.and_then(|parent| rows.get(usize::from(parent))).map(corner);
        NodeBox { x, y, width: columns * 73 / 10 + 16, parent, op: row.op, label }
    };
    let nodes: Vec<NodeBox> = rows.iter().map(place).collect();
    let width = nodes.iter().map(|node| node.x + node.width + MARGIN).max().unwrap_or(0);
    Picture { width, height: 2 * MARGIN + nodes.len() * PITCH, nodes }.to_string()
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
