//! Turns statements into the core's instructions.

use tacit_core::tree::encoding::{self, Instruction, MAX_STACK, Mode, Opcode};
use tacit_core::tree::{Value, ValueType};

use super::{Expr, Need};
use crate::keys::{KeyRef, Keys};
use crate::tables::Tables;
use crate::values::{natural, read_as};

struct Coder<'c, 'a> {
    keys: &'c Keys<'a>,
    tables: &'c mut Tables,
    code: Vec<Instruction>,
    /// How many values are set aside.
    depth: usize,
    /// Whether the next load must set the present value aside.
    pushes: bool,
}

type Done = Result<(), String>;

/// Adds a script to the tables, and returns what names it. Its result must meet the `need`.
pub(crate) fn compile(
    statements: &[Expr],
    need: Option<Need>,
    keys: &Keys<'_>,
    tables: &mut Tables,
) -> Result<u32, String> {
    let mut coder = Coder { keys, tables, code: Vec::new(), depth: 0, pushes: false };
    for statement in statements {
        coder.keys.type_of(statement)?;
        coder.expression(statement)?;
    }
    if let Some((last, need)) = statements.last().zip(need) {
        keys.meets(last, need)?;
    }
    let code = coder.code;
    tables.script(&code)
}

impl Coder<'_, '_> {
    fn add(&mut self, opcode: Opcode, (mode, operand): (Mode, u16)) {
        let operand = operand.to_le_bytes();
        self.code.push(Instruction { opcode: opcode as u8, mode: mode as u8, operand });
    }

    fn load(&mut self, operand: (Mode, u16)) {
        let pushes = std::mem::take(&mut self.pushes);
        self.add(if pushes { Opcode::PushAndLoad } else { Opcode::Load }, operand);
    }

    /// Adds a jump, whose length [`Self::land`] fills in.
    fn jump(&mut self, opcode: Opcode, mode: Mode) -> usize {
        self.add(opcode, (mode, 0));
        self.code.len()
    }

    fn land(&mut self, jump: usize) {
        self.code[jump - 1].operand = ((self.code.len() - jump) as u16).to_le_bytes();
    }

    fn entry(&self, key: KeyRef) -> (Mode, u16) {
        (Mode::Entry, self.keys.number(key))
    }

    fn constant(&mut self, value: Value, text: &str) -> Result<(Mode, u16), String> {
        match value {
            Value::Int(number) if i16::try_from(number).is_ok() => Ok((Mode::Small, number as u16)),
            _ => Ok((Mode::Constant, self.tables.constant(value, text)?)),
        }
    }

    fn text<'e>(keys: &'e Keys<'_>, expr: &'e Expr) -> Option<&'e str> {
        match expr {
            Expr::Text(text) | Expr::Unquoted(text) => Some(text),
            Expr::Key(key) => keys.literal(*key),
            _ => None,
        }
    }

    /// An expression that fits in an instruction.
    fn operand(&mut self, expr: &Expr) -> Result<Option<(Mode, u16)>, String> {
        Ok(Some(match (expr, Self::text(self.keys, expr)) {
            (_, Some(text)) if self.keys.unquoted(expr).is_some() => {
                self.constant(natural(text), text)?
            }
            (_, Some(text)) => self.constant(text.into(), text)?,
            (Expr::Value(value), _) => self.constant(*value, "")?,
            (Expr::Key(key), _) => self.entry(*key),
            _ => return Ok(None),
        }))
    }

    /// Sets the present value aside, and works out another.
    fn beside(&mut self, expr: &Expr) -> Done {
        (self.depth, self.pushes) = (self.depth + 1, true);
        if self.depth > MAX_STACK {
            return Err(format!("it has more than {MAX_STACK} sums pending at once; split it"));
        }
        self.expression(expr)?;
        self.depth -= 1;
        Ok(())
    }

    fn operate(&mut self, opcode: Opcode, right: &Expr) -> Done {
        let operand = match self.operand(right)? {
            Some(operand) => operand,
            None => self.beside(right).map(|()| (Mode::Stack, 0))?,
        };
        self.add(opcode, operand);
        Ok(())
    }

    fn expression(&mut self, expr: &Expr) -> Done {
        match expr {
            Expr::Unary(opcode, inner) => {
                self.expression(inner)?;
                self.add(*opcode, (Mode::Small, 0));
            }
            Expr::Binary(opcode, left, right) => {
                self.expression(left)?;
                self.operate(*opcode, right)?;
            }
            Expr::Chain(first, links) => {
                self.expression(first)?;
                let mut exits = Vec::new();
                for (number, (opcode, link)) in links.iter().enumerate() {
                    if number + 1 == links.len() {
                        self.operate(*opcode, link)?;
                    } else {
                        self.beside(link)?;
                        exits.push(self.jump(*opcode, Mode::Chain));
                    }
                }
                exits.into_iter().for_each(|exit| self.land(exit));
            }
            Expr::Choose(parts) => {
                self.expression(&parts[0])?;
                let otherwise = self.jump(Opcode::JumpUnless, Mode::Small);
                self.expression(&parts[1])?;
                let end = self.jump(Opcode::Jump, Mode::Small);
                self.land(otherwise);
                self.expression(&parts[2])?;
                self.land(end);
            }
            Expr::Assign { key, value, must_exist } => self.assign(*key, value, *must_exist)?,
            Expr::Unset(key) => self.add(Opcode::Unset, self.entry(*key)),
            _ => {
                let operand = self.operand(expr)?;
                operand.into_iter().for_each(|operand| self.load(operand));
            }
        }
        Ok(())
    }

    fn assign(&mut self, key: KeyRef, value: &Expr, must_exist: bool) -> Done {
        let (keys, entry) = (self.keys, &self.keys[key]);
        let (target, found) = (entry.key_type(), keys.type_of(value)?.unwrap_or(entry.key_type()));
        // A port makes its entry on loading, so only other entries can be missing.
        if must_exist && !entry.is_on_a_port && target.is_value() {
            self.load(self.entry(key));
        }
        let refuse = |why: &dyn std::fmt::Display| {
            format!("a type clash: {} is {target}: {why}", entry.name)
        };
        match (value, Self::text(keys, value)) {
            (_, Some(text)) if target.kind != ValueType::Any => {
                let value =
                    read_as(text, target.kind).map_err(|why| refuse(&format!("'{text}' {why}")))?;
                let constant = self.constant(value, text)?;
                self.load(constant);
            }
            (Expr::Key(source), _) if found == target && !target.is_value() => {
                self.load((Mode::Small, keys.number(*source)));
                self.add(Opcode::Copy, self.entry(key));
                return Ok(());
            }
            _ if !target.takes(found) => return Err(refuse(&format!("it cannot take {found}"))),
            (Expr::Value(literal), _) => {
                encoding::constant(*literal, target.kind).map_err(|fault| refuse(&fault))?;
                self.expression(value)?;
            }
            _ => self.expression(value)?,
        }
        self.add(Opcode::Store, self.entry(key));
        Ok(())
    }
}
