//! Reading a leaf's parameters by the types of its ports.

use super::Leaf;

#[derive(Clone, Copy)]
enum PortType {
    Int,
    Unsigned,
    Float,
    Text,
    /// A `bool`, a time of day or a word: a whole number, but no quantity.
    Code,
    /// Past the end of a list of ports that was cut short. It is taken to be what is asked for.
    Unlisted,
}

impl<'a> Leaf<'a> {
    /// A parameter whose port is a whole number, a `bool` or a time of day.
    pub fn try_int(&self, index: usize) -> Option<i32> {
        let fits = !matches!(self.port_type(index)?, PortType::Float | PortType::Text);
        fits.then(|| self.int(index))
    }

    /// A parameter whose port is a `float`, a `double` or a whole number.
    pub fn try_float(&self, index: usize) -> Option<f32> {
        let bits = self.int(index);
        match self.port_type(index)? {
            PortType::Float | PortType::Unlisted => Some(f32::from_bits(bits.cast_unsigned())),
            PortType::Int => Some(bits as f32),
            PortType::Unsigned => Some(bits.cast_unsigned() as f32),
            PortType::Text | PortType::Code => None,
        }
    }

    /// A parameter whose port is a `string`.
    pub fn try_text(&self, index: usize) -> Option<&'a str> {
        let fits = matches!(self.port_type(index)?, PortType::Text | PortType::Unlisted);
        u16::try_from(self.int(index)).ok().filter(|_| fits).map(|text| self.tree.text(text))
    }

    /// As [`try_float`](Self::try_float), or else 0.
    pub fn float(&self, index: usize) -> f32 {
        self.try_float(index).unwrap_or_default()
    }

    /// As [`try_text`](Self::try_text), or else nothing.
    pub fn text(&self, index: usize) -> &'a str {
        self.try_text(index).unwrap_or_default()
    }

    /// Finds a port's type in its leaf's list of them, such as `speed: float, to: string`.
    fn port_type(&self, index: usize) -> Option<PortType> {
        if index >= self.parameter_count() {
            return None;
        }
        let port = self.tree.ports_of(self.id()).split(|&byte| byte == b',').nth(index);
        Some(match port.and_then(|port| port.rsplit(|&byte| byte == b':').next()) {
            Some(b" int") => PortType::Int,
            Some(b" unsigned") => PortType::Unsigned,
            Some(b" float") => PortType::Float,
            Some(b" string") => PortType::Text,
            Some(b" bool" | b" time of day" | b" word") => PortType::Code,
            _ => PortType::Unlisted,
        })
    }
}
