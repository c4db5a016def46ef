//! XML as elements that know their lines.

use std::path::{Path, PathBuf};

use super::{Location, MAX_FILE_BYTES, Problem};

/// As in BehaviorTree.CPP. The parser recurses, so this is checked before it runs.
const MAX_NESTING: usize = 256;

/// The longest attribute value, and the most attributes on an element.
const MAX_VALUE_BYTES: usize = 1000;
const MAX_ATTRIBUTES: usize = 255;

/// The text of a tree file.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where it was read from, which its `include`s are relative to.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let text = tacit_files::read_text(path, MAX_FILE_BYTES)?;
        Ok(Self { name: path.display().to_string(), text, path: Some(path.into()) })
    }

    pub(super) fn parse(&self) -> Result<Element, Problem> {
        let file = Location::whole(&self.name);
        let newlines: Vec<usize> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        // Blank lines before the declaration are not XML, but do no harm.
        let text = self.text.trim_start();
        let skipped = self.text.len() - text.len();
        let at = |offset: usize| Location {
            line: 1 + newlines.partition_point(|&newline| newline < offset + skipped),
            ..file.clone()
        };
        if text.is_empty() {
            return Err(
                file.problem("it is empty; a tree's file starts with <root BTCPP_format=\"4\">")
            );
        }
        if let Some((offset, message)) = past_a_limit(text) {
            return Err(at(offset).problem(message));
        }
        let document = roxmltree::Document::parse(text).map_err(|error| {
            let line = at(0).line + error.pos().row as usize - 1;
            Location { line, ..file.clone() }.problem(format_args!("not well-formed XML: {error}"))
        })?;
        Element::of(document.root_element(), &at)
    }
}

/// Finds nesting or a list of attributes that would cost the parser too much.
fn past_a_limit(text: &str) -> Option<(usize, String)> {
    let (mut depth, mut at) = (0usize, 0);
    while let Some(found) = text[at..].find('<') {
        at += found;
        let rest = &text[at..];
        let unnested = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("</", ">")];
        if let Some((open, close)) = unnested.into_iter().find(|(open, _)| rest.starts_with(open)) {
            depth = depth.saturating_sub((open == "</").into());
            at += open.len() + rest[open.len()..].find(close)?;
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = rest.bytes().position(|byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && byte == b'>'
        });
        if attributes > MAX_ATTRIBUTES {
            return Some((at, format!("an element may have at most {MAX_ATTRIBUTES} attributes")));
        }
        let end = end?;
        depth += usize::from(!rest[..end].ends_with('/'));
        if depth > MAX_NESTING {
            return Some((at, format!("too deep: elements nest more than {MAX_NESTING} deep")));
        }
        at += end;
    }
    None
}

#[derive(Clone, Debug)]
pub(super) struct Element {
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) at: Location,
}

impl Element {
    fn of(node: roxmltree::Node, locate: &dyn Fn(usize) -> Location) -> Result<Self, Problem> {
        let (tag, at) = (node.tag_name().name(), locate(node.range().start));
        let texts = node.attributes().flat_map(|attribute| [attribute.name(), attribute.value()]);
        if texts.chain([tag]).any(|text| text.len() > MAX_VALUE_BYTES) {
            return Err(at.problem(format_args!(
                "a name or value is longer than {MAX_VALUE_BYTES} bytes; shorten it"
            )));
        }
        let attributes = node.attributes().filter(|attribute| attribute.namespace().is_none());
        let children = node.children().filter(roxmltree::Node::is_element);
        Ok(Self {
            tag: tag.into(),
            attributes: attributes
                .map(|found| (found.name().into(), found.value().into()))
                .collect(),
            children: children.map(|child| Self::of(child, locate)).collect::<Result<_, _>>()?,
            at,
        })
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn require(&self, name: &str) -> Result<&str, Problem> {
        let value = self.get(name).map(str::trim).filter(|value| !value.is_empty());
        value.ok_or_else(|| self.at.problem(format_args!("<{}> needs {name}=\"...\"", self.tag)))
    }

    /// The type of a node, in the compact form or the explicit one.
    pub(super) fn node_type(&self) -> Result<&str, Problem> {
        match self.tag.as_str() {
            "Action" | "Condition" | "Control" | "Decorator" => self.require("ID"),
            tag => Ok(tag),
        }
    }

    /// Its attributes, apart from those that name it or that only an editor reads.
    pub(super) fn ports(&self) -> impl Iterator<Item = (&str, &str)> {
        const NOT_PORTS: [&str; 6] =
            ["ID", "name", "_autoremap", "_description", "_uid", "_fullpath"];
        let pairs = self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        pairs.filter(|(name, _)| !NOT_PORTS.contains(name))
    }
}
