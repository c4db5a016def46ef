//! The trees of some files and of all that they include.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::model::{Host, Model};
use super::xml::{Element, Source};
use super::{Location, MAX_FILE_BYTES, Problem, suggestion};

const MAX_INCLUDE_DEPTH: usize = 32;

pub(super) struct Definition {
    pub(super) id: String,
    pub(super) root: Element,
    pub(super) at: Location,
    /// Which of the sources given brought it in.
    pub(super) source: usize,
}

impl Definition {
    pub(super) fn is_layer(&self) -> bool {
        self.root.node_type() == Ok("Layer")
    }
}

pub(super) struct Library {
    /// In the order in which their IDs first appear.
    pub(super) trees: Vec<Definition>,
    pub(super) model: Model,
    pub(super) main: Option<(String, Location)>,
    pub(super) last_file: Location,
    by_id: HashMap<String, usize>,
    pub(super) files_read: HashSet<PathBuf>,
    bytes_read: u64,
}

impl Library {
    pub(super) fn read(sources: &[Source], host: &Host) -> Result<Self, Problem> {
        let mut library = Self {
            trees: Vec::new(),
            model: Model::new(host)?,
            main: None,
            last_file: Location::whole(sources.last().map_or("no file", |source| &source.name)),
            by_id: HashMap::new(),
            files_read: HashSet::new(),
            bytes_read: 0,
        };
        for (number, source) in sources.iter().enumerate() {
            library.add_file(source, host, number, 0)?;
        }
        Ok(library)
    }

    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.trees.iter().map(|tree| tree.id.as_str())
    }

    /// The tree to start from: the one that is `chosen`, or that a file names, or that is no other's
    /// subtree. If several are none's, a `guess` takes the first.
    pub(super) fn main_tree(&self, chosen: Option<&str>, guess: bool) -> Result<usize, Problem> {
        let plain = || self.trees.iter().filter(|tree| !tree.is_layer());
        let named = self.main.as_ref().map(|(id, at)| (id.as_str(), at));
        let (id, at) = match chosen.map(|id| (id, &self.last_file)).or(named) {
            Some(found) => found,
            None => {
                let subtrees = self.elements().filter(|element| element.tag == "SubTree");
                let used: HashSet<&str> =
                    subtrees.filter_map(|call| call.require("ID").ok()).collect();
                let unused: Vec<_> = plain().filter(|tree| !used.contains(&*tree.id)).collect();
                match (&unused[..], unused.iter().find(|tree| tree.id == "MainTree")) {
                    ([tree], _) | (_, Some(tree)) => (tree.id.as_str(), &tree.at),
                    ([first, ..], _) if guess => (first.id.as_str(), &first.at),
                    ([], _) => {
                        return Err(self.last_file.problem("there is no main <BehaviorTree>"));
                    }
                    _ => {
                        return Err(self.last_file.problem(
                            "there are several trees; name one with main_tree_to_execute=\"...\" on <root>",
                        ));
                    }
                }
            }
        };
        self.find(id).filter(|&tree| !self.trees[tree].is_layer()).ok_or_else(|| {
            let known = plain().map(|tree| tree.id.as_str());
            at.problem(format_args!("there is no main tree {id}{}", suggestion(id, known)))
        })
    }

    /// Every node of every tree, in the order of the files.
    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> {
        let mut unseen: Vec<&Element> = self.trees.iter().rev().map(|tree| &tree.root).collect();
        std::iter::from_fn(move || {
            unseen.pop().inspect(|node| unseen.extend(node.children.iter().rev()))
        })
    }

    fn add_file(
        &mut self,
        source: &Source,
        host: &Host,
        number: usize,
        depth: usize,
    ) -> Result<(), Problem> {
        // A file is read once, so files may include each other.
        let path = source.path.as_ref().and_then(|path| path.canonicalize().ok());
        if path.is_some_and(|path| !self.files_read.insert(path)) {
            return Ok(());
        }
        let root = source.parse()?;
        if root.tag == "TreeNodesModel" {
            return self.model.declare(&root, host);
        }
        if root.tag != "root" {
            return Err(root.at.problem("the outermost element must be <root BTCPP_format=\"4\">"));
        }
        if let Some(other) = root.get("BTCPP_format").filter(|format| format.trim() != "4") {
            return Err(root.at.problem(format_args!("BTCPP_format is {other}; Tacit reads 4")));
        }
        for child in &root.children {
            match child.tag.as_str() {
                "BehaviorTree" => self.add_tree(child, number)?,
                "TreeNodesModel" => self.model.declare(child, host)?,
                "include" => {
                    let included = self.included(source, child, depth)?;
                    self.add_file(&included, host, number, depth + 1)?;
                }
                other => {
                    return Err(child.at.problem(format_args!(
                        "<{other}> cannot be directly under <root>; put it in a <BehaviorTree>"
                    )));
                }
            }
        }
        if let Some(main) = root.get("main_tree_to_execute").filter(|_| depth == 0) {
            // An editor names a main tree in every file, even one that holds only layers.
            if !self.find(main).is_some_and(|tree| number > 0 && self.trees[tree].is_layer()) {
                self.main = Some((main.into(), root.at.clone()));
            }
        }
        Ok(())
    }

    fn included(
        &mut self,
        from: &Source,
        include: &Element,
        depth: usize,
    ) -> Result<Source, Problem> {
        if include.get("ros_pkg").is_some() {
            return Err(include
                .at
                .problem("Tacit lacks ros_pkg; give a path relative to this file"));
        }
        let folder = from.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let path = folder.join(include.require("path")?.replace('\\', "/"));
        if path.exists() && !path.is_file() {
            return Err(include.at.problem(format_args!("{} is not a plain file", path.display())));
        }
        let source = Source::read(&path).map_err(|problem| include.at.problem(problem))?;
        self.bytes_read += source.text.len() as u64;
        if depth >= MAX_INCLUDE_DEPTH || self.bytes_read > 4 * MAX_FILE_BYTES {
            return Err(include.at.problem(format_args!(
                "includes may nest {MAX_INCLUDE_DEPTH} deep and come to {} MiB",
                (4 * MAX_FILE_BYTES) >> 20
            )));
        }
        Ok(source)
    }

    fn add_tree(&mut self, tree: &Element, source: usize) -> Result<(), Problem> {
        let id = tree.get("ID").unwrap_or("MainTree").trim();
        let [root] = tree.children.as_slice() else {
            return Err(tree.at.problem(format_args!(
                "the tree {id} must have exactly one child, not {}; use a Sequence or Fallback",
                tree.children.len()
            )));
        };
        let definition =
            Definition { id: id.into(), root: root.clone(), at: tree.at.clone(), source };
        match self.find(id) {
            Some(earlier) if self.trees[earlier].source == source => {
                return Err(tree.at.problem(format_args!(
                    "the tree {id} is already defined at {}; rename one",
                    self.trees[earlier].at
                )));
            }
            Some(earlier) => self.trees[earlier] = definition,
            None => {
                self.by_id.insert(id.into(), self.trees.len());
                self.trees.push(definition);
            }
        }
        Ok(())
    }
}
