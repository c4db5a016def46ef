//! Turns a node's ports into the one value that its record has room for: a count or a time, a
//! script, or the number of its first parameter.

use tacit_core::tree::encoding::{HOOKS, Source};
use tacit_core::tree::{Name, Op, Value, ValueType};

use super::Emitter;
use crate::Problem;
use crate::expand::{Given, Node};
use crate::model::Direction;
use crate::script::{self, Expr, Need};
use crate::typing::need_of;
use crate::values::{PortType, natural, read_as};

const MAX_WEIGHT: u32 = 1_000_000;

/// Past this many parameters, no more lists of words are added.
const MAX_WITH_WORDS: usize = 1 << 21;

type Parameter = (Source, u32);

const OMITTED: Parameter = (Source::Omitted, 0);

impl<'a> Emitter<'_, 'a> {
    /// `memory_at` is the place of the node's lasting memory.
    pub(super) fn value(&mut self, node: &Node<'a>, memory_at: u32) -> Result<u32, Problem> {
        use Op::*;
        let (op, all_ports) = (node.kind.op, 0..node.values.len());
        if matches!(op, Control | Decorator) {
            self.tables.add_parameters(&[(Source::Unsigned, memory_at)]);
        }
        let parameters = match op {
            Script | SetBlackboard | UnsetBlackboard => return Ok(self.parameter(node, 0)?.1),
            ScriptCondition => return Ok(self.parameter(node, 0)?.1),
            KeepRunningUntilFailure => return Ok(u32::MAX),
            Layer => {
                return Ok(node
                    .children
                    .iter()
                    .fold(0, |points, branch| points | 1 << (branch.point % 32)));
            }
            Point | Branch => return Ok(0),
            RandomChoice => self.weights(node)?,
            UtilitySelector => self.scores(node)?,
            Switch2 | Switch3 | Switch4 | Switch5 | Switch6 => self.cases(node)?,
            LoopInt | LoopBool | LoopDouble | LoopString => self.items(node)?,
            _ if node.kind.is_hosts => self.ports_and_words(node)?,
            _ => all_ports.map(|port| self.parameter(node, port)).collect::<Result<_, _>>()?,
        };
        let literal =
            |port: usize| Some(parameters[port].1).filter(|_| node.key(port, self.keys).is_none());
        let child_count =
            |port| literal(port).map(|count| self.child_count(node, port, count)).transpose();
        let packed = match op {
            Parallel => child_count(0)?.zip(child_count(1)?).map(|(good, bad)| good | bad << 16),
            ParallelAll => child_count(0)?.map(|failures| failures << 16),
            Repeat | RetryUntilSuccessful
                if literal(0).is_some_and(|count| count.cast_signed() < -1) =>
            {
                return Err(self.refuse(node, 0, "must be 0 or more, or -1 for ever"));
            }
            Repeat | RetryUntilSuccessful | Timeout | Delay | Sleep | Cooldown => literal(0),
            _ if parameters.is_empty() && !op.is_the_games() => Some(0),
            _ => None,
        };
        Ok(packed.unwrap_or_else(|| self.tables.add_parameters(&parameters)))
    }

    fn refuse(&self, node: &Node<'a>, port: usize, why: &str) -> Problem {
        let name = &node.kind.ports[port].name;
        match node.literal(port, self.keys) {
            Ok(value) if !value.is_empty() => {
                node.at.problem(format_args!("{name}=\"{value}\" {why}"))
            }
            _ => node.at.problem(format_args!(
                "{name}=\"{}\": {why}",
                node.element.get(name).unwrap_or_default()
            )),
        }
    }

    fn parameter(&mut self, node: &Node<'a>, number: usize) -> Result<Parameter, Problem> {
        let (port, is_the_games) = (&node.kind.ports[number], node.kind.op.is_the_games());
        let found = if let Given::Script(statements) = &node.values[number] {
            let is_a_test = matches!(node.kind.op, Op::ScriptCondition | Op::Precondition)
                || HOOKS[..4].contains(&port.name.as_str());
            self.script(statements, is_a_test.then_some(Need::Truth))
        } else if let Some(key) = node.key(number, self.keys) {
            let is_input = port.direction == Direction::In;
            let need = port.kind.as_ref().and_then(need_of).filter(|_| is_input && !is_the_games);
            let source = if is_input { Source::Input } else { Source::Output };
            let fits = need.map_or(Ok(()), |need| need.check(self.keys[key].key_type()));
            fits.map(|()| (source, self.keys.number(key).into()))
        } else if matches!(node.values[number], Given::Nothing) {
            Ok(OMITTED)
        } else {
            let types = self.port_types.get(&node.kind.id).filter(|_| is_the_games);
            let kind =
                types.map(|types| &types[number]).or(port.kind.as_ref()).unwrap_or(&PortType::Text);
            let (text, is_optional) =
                (node.literal(number, self.keys)?, is_the_games && !node.kind.is_hosts);
            match kind.source() {
                Source::Text => self.tables.name(text).map(|text| (Source::Text, text.into())),
                _ if is_optional && text.is_empty() => Ok(OMITTED),
                _ if kind.needs_constant(text) => {
                    let value = read_as(text, kind.key_type().kind);
                    value.and_then(|value| self.constant(value, text))
                }
                source => kind.number(text).map(|number| (source, number.cast_unsigned())),
            }
        };
        found.map_err(|why| self.refuse(node, number, &why))
    }

    /// The ports of a host's leaf and, if entries stand for words, the words that those may hold.
    fn ports_and_words(&mut self, node: &Node<'a>) -> Result<Vec<Parameter>, Problem> {
        let (mut ports, mut words) = (Vec::new(), Vec::new());
        for (number, port) in node.kind.ports.iter().enumerate() {
            ports.push(self.parameter(node, number)?);
            let (Some(PortType::Word(known, _)), Some(key)) =
                (&port.kind, node.key(number, self.keys))
            else {
                continue;
            };
            let found = self.keys[key].key_type();
            if ![ValueType::Int, ValueType::Long].contains(&found.kind) {
                Need::Name.check(found).map_err(|why| self.refuse(node, number, &why))?;
            }
            for (word, code) in known {
                words.push((Source::Unsigned, Name::new(word).to_bits()));
                words.push((Source::Unsigned, (number as u32) << 16 | code.cast_unsigned()));
            }
        }
        if words.is_empty() {
            return Ok(ports);
        } else if self.tables.parameters.len() > MAX_WITH_WORDS {
            return Err(node.at.problem("too large: too many ports take a word from a key"));
        }
        Ok([ports, vec![(Source::Unsigned, words.len() as u32 / 2)], words].concat())
    }

    fn script(&mut self, statements: &[Expr], need: Option<Need>) -> Result<Parameter, String> {
        Ok((Source::Script, script::compile(statements, need, self.keys, &mut self.tables)?))
    }

    fn constant(&mut self, value: Value, text: &str) -> Result<Parameter, String> {
        let (constant, text) = (self.tables.constant(value, text)?, self.tables.text(text)?);
        Ok((Source::Constant, u32::from(constant) | u32::from(text) << 16))
    }

    /// As in BehaviorTree.CPP, -1 is all of the children, -2 all but one, and so on.
    fn child_count(&self, node: &Node<'a>, port: usize, count: u32) -> Result<u32, Problem> {
        let (children, count) = (node.children.len() as i32, count.cast_signed());
        let count = if count < 0 { count.saturating_add(children + 1) } else { count };
        if (1..=children).contains(&count) {
            Ok(count.cast_unsigned())
        } else {
            Err(self.refuse(
                node,
                port,
                &format!("must be from 1 to {children}, or -1 for all children"),
            ))
        }
    }

    fn weights(&self, node: &Node<'a>) -> Result<Vec<Parameter>, Problem> {
        let (text, children) = (node.literal(0, self.keys)?, node.children.len());
        if text.trim().is_empty() {
            return Ok(vec![(Source::Int, 1); children]);
        }
        let words = text.split([';', ',', ' ']).filter(|word| !word.is_empty());
        let weight = |word: &str| word.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
        let weights: Option<Vec<Parameter>> =
            words.map(|word| Some((Source::Int, weight(word)?))).collect();
        let usable = |all: &Vec<Parameter>| {
            all.len() == children && all.iter().any(|&(_, weight)| weight > 0)
        };
        weights.filter(usable).ok_or_else(|| {
            let why = format!(
                "must be {children} whole numbers up to {MAX_WEIGHT}, one for each child and not all \
                 0, such as \"3;1\""
            );
            self.refuse(node, 0, &why)
        })
    }

    /// The margin, and a script for each child.
    fn scores(&mut self, node: &Node<'a>) -> Result<Vec<Parameter>, Problem> {
        let margin = self.parameter(node, 0)?;
        if margin.0 == Source::Float && f32::from_bits(margin.1) < 0.0 {
            return Err(self.refuse(node, 0, "must be 0 or more"));
        }
        let children = node.children.len();
        let scores = match &node.values[1] {
            Given::Script(scores) if scores.len() == children => {
                scores.chunks(1).map(|score| self.script(score, Some(Need::Number))).collect()
            }
            _ => Err(format!(
                "there must be {children} scores, one for each child, with ; between them"
            )),
        };
        let scores: Vec<Parameter> = scores.map_err(|why| self.refuse(node, 1, &why))?;
        Ok([vec![margin], scores].concat())
    }

    /// The variable and the cases of a switch. A literal is read as the variable's type if it can be.
    fn cases(&mut self, node: &Node<'a>) -> Result<Vec<Parameter>, Problem> {
        let keys = self.keys;
        let variable = node.key(0, keys).map(|key| keys[key].key_type());
        let holds_text = variable.is_some_and(|kind| kind.kind == ValueType::Name);
        let case = |port: usize| {
            if node.key(port, keys).is_some() || matches!(node.values[port], Given::Nothing) {
                return self.parameter(node, port);
            }
            let text = node.literal(port, keys)?;
            let value = if holds_text { text.into() } else { natural(text) };
            self.constant(value, text).map_err(|why| self.refuse(node, port, &why))
        };
        (0..node.values.len()).map(case).collect()
    }

    /// A loop's three ports, and then the items of a queue that is a literal.
    fn items(&mut self, node: &Node<'a>) -> Result<Vec<Parameter>, Problem> {
        let (value, if_empty) = (self.parameter(node, 1)?, self.parameter(node, 2)?);
        if node.key(0, self.keys).is_some() {
            return Ok(vec![self.parameter(node, 0)?, value, if_empty]);
        }
        let kind =
            node.kind.ports[1].kind.as_ref().map_or(ValueType::Any, |kind| kind.key_type().kind);
        let items = node.literal(0, self.keys)?.split_terminator(';').map(|item| {
            let value =
                read_as(item, kind).map_err(|why| format!("has \"{item}\", which {why}"))?;
            self.constant(value, item)
        });
        let items: Result<Vec<Parameter>, String> = items.collect();
        let items = items.map_err(|why| self.refuse(node, 0, &why))?;
        Ok([vec![(Source::Unsigned, items.len() as u32), value, if_empty], items].concat())
    }
}
