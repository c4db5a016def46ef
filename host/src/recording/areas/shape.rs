//! The geometry of an area, in the unit of its table.

/// An x and a y.
pub type Place = [f64; 2];

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Left, top, width and height.
    Rectangle([f64; 4]),
    /// The same, of the rectangle around it.
    Ellipse([f64; 4]),
    /// Its corners in order, the first not repeated at the end.
    Polygon(Vec<Place>),
}

impl Shape {
    /// Left, top, width and height of the rectangle around it.
    pub fn bounds(&self) -> [f64; 4] {
        match self {
            Self::Rectangle(place) | Self::Ellipse(place) => *place,
            Self::Polygon(corners) => {
                let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
                    let wider = |(low, high): (f64, f64), at: &Place| {
                        (low.min(at[axis]), high.max(at[axis]))
                    };
                    corners.iter().fold((f64::MAX, f64::MIN), wider)
                });
                [left, top, right - left, bottom - top]
            }
        }
    }

    pub fn area(&self) -> f64 {
        match self {
            Self::Rectangle([.., width, height]) => width * height,
            Self::Ellipse([.., width, height]) => std::f64::consts::FRAC_PI_4 * width * height,
            Self::Polygon(corners) => {
                edges(corners).map(|[a, b]| turn(corners[0], a, b)).sum::<f64>().abs() / 2.0
            }
        }
    }

    /// Its nearest place to `at`, which is `at` itself if that is inside it.
    pub fn nearest(&self, at: Place) -> Place {
        match *self {
            Self::Rectangle([left, top, width, height]) => {
                [at[0].clamp(left, left + width), at[1].clamp(top, top + height)]
            }
            // Towards the centre, which for a circle is the nearest way.
            Self::Ellipse([left, top, width, height]) => {
                let centre = [left + width / 2.0, top + height / 2.0];
                let radii = 2.0 * ((at[0] - centre[0]) / width).hypot((at[1] - centre[1]) / height);
                if radii <= 1.0 { at } else { between(centre, at, 1.0 / radii) }
            }
            Self::Polygon(ref corners) if holds(corners, at) => at,
            Self::Polygon(ref corners) => {
                let on_edges = edges(corners).map(|edge| nearest_on(edge, at));
                on_edges.min_by(|&a, &b| distance(a, at).total_cmp(&distance(b, at))).unwrap_or(at)
            }
        }
    }
}

/// Drops repeated corners, and says why the rest enclose no one area, if they do not.
pub fn check_polygon(corners: &mut Vec<Place>) -> Result<(), &'static str> {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if corners.len() < 3 {
        return Err(
            "has fewer than three corners; add some, or give a width and a height, or a radius",
        );
    }
    let longest = edges(corners).map(|[a, b]| distance(a, b)).fold(0.0, f64::max);
    let is_flat = |[a, b]: [Place; 2]| turn(corners[0], a, b).abs() <= 1e-9 * longest * longest;
    if edges(corners).all(is_flat) {
        return Err("has all its corners on one line, and so no area; correct them");
    }
    let mut pairs = edges(corners).enumerate();
    if pairs.any(|(at, one)| edges(corners).skip(at + 2).any(|other| cross(one, other))) {
        return Err("has edges that cross; list its corners in order, round its outline");
    }
    if edges(corners).map(|[a, b]| turn(corners[0], a, b)).sum::<f64>() == 0.0 {
        return Err("goes back along its own edges, and so has no area; correct its corners");
    }
    Ok(())
}

fn edges(corners: &[Place]) -> impl Iterator<Item = [Place; 2]> {
    (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]])
}

/// Twice the area of the triangle, with a sign that says which way it turns.
fn turn(a: Place, b: Place, c: Place) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Edges that only touch do not cross.
fn cross([a, b]: [Place; 2], [c, d]: [Place; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

/// A ray from inside crosses the outline an odd number of times.
fn holds(corners: &[Place], at: Place) -> bool {
    let meets_ray = |&[a, b]: &[Place; 2]| {
        (a[1] > at[1]) != (b[1] > at[1]) && (turn(a, b, at) > 0.0) == (b[1] > a[1])
    };
    edges(corners).filter(meets_ray).count() % 2 == 1
}

fn nearest_on([a, b]: [Place; 2], at: Place) -> Place {
    let along = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
    between(a, b, (along / distance(a, b).powi(2)).clamp(0.0, 1.0))
}

fn between(a: Place, b: Place, share: f64) -> Place {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn distance(a: Place, b: Place) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}
