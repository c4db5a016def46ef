//! Which of a file's traces stand for people.

use super::copies::Originals;
use super::{Error, Label, Traces};

impl Traces {
    /// Keeps the traces labelled human or, if none is, those with no label. Copies are dropped.
    pub fn into_humans(mut self) -> Result<Self, Error> {
        if let Some(doubt) = self.doubt {
            return Err(Error::unusable(self.path, doubt));
        }
        let wanted = self.all.iter().find_map(|one| one.label.filter(|&is| is == Label::Human));
        let unlabelled = self.all.iter().filter(|trace| trace.label.is_none()).count();
        if wanted.is_some() && unlabelled > 0 {
            let path = self.path.display();
            self.notes.push(format!(
                "{path}: {unlabelled} traces of no known kind are not taken as humans"
            ));
        }
        self.all.retain(|trace| trace.label == wanted);
        if self.all.is_empty() {
            let problem = "every trace is of kind bot; --humans needs recordings of people";
            return Err(Error::unusable(self.path, problem));
        }
        self.drop_copies();
        Ok(self)
    }

    fn drop_copies(&mut self) {
        let originals = Originals::copies_among(&self.all);
        let mut copies =
            self.all.iter().zip(&originals).filter_map(|(copy, &of)| Some((copy, of?)));
        if let Some((copy, original)) = copies.next() {
            self.notes.push(format!(
                "{}: {} human traces are left out as copies, such as {} of {}",
                self.path.display(),
                1 + copies.count(),
                copy.name,
                self.all[original].name
            ));
        }
        let mut originals = originals.into_iter();
        self.all.retain(|_| originals.next() == Some(None));
    }
}
