//! Cells, offsets and moves on a torus, in byte arithmetic with no division and no branch.

/// One of the two hunters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(clippy::exhaustive_enums, reason = "the hunt is for two")]
pub enum Hunter {
    /// Hunter 0, which moves first.
    First,
    /// Hunter 1.
    Second,
}

impl Hunter {
    /// Both, in their order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other one.
    pub const fn partner(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// What a hunter does in a turn. `action as u32` is its number in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Action {
    /// Towards a lower `y`.
    Up = 0,
    /// Towards a higher `y`.
    Down = 1,
    /// Towards a lower `x`.
    Left = 2,
    /// Towards a higher `x`.
    Right = 3,
    /// Nowhere.
    Stay = 4,
    /// Tells the partner where the target is.
    Talk = 5,
}

impl Action {
    /// The action with this number.
    pub const fn from_index(index: u32) -> Option<Self> {
        Some(match index {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            3 => Self::Right,
            4 => Self::Stay,
            5 => Self::Talk,
            _ => return None,
        })
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "stay", "talk"][self as usize]
    }

    pub(super) fn or_stay(index: u32) -> Self {
        Self::from_index(index).unwrap_or(Self::Stay)
    }
}

/// A place on the board, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::exhaustive_structs, reason = "the board is flat")]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

/// The shortest way from one cell to another, which may cross an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::exhaustive_structs, reason = "the board is flat")]
pub struct Offset {
    /// Columns to the right.
    pub dx: i8,
    /// Rows down.
    pub dy: i8,
}

impl Offset {
    /// The number of moves that it takes.
    pub const fn steps(self) -> u32 {
        self.dx.unsigned_abs() as u32 + self.dy.unsigned_abs() as u32
    }
}

impl Cell {
    /// Equality that does not branch on the first field.
    #[inline(always)]
    pub(super) fn is(self, other: Self) -> bool {
        (self.x == other.x) & (self.y == other.y)
    }

    #[inline(always)]
    pub(super) fn select(first_wins: bool, first: Self, second: Self) -> Self {
        Self {
            x: if first_wins { first.x } else { second.x },
            y: if first_wins { first.y } else { second.y },
        }
    }
}

/// The board's side, at most 100, and the view's.
#[derive(Clone, Copy)]
pub(super) struct Torus {
    pub size: u8,
    pub view: u8,
}

impl Torus {
    #[inline(always)]
    fn add(self, a: u8, b: u8) -> u8 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.size))
    }

    #[inline(always)]
    fn subtract(self, a: u8, b: u8) -> u8 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.size))
    }

    /// Where the action with this number leads, if nothing is in the way.
    #[inline(always)]
    pub fn moved(self, from: Cell, action: u8) -> Cell {
        let is = |wanted: Action| u8::from(action == wanted as u8);
        Cell {
            x: self.subtract(self.add(from.x, is(Action::Right)), is(Action::Left)),
            y: self.subtract(self.add(from.y, is(Action::Down)), is(Action::Up)),
        }
    }

    /// Where `to` would be if `from` were at the top left.
    #[inline(always)]
    pub fn relative(self, from: Cell, to: Cell) -> Cell {
        Cell { x: self.subtract(to.x, from.x), y: self.subtract(to.y, from.y) }
    }

    /// The columns and the rows between two cells, the short way round.
    #[inline(always)]
    pub fn apart(self, from: Cell, to: Cell) -> (u8, u8) {
        let Cell { x, y } = self.relative(from, to);
        (x.min(self.size.wrapping_sub(x)), y.min(self.size.wrapping_sub(y)))
    }

    #[inline(always)]
    pub fn steps(self, from: Cell, to: Cell) -> u8 {
        let (columns, rows) = self.apart(from, to);
        columns.wrapping_add(rows)
    }

    #[inline(always)]
    pub fn sees(self, from: Cell, to: Cell) -> bool {
        let (columns, rows) = self.apart(from, to);
        columns.max(rows) <= self.view / 2
    }

    #[inline(always)]
    pub fn offset(self, from: Cell, to: Cell) -> Offset {
        let signed = |v: u8| if v > self.size / 2 { v.wrapping_sub(self.size) } else { v } as i8;
        let Cell { x, y } = self.relative(from, to);
        Offset { dx: signed(x), dy: signed(y) }
    }

    /// The cell of the view from `from` that is nearest to `to`.
    #[inline(always)]
    pub fn in_view(self, from: Cell, to: Cell) -> Cell {
        let (reach, half) = (self.view / 2, self.size.wrapping_sub(1) / 2);
        // With the hunter moved to the middle of the board, its view does not cross an edge.
        let clamp = |v: u8| {
            let inside = self.add(v, half).saturating_sub(half.wrapping_sub(reach));
            inside.min(self.view.wrapping_sub(1))
        };
        let Cell { x, y } = self.relative(from, to);
        Cell { x: clamp(x), y: clamp(y) }
    }
}
