//! Cuts a town's TOML into small documents, since the parser takes some 30 times a text's size.
//!
//! Each of the long [`LISTS`] goes into documents of its own, a few hundred items at a time, whether
//! it is written as tables or inline. One more document has all else, and an empty item of each
//! list, by which the parser still finds a list that is given twice. Nothing is checked here.

use std::borrow::Cow;
use std::collections::VecDeque;

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};
use toml_parser::lexer::{self, Lexer};

pub(super) const LISTS: [&str; 4] = ["district", "place", "citizen", "relation"];

/// A part is handed over at the first item after this many bytes.
pub(super) const PART_BYTES: usize = 1 << 15;

/// The longest part, without its comments and spare space.
pub(super) const MAX_PART_BYTES: usize = 4 << 20;

/// A document made of lines from the file.
#[derive(Default)]
pub(super) struct Part {
    pub(super) text: String,
    /// Where in the text each of the file's lines starts, and its number.
    lines: Vec<(usize, u32)>,
    /// The closing bracket of each that is open.
    open: Vec<char>,
    /// Whether it has the items of a list, and not all else.
    pub(super) is_list: bool,
    /// Whether it grew too long, and was ended there.
    pub(super) is_cut_short: bool,
}

impl Part {
    /// The file's line for a place in the text.
    pub(super) fn line_at(&self, offset: usize) -> u32 {
        let before = self.lines.partition_point(|&(start, _)| start <= offset);
        self.lines.get(before.saturating_sub(1)).map_or(1, |&(_, line)| line)
    }

    fn push(&mut self, token: &Token<'_>) {
        let starts_line = self.text.ends_with('\n') || self.text.is_empty();
        if starts_line && token.kind == Newline && token.text.ends_with('\n') {
            return;
        } else if self.lines.last().is_none_or(|&(_, line)| line != token.line) {
            self.lines.push((self.text.len(), token.line));
        }
        self.text.extend(token.is_spaced.then_some(' '));
        if matches!(token.kind, MlBasicString | MlLiteralString) {
            let starts = token.text.match_indices('\n').map(|(at, _)| self.text.len() + at + 1);
            self.lines.extend(starts.zip(token.line + 1..));
        }
        self.text += token.text;
        match token.kind {
            LeftSquareBracket => self.open.push(']'),
            LeftCurlyBracket => self.open.push('}'),
            RightSquareBracket | RightCurlyBracket => drop(self.open.pop()),
            _ => {}
        }
    }

    fn close(&mut self) {
        self.text.extend(self.open.drain(..).rev());
    }
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    line: u32,
    /// Whether space comes before it.
    is_spaced: bool,
    raw: lexer::Token,
}

/// A file's tokens without space, or comments that the parser would have no complaint about.
struct Tokens<'a> {
    source: Source<'a>,
    lexer: Lexer<'a>,
    line: u32,
    ahead: VecDeque<Token<'a>>,
}

impl<'a> Tokens<'a> {
    fn read(&mut self) -> Option<Token<'a>> {
        let mut is_spaced = false;
        loop {
            let raw = self.lexer.next().filter(|token| token.kind() != Eof)?;
            let (kind, text, line) = (raw.kind(), self.source.get(raw)?.as_str(), self.line);
            let is_forbidden = |byte: u8| byte.is_ascii_control() && byte != b'\t';
            if kind == Whitespace || (kind == Comment && !text.bytes().any(is_forbidden)) {
                is_spaced = true;
                continue;
            } else if matches!(kind, Newline | MlBasicString | MlLiteralString) {
                self.line += text.matches('\n').count() as u32;
            }
            return Some(Token { kind, text, line, is_spaced, raw });
        }
    }

    fn next(&mut self) -> Option<Token<'a>> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    fn peek(&mut self, nth: usize) -> Option<Token<'a>> {
        while self.ahead.len() <= nth {
            let token = self.read()?;
            self.ahead.push_back(token);
        }
        Some(self.ahead[nth])
    }

    fn is(&mut self, nth: usize, kind: TokenKind) -> bool {
        self.peek(nth).is_some_and(|token| token.kind == kind)
    }

    /// The list that a key names, however it is quoted.
    fn list_at(&mut self, nth: usize) -> Option<usize> {
        let (token, mut key) = (self.peek(nth)?, Cow::Borrowed(""));
        if !matches!(token.kind, Atom | BasicString | LiteralString) {
            return None;
        }
        self.source.get(token.raw)?.decode_key(&mut key, &mut ());
        LISTS.iter().position(|&list| list == key)
    }
}

struct Cutter<'a, F> {
    tokens: Tokens<'a>,
    part_bytes: usize,
    /// One for each list, and then the one for all else.
    parts: [Part; LISTS.len() + 1],
    take: F,
}

const ELSE: usize = LISTS.len();

/// Hands over the parts of a text, each list's in their order. One that is cut short ends them.
pub(super) fn cut(text: &str, part_bytes: usize, take: impl FnMut(Part)) {
    let source = Source::new(text);
    let tokens = Tokens { source, lexer: source.lex(), line: 1, ahead: VecDeque::new() };
    let mut cutter = Cutter { tokens, part_bytes, parts: Default::default(), take };
    if cutter.statements().is_some() {
        (0..=ELSE).for_each(|part| cutter.hand_over(part));
    }
}

impl<F: FnMut(Part)> Cutter<'_, F> {
    fn hand_over(&mut self, which: usize) {
        let part = Part { is_list: which != ELSE, ..std::mem::take(&mut self.parts[which]) };
        if !part.text.is_empty() {
            (self.take)(part);
        }
    }

    /// Adds a token to a part, unless that has grown too long.
    fn push(&mut self, which: usize, token: &Token<'_>) -> Option<()> {
        let part = &mut self.parts[which];
        part.push(token);
        let may_end = matches!(token.kind, Comma | Newline);
        if part.text.len() <= MAX_PART_BYTES + if may_end { 0 } else { PART_BYTES } {
            return Some(());
        }
        part.close();
        part.is_cut_short = true;
        self.hand_over(which);
        None
    }

    fn statements(&mut self) -> Option<()> {
        let (mut table, mut has_tables) = (None, [false; LISTS.len()]);
        while let Some(first) = self.tokens.peek(0) {
            let tokens = &mut self.tokens;
            let mut echoes = false;
            if first.kind == LeftSquareBracket {
                let is_item = tokens.is(1, LeftSquareBracket);
                let key = 1 + usize::from(is_item);
                let (list, is_inner) = (tokens.list_at(key), tokens.is(key + 1, Dot));
                let list = list.filter(|&list| if is_inner { has_tables[list] } else { is_item });
                if let Some(list) = list.filter(|_| !is_inner) {
                    echoes = !std::mem::replace(&mut has_tables[list], true);
                    if self.parts[list].text.len() >= self.part_bytes {
                        self.hand_over(list);
                    }
                }
                table = list.or(Some(ELSE));
            } else if table.is_none()
                && (tokens.is(1, Equals) && tokens.is(2, LeftSquareBracket))
                && let Some(list) = tokens.list_at(0)
            {
                self.inline(list)?;
            }
            self.rest_of_statement(table.unwrap_or(ELSE), echoes)?;
        }
        Some(())
    }

    /// If it `echoes`, the statement goes with all else too.
    fn rest_of_statement(&mut self, which: usize, echoes: bool) -> Option<()> {
        while let Some(token) = self.tokens.next() {
            self.push(which, &token)?;
            if echoes {
                self.push(ELSE, &token)?;
            }
            if token.kind == Newline && self.parts[which].open.is_empty() {
                break;
            }
        }
        Some(())
    }

    /// A list that is written as `list = [...]`.
    fn inline(&mut self, list: usize) -> Option<()> {
        let opening: Vec<Token<'_>> = (0..3).map_while(|_| self.tokens.next()).collect();
        let open = |this: &mut Self, which| opening.iter().try_for_each(|it| this.push(which, it));
        open(self, ELSE)?;
        open(self, list)?;
        while !self.parts[list].open.is_empty()
            && let Some(token) = self.tokens.next()
        {
            self.push(list, &token)?;
            let part = &mut self.parts[list];
            if token.kind == Comma && part.open.len() == 1 && part.text.len() >= self.part_bytes {
                part.close();
                self.hand_over(list);
                open(self, list)?;
            }
        }
        self.parts[ELSE].close();
        self.hand_over(list);
        Some(())
    }
}
