//! The tables of a compiled tree that its nodes refer to by number.

use std::collections::{BTreeMap, HashMap};

use tacit_core::tree::encoding::{self, ANY_LEN, Instruction, SCRIPT_LEN_BITS, Source};
use tacit_core::tree::{Name, Value, ValueType};

const MAX_SCRIPT_LEN: usize = (1 << SCRIPT_LEN_BITS) - 1;
const MAX_INSTRUCTIONS: usize = (1 << (32 - SCRIPT_LEN_BITS)) - 1;

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) parameters: Vec<[u8; 4]>,
    pub(crate) sources: Vec<u8>,
    pub(crate) text_ends: Vec<[u8; 4]>,
    pub(crate) text: Vec<u8>,
    pub(crate) constants: Vec<[u8; ANY_LEN]>,
    pub(crate) instructions: Vec<Instruction>,
    names: BTreeMap<Name, u16>,
    text_numbers: HashMap<String, u16>,
    constant_numbers: HashMap<[u8; ANY_LEN], u16>,
}

pub(crate) fn small(number: usize) -> Result<u16, String> {
    let message =
        "too large: a tree may have 65535 texts, as many constants, and as many bytes of state";
    u16::try_from(number).map_err(|_| message.into())
}

impl Tables {
    pub(crate) fn text(&mut self, text: &str) -> Result<u16, String> {
        if text.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.text_numbers.get(text) {
            return Ok(number);
        }
        self.text.extend(text.as_bytes());
        self.text_ends.push((self.text.len() as u32).to_le_bytes());
        let number = small(self.text_ends.len())?;
        self.text_numbers.insert(text.into(), number);
        Ok(number)
    }

    /// A text that an entry may come to hold, so that its hash can be traced back to it.
    pub(crate) fn name(&mut self, text: &str) -> Result<u16, String> {
        let number = self.text(text)?;
        if *self.names.entry(Name::new(text)).or_insert(number) != number {
            return Err(format!(
                "'{text}' has the same hash as another text in the tree; respell it"
            ));
        }
        Ok(number)
    }

    /// Each name's hash and the number of its text, in order of hash.
    pub(crate) fn names(&self) -> Vec<[u8; 6]> {
        let row = |(name, text): (&Name, &u16)| {
            let ([a, b, c, d], [low, high]) = (name.to_bits().to_le_bytes(), text.to_le_bytes());
            [a, b, c, d, low, high]
        };
        self.names.iter().map(row).collect()
    }

    /// `text` is how it was written, which matters if it is a name.
    pub(crate) fn constant(&mut self, value: Value, text: &str) -> Result<u16, String> {
        if value.as_name().is_some() {
            self.name(text)?;
        }
        let bytes = encoding::constant(value, ValueType::Any).map_err(|fault| fault.to_string())?;
        if !self.constant_numbers.contains_key(&bytes) {
            self.constants.push(bytes);
            self.constant_numbers.insert(bytes, small(self.constants.len())? - 1);
        }
        Ok(self.constant_numbers[&bytes])
    }

    pub(crate) fn script(&mut self, code: &[Instruction]) -> Result<u32, String> {
        let first = self.instructions.len();
        self.instructions.extend(code);
        if code.len() > MAX_SCRIPT_LEN || self.instructions.len() > MAX_INSTRUCTIONS {
            return Err(format!(
                "too large: a script may have {MAX_SCRIPT_LEN} steps, and a tree {MAX_INSTRUCTIONS}"
            ));
        }
        Ok((first << SCRIPT_LEN_BITS | code.len()) as u32)
    }

    /// Returns the number of the first.
    pub(crate) fn add_parameters(&mut self, parameters: &[(Source, u32)]) -> u32 {
        self.sources.extend(parameters.iter().map(|&(source, _)| source as u8));
        self.parameters.extend(parameters.iter().map(|(_, bits)| bits.to_le_bytes()));
        (self.parameters.len() - parameters.len()) as u32
    }
}
