//! Works out the type of each entry that no port declares, and checks scripts against the types.

use std::collections::HashMap;

use tacit_core::tree::encoding::Opcode;
use tacit_core::tree::{Value, ValueType};

use super::Expr;
use crate::keys::{KeyRef, KeyType, Keys};
use crate::values::natural;
use crate::{Location, Problem};

/// What an operator or a built-in port needs of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    Whole,
    Number,
    Truth,
    Name,
}

impl Need {
    pub(crate) fn check(self, found: KeyType) -> Result<(), String> {
        let (fits, wanted) = match self {
            Self::Whole | Self::Number => (found.is_number(), "a number"),
            Self::Truth => (found.is_number() || found.kind == ValueType::Handle, "true or false"),
            Self::Name => (found.kind == ValueType::Name, "a string"),
        };
        if fits || found.kind == ValueType::Any {
            Ok(())
        } else {
            Err(format!("a type clash: {found} where {wanted} is needed"))
        }
    }

    fn of(opcode: Opcode) -> Option<Self> {
        use Opcode::*;
        match opcode {
            Not | And | Or => Some(Self::Truth),
            Complement | BitAnd | BitOr | BitXor => Some(Self::Whole),
            Negate | Add | Subtract | Multiply | Divide => Some(Self::Number),
            _ => None,
        }
    }
}

fn type_of_value(value: Value) -> KeyType {
    match value {
        Value::Int(number) if i32::try_from(number).is_ok() => ValueType::Int.into(),
        value => value.value_type().into(),
    }
}

type Typed = Result<Option<KeyType>, String>;

impl Keys<'_> {
    /// The text of an expression that is an attribute's literal.
    pub(super) fn unquoted<'e>(&'e self, expr: &'e Expr) -> Option<&'e str> {
        match expr {
            Expr::Unquoted(text) => Some(text),
            Expr::Key(key) => self.literal(*key).filter(|_| !self.is_declared_text(*key)),
            _ => None,
        }
    }

    /// The type of an expression, unless it depends on one that is not yet known.
    pub(crate) fn type_of(&self, expr: &Expr) -> Typed {
        if let Some(text) = self.unquoted(expr) {
            return Ok(Some(type_of_value(natural(text))));
        }
        Ok(match expr {
            Expr::Value(value) => Some(type_of_value(*value)),
            Expr::Text(_) | Expr::Unquoted(_) => Some(ValueType::Name.into()),
            Expr::Key(key) => self[*key].kind,
            Expr::Unary(opcode, inner) => self.result(*opcode, inner, &Expr::Value(0.into()))?,
            Expr::Binary(opcode, left, right) => self.result(*opcode, left, right)?,
            Expr::Chain(first, links) => {
                links.iter().try_fold(&**first, |left, (opcode, right)| {
                    self.result(*opcode, left, right).map(|_| right)
                })?;
                Some(ValueType::Bool.into())
            }
            Expr::Choose(parts) => {
                self.meets(&parts[0], Need::Truth)?;
                match (self.type_of(&parts[1])?, self.type_of(&parts[2])?) {
                    (Some(a), Some(b)) => Some(a.join(b).filter(|both| both.is_value()).ok_or(
                        format!("a type clash: ?: gives {a} on one side and {b} on the other"),
                    )?),
                    (a, b) => a.or(b),
                }
            }
            Expr::Assign { key, .. } => self[*key].kind,
            Expr::Unset(_) => Some(ValueType::Bool.into()),
        })
    }

    pub(crate) fn meets(&self, expr: &Expr, need: Need) -> Typed {
        self.type_of(expr)?.map(|found| need.check(found).map(|()| found)).transpose()
    }

    fn result(&self, opcode: Opcode, left: &Expr, right: &Expr) -> Typed {
        let Some(need) = Need::of(opcode) else {
            if let (Some(a), Some(b)) = (self.type_of(left)?, self.type_of(right)?) {
                let is_equality = matches!(opcode, Opcode::Equal | Opcode::NotEqual);
                let is_ordered =
                    |both: KeyType| !matches!(both.kind, ValueType::Handle | ValueType::Vector);
                if !a
                    .join(b)
                    .is_some_and(|both| both.is_value() && (is_equality || is_ordered(both)))
                {
                    return Err(format!("a type clash: {a} cannot be compared so with {b}"));
                }
            }
            return Ok(Some(ValueType::Bool.into()));
        };
        let sides = [self.meets(left, need)?, self.meets(right, need)?];
        let any =
            |kinds: &[ValueType]| sides.iter().flatten().any(|side| kinds.contains(&side.kind));
        let is_real = any(&[ValueType::Float, ValueType::Double, ValueType::Any]);
        let kind = match need {
            Need::Truth => ValueType::Bool,
            Need::Number if is_real || opcode == Opcode::Divide => ValueType::Double,
            _ if is_real || opcode == Opcode::Multiply || any(&[ValueType::Long]) => {
                ValueType::Long
            }
            _ => ValueType::Int,
        };
        Ok(Some(kind.into()))
    }
}

struct Assignment<'e> {
    key: KeyRef,
    value: &'e Expr,
    at: &'e Location,
}

/// What a tree's scripts and built-in nodes say of its entries.
#[derive(Default)]
pub(crate) struct Inference<'e> {
    assignments: Vec<Assignment<'e>>,
    /// For each entry, the assignments that read it.
    readers: HashMap<usize, Vec<usize>>,
    /// The type for an entry that only the game writes.
    hints: Vec<(KeyRef, ValueType)>,
}

impl<'e> Inference<'e> {
    pub(crate) fn hint(&mut self, key: KeyRef, need: Need) {
        self.hints.extend(match need {
            Need::Whole => Some((key, ValueType::Long)),
            Need::Number => Some((key, ValueType::Double)),
            Need::Name => Some((key, ValueType::Name)),
            Need::Truth => None,
        });
    }

    pub(crate) fn add(&mut self, statement: &'e Expr, at: &'e Location) {
        statement.visit(&mut |expr| match expr {
            Expr::Assign { key, value, .. } => {
                let number = self.assignments.len();
                self.assignments.push(Assignment { key: *key, value, at });
                value.visit(&mut |part| {
                    if let Expr::Key(read) | Expr::Assign { key: read, .. } = part {
                        self.readers.entry(read.entry).or_default().push(number);
                    }
                });
            }
            Expr::Binary(opcode, left, right) => {
                for (side, other) in [(left, right), (right, left)] {
                    let need = match (opcode, &**other) {
                        (_, Expr::Text(_)) => Some(Need::Name),
                        (Opcode::Equal | Opcode::NotEqual, _) => None,
                        (_, Expr::Value(_)) => Need::of(*opcode).or(Some(Need::Number)),
                        _ => Need::of(*opcode),
                    };
                    if let (Expr::Key(key), Some(need)) = (&**side, need) {
                        self.hint(*key, need);
                    }
                }
            }
            _ => {}
        });
    }

    /// Gives every entry a type. The firmer evidence comes first: what scripts assign, then
    /// unquoted literals, then how an entry is read.
    pub(crate) fn settle(&self, keys: &mut Keys<'_>) -> Result<(), Problem> {
        let all = || (0..self.assignments.len()).rev();
        let firm = all().filter(|&at| keys.unquoted(self.assignments[at].value).is_none());
        self.spread(keys, firm.collect())?;
        for entry in keys.entries.iter_mut().filter(|entry| entry.declared.is_none()) {
            if let Some(text) = entry.initial.filter(|text| !text.is_empty()) {
                let at = entry.at;
                entry.widen(literal_type(text, entry.kind)).map_err(|why| at.problem(why))?;
            }
        }
        // Text goes first, since an entry that holds any takes `5` as text too.
        let is_text = |at: &usize| {
            keys.unquoted(self.assignments[*at].value)
                .is_some_and(|text| natural(text).as_name().is_some())
        };
        let (texts, others): (Vec<usize>, Vec<usize>) = all().partition(is_text);
        self.spread(keys, [others, texts].concat())?;
        for &(key, kind) in &self.hints {
            keys[key].kind.get_or_insert(kind.into());
        }
        self.spread(keys, all().collect())?;
        for entry in &mut keys.entries {
            entry.kind.get_or_insert(ValueType::Any.into());
        }
        self.spread(keys, all().collect())
    }

    /// Widens entries to hold what is assigned to them, from the end of `pending`, until none changes.
    fn spread(&self, keys: &mut Keys<'_>, mut pending: Vec<usize>) -> Result<(), Problem> {
        while let Some(number) = pending.pop() {
            let Assignment { key, value, at } = self.assignments[number];
            let found = match keys.unquoted(value) {
                Some(text) => Some(literal_type(text, keys[key].kind)),
                // A fault here is reported when the script is compiled.
                None => keys.type_of(value).unwrap_or_default(),
            };
            if let Some(found) = found.filter(|_| keys[key].declared.is_none())
                && keys[key].widen(found).map_err(|why| at.problem(why))?
            {
                pending.extend(self.readers.get(&key.entry).into_iter().flatten());
            }
        }
        Ok(())
    }
}

/// The type of an unquoted literal, for an entry that so far has the type `known`.
fn literal_type(text: &str, known: Option<KeyType>) -> KeyType {
    let reads_text = |known: &KeyType| matches!(known.kind, ValueType::Name | ValueType::Vector);
    known.filter(reads_text).unwrap_or_else(|| type_of_value(natural(text)))
}
