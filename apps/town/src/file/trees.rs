//! The trees in the files that a user names: XML, a town's file, or compiled bytes.

use std::path::{Path, PathBuf};

use tacit_core::town::{self, Capacity};
use tacit_core::tree::Tree;

use super::description::Name;
use super::vocabulary::Vocabulary;
use crate::{Loaded, MAX_FILE_BYTES, TownFile};
use tacit_tree::{Compiled, Host, Location, Problem, Source, read_binary};

/// Compiles `files` together, or opens one that is compiled. They are laid over the shipped trees
/// if they are `for_a_town`, or if one of them is a town's file, which also brings its own trees
/// and words.
pub fn read_trees(
    files: &[PathBuf],
    for_a_town: bool,
    main: Option<&str>,
) -> Result<Compiled, Problem> {
    let (mut town, mut sources) = (None, Vec::new());
    for path in files {
        let at = Location::whole(&path.display().to_string());
        if let Some(bytes) = read_binary(path, MAX_FILE_BYTES)? {
            if files.len() > 1 || main.is_some() {
                return Err(at.problem("it is compiled, and cannot be changed; give its sources"));
            }
            let bytes = tree_in(bytes).map_err(|error| at.problem(error))?;
            return Ok(Compiled { bytes, unused: Vec::new(), files: vec![path.clone()] });
        } else if !is_toml(path) {
            sources.push(Source::read(path)?);
        } else if town.replace(TownFile::read(path)?).is_some() {
            return Err(at.problem("this is a second town's file; give only one"));
        }
    }
    match town {
        Some(town) => compile_trees(&town, &sources, main),
        None if for_a_town => Vocabulary::default().compile(&sources, main),
        None => tacit_tree::compile(&sources, &Host::default(), main),
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The tree of a compiled town, or else the bytes themselves, checked.
fn tree_in(bytes: Vec<u8>) -> Result<Vec<u8>, town::Error> {
    if town::KIND.matches(&bytes) {
        return Ok(Loaded::open(&bytes, Capacity::default())?.memory.town().tree_bytes().into());
    }
    Tree::open(&bytes)?;
    Ok(bytes)
}

impl TownFile {
    /// The files of its trees, and all that they include.
    pub fn tree_files(&self) -> Result<Vec<PathBuf>, Problem> {
        compile_trees(self, &[], None).map(|compiled| compiled.files)
    }
}

/// Compiles a town's trees with its own words, and with `more` laid over them.
pub(crate) fn compile_trees(
    file: &TownFile,
    more: &[Source],
    main: Option<&str>,
) -> Result<Compiled, Problem> {
    let read = |name: &Name| {
        let path = file.folder.join(name.get_ref().replace('\\', "/"));
        Source::read(&path).map_err(|problem| file.at(name).problem(problem))
    };
    let sources: Vec<Source> = file.town.trees.iter().map(read).collect::<Result<_, _>>()?;
    Vocabulary::of(file)?.compile(&[&sources, more].concat(), main)
}
