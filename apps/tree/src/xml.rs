//! XML as elements that know their lines.

use std::path::{Path, PathBuf};

use super::{Location, MAX_FILE_BYTES, Problem, lenient};

/// The longest name or attribute value.
const MAX_VALUE_BYTES: usize = 4000;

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
        // Blank lines before the declaration are not XML, but do no harm.
        let text = self.text.trim_start();
        let first_line = 1 + self.text[..self.text.len() - text.len()].matches('\n').count();
        let below = |lines: usize| Location { line: first_line + lines, ..file.clone() };
        if text.is_empty() {
            return Err(
                file.problem("it is empty; a tree's file starts with <root BTCPP_format=\"4\">")
            );
        }
        let strict = lenient::to_strict(text)
            .map_err(|(at, why)| below(text[..at].matches('\n').count()).problem(why))?;
        let document = roxmltree::Document::parse(&strict).map_err(|error| {
            below(error.pos().row as usize - 1)
                .problem(format_args!("not well-formed XML: {error}"))
        })?;
        let newlines: Vec<usize> = strict.match_indices('\n').map(|(at, _)| at).collect();
        let locate = |offset: usize| below(newlines.partition_point(|&newline| newline < offset));
        Element::of(document.root_element(), &locate)
    }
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

    /// Its attributes, apart from those that name it, and scripts and notes, which start with `_`.
    pub(super) fn ports(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        pairs.filter(|&(name, _)| name != "ID" && name != "name" && !name.starts_with('_'))
    }
}
