//! Runs a script's instructions. Whole numbers stay exact, and no result is ever infinite.

use core::cmp::Ordering;

use heapless::Vec;

use super::encoding::{Instruction, MAX_STACK, Mode, Opcode, SCRIPT_LEN_BITS};
use super::{Blackboard, Fault, Key, Tree, Value};

/// Real numbers that differ by less are equal, as in BehaviorTree.CPP.
const TOLERANCE: f64 = f32::EPSILON as f64;

impl<'a> Tree<'a> {
    #[inline]
    pub(super) fn script(&self, script: u32) -> Option<&'a [Instruction]> {
        let (first, len) = (script >> SCRIPT_LEN_BITS, script % (1 << SCRIPT_LEN_BITS));
        self.instructions.get(first as usize..(first + len) as usize)
    }
}

impl Blackboard<'_> {
    #[inline]
    pub(super) fn holds(&self, script: u32) -> Result<bool, Fault> {
        truth(self.run(script)?)
    }

    #[inline(never)]
    pub(super) fn run(&self, script: u32) -> Result<Value, Fault> {
        let mut rest = self.tree.script(script).ok_or(Fault::Malformed)?;
        let mut stack: Vec<Value, MAX_STACK> = Vec::new();
        let mut value = Value::Bool(true);
        while let Some(instruction) = rest.split_off_first() {
            let opcode = Opcode::from_code(instruction.opcode).ok_or(Fault::Malformed)?;
            let mode = Mode::from_code(instruction.mode).ok_or(Fault::Malformed)?;
            let operand = u16::from_le_bytes(instruction.operand);
            let key = Key::from_index(operand);
            let fetch = || match mode {
                Mode::Small => Ok(Value::Int(operand.cast_signed().into())),
                Mode::Constant => self.tree.constant(operand),
                _ => self.read(key),
            };
            let mut jump = || rest = rest.get(operand.into()..).unwrap_or_default();
            match opcode {
                Opcode::Load => value = fetch()?,
                Opcode::PushAndLoad => {
                    stack.push(value).map_err(|_| Fault::Malformed)?;
                    value = fetch()?;
                }
                Opcode::Store => self.write(key, value)?,
                Opcode::Unset => self.unset(key)?,
                Opcode::Copy => self.copy(key, self, Key::from_index(value.whole()? as u16))?,
                Opcode::JumpUnless if truth(value)? => {}
                Opcode::Jump | Opcode::JumpUnless => jump(),
                Opcode::Negate => value = self.apply(Opcode::Subtract, Value::Int(0), value)?,
                Opcode::Not => value = Value::Bool(!truth(value)?),
                Opcode::Complement => value = Value::Int(!value.whole()?),
                _ if matches!(mode, Mode::Stack | Mode::Chain) => {
                    let result = self.apply(opcode, stack.pop().ok_or(Fault::Malformed)?, value)?;
                    if mode == Mode::Stack {
                        value = result;
                    } else if result == Value::Bool(false) {
                        value = result;
                        jump();
                    }
                }
                _ => value = self.apply(opcode, value, fetch()?)?,
            }
        }
        Ok(value)
    }

    fn apply(&self, opcode: Opcode, left: Value, right: Value) -> Result<Value, Fault> {
        Ok(match opcode {
            Opcode::Add => arithmetic(left, right, i64::checked_add, |a, b| a + b)?,
            Opcode::Subtract => arithmetic(left, right, i64::checked_sub, |a, b| a - b)?,
            Opcode::Multiply => arithmetic(left, right, i64::checked_mul, |a, b| a * b)?,
            Opcode::Divide if real(right)? == 0.0 => return Err(Fault::DivisionByZero),
            Opcode::Divide => finite(real(left)? / real(right)?)?,
            Opcode::BitAnd => Value::Int(left.whole()? & right.whole()?),
            Opcode::BitOr => Value::Int(left.whole()? | right.whole()?),
            Opcode::BitXor => Value::Int(left.whole()? ^ right.whole()?),
            Opcode::And => Value::Bool(truth(left)? & truth(right)?),
            Opcode::Or => Value::Bool(truth(left)? | truth(right)?),
            Opcode::Equal => Value::Bool(equal(left, right)?),
            Opcode::NotEqual => Value::Bool(!equal(left, right)?),
            Opcode::Less => Value::Bool(self.order(left, right)?.is_lt()),
            Opcode::LessOrEqual => Value::Bool(self.order(left, right)?.is_le()),
            Opcode::Greater => Value::Bool(self.order(left, right)?.is_gt()),
            _ => Value::Bool(self.order(left, right)?.is_ge()),
        })
    }

    fn order(&self, left: Value, right: Value) -> Result<Ordering, Fault> {
        let text = |name| self.tree.text_of(name).ok_or(Fault::WrongType);
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(left.cmp(&right)),
            (Value::Name(left), Value::Name(right)) => Ok(text(left)?.cmp(text(right)?)),
            _ => real(left)?.partial_cmp(&real(right)?).ok_or(Fault::Overflow),
        }
    }
}

pub(super) fn equal(left: Value, right: Value) -> Result<bool, Fault> {
    match (left, right) {
        (Value::Int(_), Value::Int(_))
        | (Value::Name(_), Value::Name(_))
        | (Value::Vector(_), Value::Vector(_)) => Ok(left == right),
        (Value::Handle(_) | Value::Int(_), Value::Handle(_) | Value::Int(_)) => {
            Ok(left.as_handle() == right.as_handle())
        }
        _ => Ok((real(left)? - real(right)?).abs() <= TOLERANCE),
    }
}

#[inline]
fn arithmetic(
    left: Value,
    right: Value,
    whole: fn(i64, i64) -> Option<i64>,
    fractional: fn(f64, f64) -> f64,
) -> Result<Value, Fault> {
    match (left, right) {
        (Value::Int(_) | Value::Bool(_), Value::Int(_) | Value::Bool(_)) => {
            whole(left.whole()?, right.whole()?).map(Value::Int).ok_or(Fault::Overflow)
        }
        _ => finite(fractional(real(left)?, real(right)?)),
    }
}

#[inline]
pub(super) fn real(value: Value) -> Result<f64, Fault> {
    value.as_float().ok_or(Fault::WrongType)
}

#[inline]
pub(super) fn truth(value: Value) -> Result<bool, Fault> {
    value.as_bool().ok_or(Fault::WrongType)
}

#[inline]
fn finite(number: f64) -> Result<Value, Fault> {
    if number.is_finite() { Ok(Value::Float(number)) } else { Err(Fault::Overflow) }
}
