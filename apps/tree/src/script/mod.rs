//! BehaviorTree.CPP's script language: its text is `parse`d, given `types`, and turned into `code`.

mod code;
mod parse;
mod tokens;
mod types;

use tacit_core::tree::Value;
use tacit_core::tree::encoding::Opcode;

pub(crate) use code::compile;
pub(crate) use parse::parse;
pub(crate) use types::{Inference, Need};

use crate::keys::KeyRef;

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    /// A number or a truth.
    Value(Value),
    /// Quoted text. An entry of another type reads it as that type.
    Text(String),
    /// An attribute's value, which is a number or a truth if it looks like one.
    Unquoted(String),
    Key(KeyRef),
    Unary(Opcode, Box<Expr>),
    Binary(Opcode, Box<Expr>, Box<Expr>),
    /// Two or more comparisons, as in `1 < x < 5`.
    Chain(Box<Expr>, Vec<(Opcode, Expr)>),
    /// `a ? b : c`.
    Choose(Box<[Expr; 3]>),
    Assign {
        key: KeyRef,
        value: Box<Expr>,
        /// Whether it was written `=`, which makes no entry.
        must_exist: bool,
    },
    Unset(KeyRef),
}

impl Expr {
    /// Visits it and all its parts.
    pub(crate) fn visit<'e>(&'e self, visit: &mut dyn FnMut(&'e Self)) {
        visit(self);
        match self {
            Self::Unary(_, inner) | Self::Assign { value: inner, .. } => inner.visit(visit),
            Self::Binary(_, left, right) => [left, right].iter().for_each(|side| side.visit(visit)),
            Self::Chain(first, links) => {
                first.visit(visit);
                links.iter().for_each(|(_, link)| link.visit(visit));
            }
            Self::Choose(parts) => parts.iter().for_each(|part| part.visit(visit)),
            _ => {}
        }
    }
}
