//! Reads a script's statements.

use tacit_core::tree::Value;
use tacit_core::tree::encoding::Opcode;

use super::Expr;
use super::tokens::{Kind, Token, tokens};
use crate::keys::KeyRef;

/// Every later pass recurses through a statement, so both its depth and its length are limited.
const MAX_NESTING: usize = 30;
const MAX_OPERATORS: usize = 250;

/// The operators between two values, from the loosest. Unlike in C, bits bind more tightly than
/// comparisons, and `|` no less than `^`.
const LEVELS: [&[(&str, Opcode)]; 7] = [
    &[("||", Opcode::Or)],
    &[("&&", Opcode::And)],
    &[
        ("==", Opcode::Equal),
        ("!=", Opcode::NotEqual),
        ("<", Opcode::Less),
        ("<=", Opcode::LessOrEqual),
        (">", Opcode::Greater),
        (">=", Opcode::GreaterOrEqual),
    ],
    &[("|", Opcode::BitOr), ("^", Opcode::BitXor)],
    &[("&", Opcode::BitAnd)],
    &[("+", Opcode::Add), ("-", Opcode::Subtract), ("..", JOIN)],
    &[("*", Opcode::Multiply), ("/", Opcode::Divide)],
];
const COMPARISONS: usize = 2;
/// Text is joined here or never, so `..` borrows a code that is no operator's.
const JOIN: Opcode = Opcode::Copy;
const PREFIXES: [(&str, Opcode); 3] =
    [("-", Opcode::Negate), ("!", Opcode::Not), ("~", Opcode::Complement)];
const UPDATES: [(&str, Opcode); 4] = [
    ("+=", Opcode::Add),
    ("-=", Opcode::Subtract),
    ("*=", Opcode::Multiply),
    ("/=", Opcode::Divide),
];

/// Finds the entry that a name stands for.
type Resolve<'r> = &'r mut dyn FnMut(&str) -> Result<KeyRef, String>;
type Parsed = Result<Expr, String>;

struct Parser<'s, 'r> {
    rest: &'s [Token<'s>],
    resolve: Resolve<'r>,
    depth: usize,
    operators: usize,
}

pub(crate) fn parse(script: &str, resolve: Resolve<'_>) -> Result<Vec<Expr>, String> {
    let tokens = tokens(script)?;
    let mut parser = Parser { rest: &tokens, resolve, depth: 0, operators: 0 };
    let mut statements = Vec::new();
    loop {
        parser.operators = 0;
        statements.push(parser.expression()?);
        if !parser.rest.is_empty() {
            parser.expect(";")?;
        }
        while parser.take(";") {}
        if parser.rest.is_empty() {
            return Ok(statements);
        }
    }
}

impl Parser<'_, '_> {
    fn take(&mut self, sign: &str) -> bool {
        let found = self.rest.first().is_some_and(|next| next.text == sign);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn take_any(&mut self, signs: &[(&str, Opcode)]) -> Option<Opcode> {
        signs.iter().find(|(sign, _)| self.take(sign)).map(|&(_, opcode)| opcode)
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.take(sign) { Ok(()) } else { Err(self.missing(sign)) }
    }

    fn missing(&self, what: &str) -> String {
        match self.rest.first() {
            Some(next) => format!("expected {what} before {}", next.text),
            None => format!("expected {what} at the end"),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(format!("it nests more than {MAX_NESTING} deep; split it"));
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn count_operator(&mut self) -> Result<(), String> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            return Err(format!("a statement has more than {MAX_OPERATORS} operators; split it"));
        }
        Ok(())
    }

    fn expression(&mut self) -> Parsed {
        let target = self.choice()?;
        let (update, must_exist) = (self.take_any(&UPDATES), self.take("="));
        if update.is_some() == must_exist && (must_exist || !self.take(":=")) {
            return if must_exist { Err("expected a value before =".into()) } else { Ok(target) };
        }
        let Expr::Key(key) = target else {
            return Err("only a key can be assigned to; to compare, write ==".into());
        };
        let value = self.nested(Self::expression)?;
        let value = match update {
            Some(opcode) => binary(opcode, target, value)?,
            None => value,
        };
        Ok(Expr::Assign { key, value: value.into(), must_exist })
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.level(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        self.count_operator()?;
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Expr::Choose([condition, then, self.choice()?].into()))
    }

    fn level(&mut self, level: usize) -> Parsed {
        let Some(signs) = LEVELS.get(level) else { return self.operand() };
        let (first, mut links) = (self.level(level + 1)?, Vec::new());
        while let Some(opcode) = self.take_any(signs) {
            self.count_operator()?;
            links.push((opcode, self.level(level + 1)?));
        }
        if level == COMPARISONS && links.len() > 1 {
            return Ok(Expr::Chain(first.into(), links));
        }
        links.into_iter().try_fold(first, |left, (opcode, right)| binary(opcode, left, right))
    }

    fn operand(&mut self) -> Parsed {
        if let Some(opcode) = self.take_any(&PREFIXES) {
            return Ok(match (opcode, self.nested(Self::operand)?) {
                (Opcode::Negate, Expr::Value(Value::Int(number))) => Expr::Value((-number).into()),
                (Opcode::Negate, Expr::Value(Value::Float(number))) => {
                    Expr::Value((-number).into())
                }
                (_, inner) => Expr::Unary(opcode, inner.into()),
            });
        }
        if self.take("(") {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        }
        let operand = match self.rest.first() {
            Some(&Token { kind: Kind::Value(value), .. }) => Expr::Value(value),
            Some(&Token { kind: Kind::Text, text }) => Expr::Text(text[1..text.len() - 1].into()),
            Some(&Token { kind: Kind::Name, text }) => Expr::Key((self.resolve)(text)?),
            _ => return Err(self.missing("a value")),
        };
        self.rest = &self.rest[1..];
        Ok(operand)
    }
}

fn binary(opcode: Opcode, left: Expr, right: Expr) -> Parsed {
    match (opcode, left, right) {
        (Opcode::Add | JOIN, Expr::Text(left), Expr::Text(right)) => Ok(Expr::Text(left + &right)),
        (JOIN, ..) => Err(".. joins only quoted texts, since an entry holds a name and no text; \
                           pass the parts to an action"
            .into()),
        (_, left, right) => Ok(Expr::Binary(opcode, left.into(), right.into())),
    }
}
