//! Gives every entry and every port of the game's its type.

use std::collections::HashMap;

use tacit_core::tree::ValueType;

use crate::Problem;
use crate::expand::{Expanded, Given};
use crate::keys::Keys;
use crate::library::Library;
use crate::model::Direction;
use crate::script::{Inference, Need};
use crate::values::PortType;

/// What a built-in node needs of an entry that is joined to an input of this type.
pub(crate) fn need_of(port: &PortType) -> Option<Need> {
    match port {
        PortType::Int | PortType::Unsigned => Some(Need::Whole),
        PortType::Double => Some(Need::Number),
        PortType::Bool => Some(Need::Truth),
        PortType::Word(..) => Some(Need::Name),
        _ => None,
    }
}

pub(crate) fn type_entries<'a>(
    expanded: &Expanded<'a>,
    keys: &mut Keys<'a>,
) -> Result<(), Problem> {
    let mut inference = Inference::default();
    for node in expanded.nodes() {
        for (number, (port, given)) in node.kind.ports.iter().zip(&node.values).enumerate() {
            if let Given::Script(statements) = given {
                statements.iter().for_each(|statement| inference.add(statement, node.at));
            }
            let Some((key, kind)) = node.key(number, keys).zip(port.kind.as_ref()) else {
                continue;
            };
            if node.kind.is_hosts && matches!(kind, PortType::Word(..)) {
                // The entry may hold the word, or its code.
                inference.hint(key, Need::Name);
            } else if node.kind.op.is_the_games() || port.direction != Direction::In {
                keys[key].declare(kind, node.at).map_err(|why| node.at.problem(why))?;
            } else if let Some(need) = need_of(kind) {
                inference.hint(key, need);
            }
        }
    }
    inference.settle(keys)
}

/// The type of each port of each of the game's types of node, by id. One that was declared without
/// a type gets it from its literals, or else from its entries.
pub(crate) fn port_types(
    library: &Library,
    expanded: &Expanded<'_>,
    keys: &Keys<'_>,
) -> HashMap<u16, Vec<PortType>> {
    let mut literals: HashMap<(u16, usize), Vec<&str>> = HashMap::new();
    let mut joined = HashMap::new();
    for node in expanded.nodes().filter(|node| node.kind.op.is_the_games()) {
        for (port, given) in node.values.iter().enumerate() {
            let place = (node.kind.id, port);
            match (given, node.key(port, keys)) {
                (Given::Nothing, _) => {}
                (_, None) => literals.entry(place).or_default().extend(node.literal(port, keys)),
                (_, Some(key)) => {
                    let found = keys[key].key_type();
                    let known = joined.entry(place).or_insert(found);
                    *known = known.join(found).unwrap_or(ValueType::Any.into());
                }
            }
        }
    }
    let types = library.model.types.values().filter(|kind| kind.op.is_the_games()).map(|kind| {
        let ports = kind.ports.iter().enumerate().map(|(number, port)| {
            let place = (kind.id, number);
            match (&port.kind, literals.get(&place), joined.get(&place)) {
                (Some(PortType::Other(_)) | None, None, Some(&found)) => PortType::Entry(found),
                (Some(declared), ..) => declared.clone(),
                (None, values, _) => PortType::holding(values.map_or(&[], Vec::as_slice)),
            }
        });
        (kind.id, ports.collect())
    });
    types.collect()
}
