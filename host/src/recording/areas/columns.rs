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
    pub from: Option<usize>,
    pub is_timed_by_trial: bool,
    pub units: Option<Units>,
    place: Option<[usize; 2]>,
    /// Whether `place` is named as a middle, as in `centre_x`.
    is_centred: bool,
    size: Option<[usize; 2]>,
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

#[derive(Clone, Copy)]
enum Kind {
    Rectangle,
    Circle,
    Polygon,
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
        let corner = pair(&["x", "left"], &["y", "top"]);
        let place =
            corner.or_else(|| pair(&["centrex", "centerx", "cx"], &["centrey", "centery", "cy"]));
        let points = find(&["points", "vertices", "corners", "polygon"]);
        let stimulus = header.find(&["stimulus", "stimulus_name", "stim", "image", "media"]);
        let from_trial = header.find(&["from_trial_ms"]);
        Some(Self {
            name: header.find(&["name", "region", "aoi"])?,
            owner: stimulus.or(header.find(&["trial", "trial_id", "trial_index"])),
            is_by_stimulus: stimulus.is_some(),
            from: from_trial.or(header.find(&["from_ms", "t_ms", "start_ms"])),
            is_timed_by_trial: from_trial.is_some(),
            units: place.map(|it| it.1).or(points.map(|it| it.1))?,
            place: place.map(|it| it.0),
            is_centred: corner.is_none(),
            size: pair(&["width", "w"], &["height", "h"]).map(|it| it.0),
            radius: find(&["radius", "r"]).map(|it| it.0),
            points: points.map(|it| it.0),
            shape: header.find(&["shape"]),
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

    pub fn part(&self, row: Row) -> Result<Part, TextError> {
        let lacks = |what: &str| row.error(format_args!("{what}; add the columns"));
        let place = || {
            let [x, y] = self.place.ok_or_else(|| lacks("the area has no points, x or y"))?;
            Ok::<_, TextError>([coordinate(row, x)?, coordinate(row, y)?])
        };
        Ok(match self.kind(row)? {
            Kind::Rectangle => {
                let [width, height] =
                    self.size.ok_or_else(|| lacks("a rectangle needs a width and a height"))?;
                let ([x, y], width, height) = (place()?, size(row, width)?, size(row, height)?);
                let back = if self.is_centred { 0.5 } else { 0.0 };
                Part::Whole(Shape::Rectangle([x - back * width, y - back * height, width, height]))
            }
            Kind::Circle => {
                let radius = self.radius.ok_or_else(|| lacks("a circle needs a radius"))?;
                Part::Whole(Shape::Circle { centre: place()?, radius: size(row, radius)? })
            }
            Kind::Polygon => match self.points.filter(|&points| is_filled(row, points)) {
                Some(points) => Part::Whole(Shape::Polygon(corners(row, points)?)),
                None => Part::Corner(place()?),
            },
        })
    }

    fn kind(&self, row: Row) -> Result<Kind, TextError> {
        let width = self.size.map(|[width, _]| width);
        let kinds =
            [(width, Kind::Rectangle), (self.radius, Kind::Circle), (self.points, Kind::Polygon)];
        if let Some(column) = self.shape.filter(|&shape| is_filled(row, shape)) {
            return match column_key(row.text(column)?).as_str() {
                "rectangle" | "rect" | "box" | "square" => Ok(Kind::Rectangle),
                "circle" | "disc" | "disk" => Ok(Kind::Circle),
                "polygon" | "poly" | "triangle" | "freehand" => Ok(Kind::Polygon),
                _ => Err(row.cell_error(column, "the shapes are rectangle, circle and polygon")),
            };
        }
        // Scripts fill the cells that a shape does not use with 0 as often as with nothing.
        let given = |is_given: fn(Row, usize) -> bool| {
            kinds.into_iter().filter(move |(column, _)| column.is_some_and(|it| is_given(row, it)))
        };
        let mut sized =
            given(|row, it| is_filled(row, it) && parse_number(row.bytes(it)) != Some(0.0));
        match (sized.next().or_else(|| given(is_filled).next()), sized.next()) {
            (_, Some(_)) => Err(row.error(
                "the area has more than one of a width, a radius and points; empty the others, or \
                 name its shape in a column shape",
            )),
            (Some((_, kind)), None) => Ok(kind),
            // An empty size is a slip, unless the table has no sizes and so lists corners.
            (None, None) => Ok(given(|_, _| true).next().map_or(Kind::Polygon, |(_, kind)| kind)),
        }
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
