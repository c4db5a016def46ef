//! Checks every tree as it is written, whether or not anything uses it.

use tacit_core::tree::Op;

use super::library::Library;
use super::xml::Element;
use super::{Problem, suggestion};

/// A `SubTree` element, and the tree that it names.
type Call<'a> = (&'a Element, usize);

pub(super) fn check(library: &Library) -> Result<(), Problem> {
    let mut calls = vec![Vec::new(); library.trees.len()];
    for (tree, calls) in library.trees.iter().zip(&mut calls) {
        node(library, &tree.root, None, calls)?;
    }
    no_cycle(library, &calls)
}

fn node<'a>(
    library: &Library,
    element: &'a Element,
    parent: Option<Op>,
    calls: &mut Vec<Call<'a>>,
) -> Result<(), Problem> {
    let fail = |message: String| Err(element.at.problem(message));
    let name = element.node_type()?;
    if let Some((script, _)) = element.ports().find(|(port, _)| port.starts_with('_')) {
        return fail(format!("Tacit lacks scripts such as {script}: use a condition or an action"));
    }
    if (name == "Branch") != (parent == Some(Op::Layer)) || (name == "Layer" && parent.is_some()) {
        return fail(
            "a Layer must be the root of its tree, with Branch nodes as its children".into(),
        );
    }
    let children = element.children.len();
    if name == "SubTree" {
        let id = element.require("ID")?;
        return match library.find(id) {
            None => fail(format!("there is no tree {id}{}", suggestion(id, library.ids()))),
            Some(tree) if library.trees[tree].is_layer() => {
                fail(format!("{id} is a layer, and cannot be a SubTree; give it to an agent"))
            }
            Some(_) if children > 0 => fail("a SubTree cannot have children".into()),
            Some(tree) => {
                calls.push((element, tree));
                Ok(())
            }
        };
    }
    let kind = library.model.type_of(element)?;
    let allowed = kind.op.children();
    if !allowed.contains(&children) {
        let wanted = match allowed.into_inner() {
            (_, 0) => "no children".into(),
            (_, 1) => "exactly one child".into(),
            (least, most) => format!("from {least} to {most} children"),
        };
        return fail(format!("{name} must have {wanted}, but has {children}"));
    }
    let declared = || kind.ports.iter().map(|port| port.name.as_str());
    if let Some((port, _)) = element.ports().find(|(port, _)| !declared().any(|name| name == *port))
    {
        return fail(format!("{name} has no input port {port}{}", suggestion(port, declared())));
    }
    element.children.iter().try_for_each(|child| node(library, child, Some(kind.op), calls))
}

/// A depth-first search with its own stack, since a chain of subtrees may be long.
fn no_cycle(library: &Library, calls: &[Vec<Call<'_>>]) -> Result<(), Problem> {
    let mut next_call = vec![0; calls.len()];
    let mut on_path = vec![false; calls.len()];
    for start in 0..calls.len() {
        let mut path = vec![start];
        while let Some(&tree) = path.last() {
            let call = calls[tree].get(next_call[tree]);
            on_path[tree] = call.is_some();
            let Some(&(element, callee)) = call else {
                path.pop();
                continue;
            };
            if on_path[callee] {
                let cycle =
                    path.iter().skip_while(|&&tree| tree != callee).take(20).chain([&callee]);
                let ids: Vec<&str> = cycle.map(|&tree| library.trees[tree].id.as_str()).collect();
                return Err(element.at.problem(format_args!(
                    "a cycle of subtrees: {}; use Repeat to do something again",
                    ids.join(" -> ")
                )));
            }
            next_call[tree] += 1;
            path.push(callee);
        }
    }
    Ok(())
}
