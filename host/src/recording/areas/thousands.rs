//! Refuses a number whose mark could as well group thousands as start decimals.

use tacit_files::{Row, TextError};

/// Finds a number such as `1,300` in a file where no other shows that its mark starts decimals.
#[derive(Default)]
pub struct Thousands {
    /// For a point and for a comma.
    is_decimal: [bool; 2],
    first_doubt: [Option<TextError>; 2],
}

impl Thousands {
    /// `max_digits` is the most that could stand before the mark if it groups thousands.
    pub fn note(&mut self, row: Row, column: usize, max_digits: usize) {
        let cell = row.bytes(column);
        let cell = cell.strip_prefix(b"-").unwrap_or(cell);
        let Some(at) = cell.iter().rposition(|byte| matches!(byte, b'.' | b',')) else { return };
        let mark = usize::from(cell[at] == b',');
        if !(1..=max_digits).contains(&at) || cell.len() != at + 4 || cell[0] == b'0' {
            self.is_decimal[mark] = true;
        } else if self.first_doubt[mark].is_none() {
            let problem = "its mark could group thousands or start decimals; write it with no mark, \
                           or with other than three decimals";
            self.first_doubt[mark] = Some(row.cell_error(column, problem));
        }
    }

    pub fn check(self) -> Result<(), TextError> {
        let mut doubts = self.first_doubt.into_iter().zip(self.is_decimal);
        doubts.find_map(|(doubt, is_decimal)| doubt.filter(|_| !is_decimal)).map_or(Ok(()), Err)
    }
}
