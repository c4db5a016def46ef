//! The picture of the screen that `tacit gaze live` keeps up to date in a terminal.

use std::collections::VecDeque;
use std::io;

use console::Term;
use tacit_core::gaze::{Event, EyeMovement, EyeMovementKind, Fixation, Point, Screen};

use super::movements;

const TRAIL: usize = 6;
const MAX_ROWS: usize = 16;
/// The frame, the text under it, and the cursor's line.
const OTHER_LINES: usize = 9;

#[derive(Default)]
pub struct Window {
    pub gaze: Option<Point>,
    current: Option<Fixation>,
    /// The fixations that have ended, the latest first.
    trail: VecDeque<Fixation>,
    saccades: u64,
    pursuits: u64,
    blinks: u64,
    lines_drawn: usize,
}

impl Window {
    pub fn take(&mut self, event: Event) {
        self.current = Some(event.fixation());
        if let Some(ended) = self.current.take_if(|_| event.ended().is_some()) {
            self.trail.push_front(ended);
            self.trail.truncate(TRAIL);
        }
    }

    pub fn count(&mut self, ended: &EyeMovement) {
        self.saccades += u64::from(ended.kind == EyeMovementKind::Saccade);
        self.pursuits += u64::from(ended.kind == EyeMovementKind::Pursuit);
        self.blinks += u64::from(ended.kind == EyeMovementKind::Blink);
    }

    /// Takes the picture away, so that a message can be printed in its place.
    pub fn erase(&mut self) -> io::Result<()> {
        Term::stdout().clear_last_lines(std::mem::take(&mut self.lines_drawn))
    }

    pub fn draw(
        &mut self,
        screen: Screen,
        movement: Option<EyeMovement>,
        status: [String; 2],
    ) -> io::Result<()> {
        // Buffered, so that the old picture and the new go out in one write and do not flicker.
        let term = Term::buffered_stdout();
        let (height, width) = term.size();
        let (height, width) = (usize::from(height), usize::from(width).saturating_sub(1));
        // A character is about twice as tall as it is wide.
        let [across, down] = screen.size_mm().map(|mm| mm as usize);
        let rows = height.saturating_sub(OTHER_LINES).clamp(1, MAX_ROWS);
        let columns = (2 * rows * across / down).min(width.saturating_sub(2)).max(1);
        let mut lines = self.picture(columns, rows);
        lines.push("+ gaze   @ fixation   o earlier ones   Ctrl-C stops".into());
        lines.push(match (self.current, self.trail.front()) {
            (Some(fixation), _) => describe("fixation", &fixation),
            (None, Some(fixation)) => describe("last fixation", fixation),
            (None, None) => "no fixation yet".into(),
        });
        lines.push(format!("eyes: {}", movement.as_ref().map_or("-".into(), movements::describe)));
        let Self { saccades, pursuits, blinks, .. } = self;
        lines.push(format!("{saccades} saccades, {pursuits} pursuits, {blinks} blinks"));
        lines.extend(status);
        term.clear_last_lines(std::mem::replace(&mut self.lines_drawn, lines.len()))?;
        for line in &lines {
            term.write_line(&console::truncate_str(line, width, ""))?;
        }
        term.flush()
    }

    /// Gaze that is off the screen is drawn on the frame.
    fn picture(&self, columns: usize, rows: usize) -> Vec<String> {
        let row = |left, middle, right| [vec![left], vec![middle; columns], vec![right]].concat();
        let mut cells = vec![row('│', ' ', '│'); rows + 2];
        (cells[0], cells[rows + 1]) = (row('┌', '─', '┐'), row('└', '─', '┘'));
        let marks = self.trail.iter().map(|fixation| (fixation.centre, 'o'));
        let marks = marks.chain(self.gaze.map(|point| (point, '+')));
        for (point, mark) in marks.chain(self.current.map(|fixation| (fixation.centre, '@'))) {
            let cell = |at: f64, count: usize| ((at * count as f64 + 1.0) as usize).min(count + 1);
            let (x, y) = point.to_fractions();
            cells[cell(y, rows)][cell(x, columns)] = mark;
        }
        cells.into_iter().map(String::from_iter).collect()
    }
}

fn describe(label: &str, fixation: &Fixation) -> String {
    let (x, y) = fixation.centre.to_fractions();
    format!("{label} at {x:.3}, {y:.3} for {} ms", fixation.duration_us() / 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_drawn_where_the_eyes_are() {
        let at = |x, y| Fixation::new(0, 1, Point::from_fractions(x, y).unwrap());
        let mut window = Window { gaze: Point::from_fractions(-9.0, 0.6), ..Window::default() };
        window.take(Event::End(at(0.0, 0.0)));
        window.take(Event::Start(at(0.8, 0.9)));
        assert_eq!(window.picture(4, 2), ["┌────┐", "│o   │", "+   @│", "└────┘"]);
    }
}
