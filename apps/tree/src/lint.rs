//! Checks every tree as it is written, whether or not anything uses it.

use tacit_core::tree::Op;
use tacit_core::tree::encoding::HOOKS;

use super::keys::{KeyRef, check_name, key_in};
use super::library::Library;
use super::values::{PortType, parse_bool};
use super::xml::Element;
use super::{Problem, script, suggestion};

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
    attributes(element, name)?;
    if (name == "Branch") != (parent == Some(Op::Layer)) || (name == "Layer" && parent.is_some()) {
        return fail(
            "a Layer must be the root of its tree, with Branch nodes as its children".into(),
        );
    }
    let children = element.children.len();
    if name == "SubTree" {
        let id = element.require("ID")?;
        return match library.find(id) {
            None => {
                let known = suggestion(id, library.ids());
                let stop = if known.ends_with('?') { "" } else { "." };
                fail(format!(
                    "there is no tree {id}{known}{stop} If it is in another file, give that too"
                ))
            }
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
            (least, most) if least == most => format!("{least} children"),
            (least, most) => format!("from {least} to {most} children"),
        };
        return fail(format!("{name} must have {wanted}, but has {children}"));
    }
    let declared = || kind.ports.iter().map(|port| port.name.as_str());
    if let Some((port, _)) = element.ports().find(|(port, _)| !declared().any(|name| name == *port))
    {
        return fail(format!("{name} has no input port {port}{}", suggestion(port, declared())));
    }
    let yielding = element.children.iter().filter(|child| child.node_type() == Ok("AsyncSequence"));
    if kind.op == Op::ReactiveSequence && yielding.count() > 1 {
        return fail("a ReactiveSequence restarts its first AsyncSequence whenever the second yields; put both in one".into());
    }
    for port in kind.ports.iter().filter(|port| port.kind == Some(PortType::Script)) {
        syntax(element, &port.name)?;
    }
    element.children.iter().try_for_each(|child| node(library, child, Some(kind.op), calls))
}

/// Checks the attributes that any element may have. Others that start with `_` are an editor's.
fn attributes(element: &Element, node: &str) -> Result<(), Problem> {
    let known = || HOOKS.into_iter().chain(["_autoremap"]);
    for (name, value) in &element.attributes {
        let refuse = |why: &str| Err(element.at.problem(format_args!("{name}=\"{value}\": {why}")));
        if HOOKS.contains(&name.as_str()) && ["Layer", "Branch"].contains(&node) {
            return refuse("put it on the node inside the Branch");
        } else if HOOKS.contains(&name.as_str()) {
            syntax(element, name)?;
        } else if name == "_autoremap" {
            if parse_bool(value).is_none() && !value.trim().is_empty() {
                return refuse("must be true or false");
            }
        } else if name == "__shared_blackboard" && parse_bool(value) == Some(true) {
            return refuse("it is of an earlier version; in version 4, write _autoremap=\"true\"");
        } else if name.starts_with('_') && name != "__shared_blackboard" {
            let close = suggestion(name, known());
            if close.ends_with('?') {
                return refuse(&format!("unknown attribute{close}"));
            }
        }
    }
    Ok(())
}

fn syntax(element: &Element, port: &str) -> Result<(), Problem> {
    let Some(code) = element.require(port).ok().filter(|code| key_in(port, code).is_none()) else {
        return Ok(());
    };
    let parsed = script::parse(code, &mut |name| check_name(name).map(|()| KeyRef::default()));
    parsed.map(drop).map_err(|why| element.at.problem(format_args!("{port}=\"{code}\": {why}")))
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
