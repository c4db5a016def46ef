//! The columns of a table of areas, and the shape that one row gives.

use tacit_files::{Header, Row, TextError, column_key, parse_number};

use super::shape::{Place, Shape};
use crate::recording::Units;
use crate::recording::geometry::parse_size;
use crate::recording::table::find_with_unit;

/// Far past any screen, and small enough that products of two stay exact enough.
const MAX_COORDINATE: f64 = 1e9;

pub struct Columns {
    pub name: usize,
    pub owner: Option<usize>,
    pub is_by_stimulus: bool,
    /// Those that could give regions to people or trials, which only `owner` does.
    pub other_owners: Vec<usize>,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub is_timed_by_trial: bool,
    pub units: Option<Units>,
    place: Option<[usize; 2]>,
    anchor: Anchor,
    size: Option<[usize; 2]>,
    /// Whether `size` is in fact the right and the bottom edge.
    has_far_corner: bool,
    radius: Option<usize>,
    points: Option<usize>,
    shape: Option<usize>,
    screen: Option<usize>,
}

/// What a row gives.
pub enum Part {
    Whole(Shape),
    /// Of a polygon that has a row for each.
    Corner(Place),
}

/// The part of a shape that its place is, going by the columns' names.
#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    /// The top left corner of a box, and the centre of a circle.
    Usual,
    Corner,
    Centre,
}

#[derive(Clone, Copy)]
enum Kind {
    Rectangle([usize; 2]),
    Ellipse([usize; 2]),
    Circle(usize),
    Polygon(usize),
    Corner,
}

pub fn is_for_areas(units: Units) -> bool {
    matches!(units, Units::Pixels | Units::Fractions)
}

impl Columns {
    pub fn find(header: &Header) -> Option<Self> {
        let units = |name: &str| Units::named(name).filter(|&it| is_for_areas(it));
        let find = |stems: &[&str]| find_with_unit(header, stems, units);
        let pair = |xs: &[&str], ys: &[&str]| {
            let ((x, units), (y, _)) = (find(xs)?, find(ys)?);
            Some(([x, y], units))
        };
        let places = [
            (pair(&["x"], &["y", "top"]), Anchor::Usual),
            (pair(&["left", "xmin", "x1"], &["top", "y", "ymin", "y1"]), Anchor::Corner),
            (pair(&["centrex", "centerx", "cx"], &["centrey", "centery", "cy"]), Anchor::Centre),
        ];
        let (place, anchor) =
            places.into_iter().find_map(|(it, anchor)| Some((it?, anchor))).unzip();
        let size = pair(&["width", "w"], &["height", "h"]);
        let far_corner = pair(&["right", "xmax", "x2"], &["bottom", "ymax", "y2"]).filter(|_| {
            size.is_none() && anchor != Some(Anchor::Centre) && find(&["x3"]).is_none()
        });
        let points = find(&["points", "vertices", "corners", "polygon"]);
        let stimulus = header.find(&["stimulus", "stimulus_name", "stim", "image", "media"]);
        let trial = header.find(&["trial", "trial_id", "trial_index"]);
        let person = header.find(&["participant", "subject", "recording"]);
        let (from_trial, to_trial) =
            (header.find(&["from_trial_ms"]), header.find(&["to_trial_ms"]));
        let from = from_trial.or(header.find(&["from_ms", "t_ms", "start_ms"]));
        Some(Self {
            name: header.find(&["name", "region", "aoi"])?,
            owner: stimulus.or(trial),
            is_by_stimulus: stimulus.is_some(),
            other_owners: stimulus.and(trial).into_iter().chain(person).collect(),
            from,
            to: to_trial.or(header.find(&["to_ms", "end_ms"])),
            is_timed_by_trial: from_trial.is_some() || (from.is_none() && to_trial.is_some()),
            units: place.map(|it| it.1).or(points.map(|it| it.1))?,
            place: place.map(|it| it.0),
            anchor: anchor.unwrap_or(Anchor::Usual),
            size: size.or(far_corner).map(|it| it.0),
            has_far_corner: far_corner.is_some(),
            radius: find(&["radius", "r"]).map(|it| it.0),
            points: points.map(|it| it.0),
            shape: header.find(&["shape", "type"]),
            screen: header.find(&["screen_px"]),
        })
    }

    /// Those that hold one length each.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        self.place.into_iter().chain(self.size).flatten().chain(self.radius)
    }

    /// The screen that the row says that it is for.
    pub fn screen_px(&self, row: Row) -> Result<Option<[u32; 2]>, TextError> {
        let Some(column) = self.screen.filter(|&it| !row.bytes(it).is_empty()) else {
            return Ok(None);
        };
        let refusal = || row.cell_error(column, "write the screen's pixels as in 1920x1080");
        parse_size(row.text(column)?).map(Some).ok_or_else(refusal)
    }

    pub fn part(&self, row: Row, is_in_fractions: bool) -> Result<Part, TextError> {
        Ok(Part::Whole(match self.kind(row) {
            Kind::Rectangle(size) => Shape::Rectangle(self.bounds(row, size)?),
            Kind::Ellipse(size) => Shape::Ellipse(self.bounds(row, size)?),
            Kind::Circle(column) if is_in_fractions => {
                let problem = "it could be a fraction of the screen's width or of its height; give \
                               pixels, or an ellipse's width and height";
                return Err(row.cell_error(column, problem));
            }
            Kind::Circle(column) => {
                let ([x, y], radius) = (self.place(row)?, size(row, column)?);
                let back = if self.anchor == Anchor::Corner { 0.0 } else { radius };
                Shape::Ellipse([x - back, y - back, 2.0 * radius, 2.0 * radius])
            }
            Kind::Polygon(column) => Shape::Polygon(corners(row, column)?),
            Kind::Corner => return self.place(row).map(Part::Corner),
        }))
    }

    fn place(&self, row: Row) -> Result<Place, TextError> {
        let [x, y] = self.place.ok_or_else(|| row.error("the area has no points; add them"))?;
        Ok([coordinate(row, x)?, coordinate(row, y)?])
    }

    fn bounds(&self, row: Row, [width, height]: [usize; 2]) -> Result<[f64; 4], TextError> {
        let [x, y] = self.place(row)?;
        if self.has_far_corner {
            let (right, bottom) = (coordinate(row, width)?, coordinate(row, height)?);
            return Ok([x.min(right), y.min(bottom), (right - x).abs(), (bottom - y).abs()]);
        }
        let (width, height) = (size(row, width)?, size(row, height)?);
        let back = if self.anchor == Anchor::Centre { 0.5 } else { 0.0 };
        Ok([x - back * width, y - back * height, width, height])
    }

    /// A box wins over a radius unless the shape is named, since `r` may be a colour and `radius`
    /// that of its corners. A `shape` that is none of ours is the stimulus's, and is passed over.
    fn kind(&self, row: Row) -> Kind {
        let shape = self.shape.map(|it| column_key(&String::from_utf8_lossy(row.bytes(it))));
        let is_named = |names: &[&str]| shape.as_deref().is_some_and(|it| names.contains(&it));
        let is_round = is_named(&["circle", "ellipse", "oval", "disc", "disk"]);
        // Scripts fill the cells that a shape does not use with 0 as often as with nothing.
        let is_sized = |&it: &usize| is_filled(row, it) && parse_number(row.bytes(it)) != Some(0.0);
        let size = self.size.filter(|size| size.iter().any(is_sized));
        let boxed = if is_round { Kind::Ellipse } else { Kind::Rectangle };
        let radius =
            self.radius.filter(|it| is_sized(it) && (size.is_none() || is_named(&["circle"])));
        // A lone number there is a score.
        let points = self.points.filter(|&it| row.number(it).is_err());
        let given = points.map(Kind::Polygon).or(radius.map(Kind::Circle)).or(size.map(boxed));
        given.unwrap_or_else(|| match (self.size, self.radius) {
            _ if is_named(&["polygon", "poly", "freehand"]) => Kind::Corner,
            (size, Some(radius)) if is_filled(row, radius) || size.is_none() => {
                Kind::Circle(radius)
            }
            (Some(size), _) => boxed(size),
            _ => Kind::Corner,
        })
    }
}

fn is_filled(row: Row, column: usize) -> bool {
    !matches!(row.number(column), Ok(None))
}

fn coordinate(row: Row, column: usize) -> Result<f64, TextError> {
    let number = Some(row.required_number(column)?).filter(|it| it.abs() <= MAX_COORDINATE);
    number.ok_or_else(|| row.cell_error(column, "it is far beyond any screen; correct it"))
}

fn size(row: Row, column: usize) -> Result<f64, TextError> {
    let size = Some(coordinate(row, column)?).filter(|&size| size >= 0.0);
    size.ok_or_else(|| row.cell_error(column, "a size cannot be negative; 0 hides the area"))
}

fn corners(row: Row, column: usize) -> Result<Vec<Place>, TextError> {
    let problem = "write an x and a y for each corner, as in 0 0; 100 0; 50 80";
    parse_corners(row.text(column)?).ok_or_else(|| row.cell_error(column, problem))
}

/// Reads `x y; x y`, SVG's `x,y x,y` or a program's `[(x, y), (x, y)]`. A comma starts decimals
/// only in the first, where it can be nothing else.
pub fn parse_corners(text: &str) -> Option<Vec<Place>> {
    let numbers = |text: &str, commas_part: bool| {
        let is_gap = |c: char| c.is_whitespace() || "()[]".contains(c) || (commas_part && c == ',');
        let words =
            text.split(is_gap).map(|word| word.trim_matches(',')).filter(|it| !it.is_empty());
        let number =
            |word: &str| parse_number(word.as_bytes()).filter(|it| it.abs() <= MAX_COORDINATE);
        words.map(number).collect::<Option<Vec<f64>>>()
    };
    let pieces = text.split([';', '|']).filter(|piece| !piece.trim().is_empty());
    let pair = |piece, commas_part| Place::try_from(numbers(piece, commas_part)?).ok();
    let paired: Option<Vec<_>> =
        pieces.map(|piece| pair(piece, false).or_else(|| pair(piece, true))).collect();
    paired.or_else(|| match numbers(text, true)?.as_chunks() {
        (corners, []) => Some(corners.to_vec()),
        _ => None,
    })
}
