//! The columns that say whose a row is, and from which trial.

use tacit_files::{Header, Row, TextError};

use super::layout::spells;
use crate::recording::Labels;

/// The usual names of each part of a label, in the order in which the parts are joined.
const RECORDING: [&str; 3] = [
    "participant participant_id participant_name participant_nr participant_number subject \
     subject_id subject_nr subject_number subj subj_id sub ppt pid person person_id observer \
     recording_session_label participant_code participant_private_id subject_name \
     subject_code user_id",
    "session session_id session_nr session_number",
    "recording recording_id recording_name",
];
const TRIAL: [&str; 2] = [
    "block block_id block_index block_nr block_num block_number",
    "trial trial_id trial_index trial_nr trial_no trial_num trial_number trial_n trial_name \
     trial_label trial_idx trial_count trials.thisN",
];
const STIMULUS: [&str; 1] = ["stimulus stimulus_name stimulus_id stim image image_name \
                              presented_stimulus_name media_name stimuli_name media \
                              item item_id"];
/// What a spreadsheet calls a row that sums others up.
const TOTALS: [&[u8]; 7] =
    [b"total", b"totals", b"subtotal", b"grandtotal", b"sum", b"mean", b"average"];

#[derive(Clone, Debug, Default)]
pub struct LabelColumns {
    pub recording: Vec<usize>,
    pub trial: Vec<usize>,
    pub stimulus: Vec<usize>,
}

impl LabelColumns {
    pub fn find(header: &Header) -> Self {
        let find = |parts: &[&str]| {
            let find = |names: &&str| header.find(&names.split(' ').collect::<Vec<_>>());
            parts.iter().filter_map(find).collect()
        };
        Self { recording: find(&RECORDING), trial: find(&TRIAL), stimulus: find(&STIMULUS) }
    }

    /// Each column with its role.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, usize)> {
        [("recording", &self.recording), ("trial", &self.trial), ("stimulus", &self.stimulus)]
            .into_iter()
            .flat_map(|(role, columns)| columns.iter().map(move |&column| (role, column)))
    }
}

/// Notices when a row's labels differ from those of the row before.
pub struct LabelReader {
    columns: LabelColumns,
    cells: Vec<LabelCell>,
    /// Whether a person may have edited the table, as Tacit's own is not.
    is_foreign: bool,
    is_new: bool,
}

struct LabelCell {
    column: usize,
    bytes: Vec<u8>,
    text: String,
    /// The line at which the cell last changed.
    line: u64,
}

impl LabelReader {
    /// A change in one of the `other` columns is noticed too.
    pub fn new(columns: LabelColumns, other: Option<usize>, is_foreign: bool) -> Self {
        let cell = |column| LabelCell { column, bytes: Vec::new(), text: String::new(), line: 0 };
        let cells = columns.all().map(|(_, column)| column).chain(other).map(cell).collect();
        Self { columns, cells, is_foreign, is_new: true }
    }

    #[inline]
    pub fn differs(&self, row: Row) -> bool {
        self.is_new || self.cells.iter().any(|cell| row.bytes(cell.column) != cell.bytes)
    }

    /// Takes up the labels of `row`, and says whether any has changed.
    #[cold]
    pub fn read(&mut self, row: Row) -> Result<bool, TextError> {
        for cell in &self.cells {
            row.text(cell.column)?;
            if self.is_foreign && TOTALS.iter().any(|word| spells(row.bytes(cell.column), word)) {
                // Among trials that have names, one may well be called `mean`.
                let is_recording = self.columns.recording.contains(&cell.column);
                if is_recording || cell.text.parse::<f64>().is_ok() {
                    return Err(
                        row.cell_error(cell.column, "a row of totals is no sample; remove it")
                    );
                }
            }
        }
        let mut is_changed = std::mem::take(&mut self.is_new);
        for cell in self.cells.iter_mut().filter(|cell| row.bytes(cell.column) != cell.bytes) {
            cell.bytes = row.bytes(cell.column).into();
            // A label that is given only in its first row holds until the next.
            if !(self.is_foreign && cell.bytes.is_empty() && row.line() == cell.line + 1) {
                let text = row.text(cell.column)?;
                // A column of whole numbers with gaps in it is often saved as decimals.
                let whole = text.strip_suffix(".0").filter(|it| it.parse::<u64>().is_ok());
                let text = whole.filter(|_| self.is_foreign).unwrap_or(text);
                (cell.text, cell.line) = (text.to_owned(), row.line());
                is_changed = true;
            }
        }
        Ok(is_changed)
    }

    /// Sets those of `labels` that have columns.
    pub fn fill(&self, labels: &mut Labels) {
        let mut cells = self.cells.iter().map(|cell| cell.text.as_str());
        for (label, columns) in [
            (&mut labels.recording, &self.columns.recording),
            (&mut labels.trial, &self.columns.trial),
            (&mut labels.stimulus, &self.columns.stimulus),
        ] {
            let parts = cells.by_ref().take(columns.len()).filter(|text| !text.is_empty());
            let text = parts.collect::<Vec<_>>().join(" / ");
            if !columns.is_empty() {
                *label = Some(text);
            }
        }
    }
}
