//! What a user should be told of how a file was read.

use super::{Recording, Summary};

impl Recording {
    /// Says which parts of the screen are assumed, if any are.
    pub fn assumption(&self) -> Option<String> {
        let (known, screen) = (self.geometry(), self.screen());
        let ([width_px, height_px], [width_mm, height_mm]) = (screen.size_px(), screen.size_mm());
        let parts = [
            (known.size_px.is_none(), format!("--screen-px {width_px}x{height_px}")),
            (known.size_mm.is_none(), format!("--screen-mm {width_mm}x{height_mm}")),
            (known.distance_mm.is_none(), format!("--distance-mm {}", screen.distance_mm())),
        ];
        let assumed: Vec<_> =
            parts.into_iter().filter_map(|(unknown, flag)| unknown.then_some(flag)).collect();
        let setting = if known.screen() == Ok(screen) {
            "a common desk set-up"
        } else {
            "a usual scene camera"
        };
        (!assumed.is_empty()).then(|| {
            format!("assuming {setting} ({}); give these flags if yours differs", assumed.join(" "))
        })
    }

    /// The [`notes`](Self::notes), and what the `summary` of all its samples adds to them.
    pub fn remarks(&self, summary: &Summary) -> Vec<String> {
        let (mut notes, counts) = (self.notes().to_vec(), summary.counts());
        if counts.repeated_times + counts.backward_times > 0 {
            notes.push(format!(
                "repeated times: {}, times that step back: {}; their samples were kept",
                counts.repeated_times, counts.backward_times
            ));
        }
        if counts.valid == 0 {
            let has_confidence = self.columns().iter().any(|(role, _)| *role == "confidence");
            let hint = if has_confidence { "; a lower --min-confidence may keep some" } else { "" };
            notes.push(format!("the eyes were not seen in any sample{hint}"));
        }
        if let Some(rate) = summary.rate_hz().filter(|&rate| rate < 20.0 && counts.samples > 20) {
            notes.push(format!("at {rate:.1} Hz, short fixations fall between the samples"));
        }
        notes
    }
}
