//! Vectors of `f32`. Only the operations that IEEE 754 fixes to the bit are used.

use core::ops::{Add, Mul, Sub};

/// A place or a direction in the world or, with no third part, degrees across the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector(pub(super) [f32; 3]);

impl Vector {
    pub(super) const ZERO: Self = Self([0.0; 3]);

    pub(super) const fn flat(x: f32, y: f32) -> Self {
        Self([x, y, 0.0])
    }

    #[inline]
    pub(super) fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])])
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> f32 {
        let (Self(a), Self(b)) = (self, other);
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    }

    #[inline]
    pub(super) fn cross(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    #[inline]
    pub(super) fn squared(self) -> f32 {
        self.dot(self)
    }

    #[inline]
    pub(super) fn length(self) -> f32 {
        libm::sqrtf(self.squared())
    }

    /// The sum of the sizes of its parts, which is at least its length, and NaN if any is.
    #[inline]
    pub(super) fn extent(self) -> f32 {
        self.0[0].abs() + self.0[1].abs() + self.0[2].abs()
    }

    /// Its direction, unless it is too short to have one.
    pub(super) fn unit(self) -> Option<Self> {
        (self.squared() > 1e-30).then(|| self * (1.0 / self.length()))
    }

    /// Its direction at right angles to the unit vector `axis`, unless it lies along that.
    pub(super) fn across(self, axis: Self) -> Option<Self> {
        let unit = self.unit()?;
        Some(unit - axis * unit.dot(axis)).filter(|rest| rest.squared() > 1e-6)?.unit()
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}

/// Half of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub(super) origin: Vector,
    /// Of unit length.
    pub(super) direction: Vector,
}

impl Ray {
    #[inline]
    pub(super) fn at(&self, distance: f32) -> Vector {
        self.origin + self.direction * distance
    }
}
