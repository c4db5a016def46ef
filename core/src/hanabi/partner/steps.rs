//! Chances in fixed point, and their logarithms in steps: quarters of a doubling.

/// Chances and factors are fixed-point numbers with this many fractional bits.
pub(super) const BITS: u32 = 16;
pub(super) const ONE: u32 = 1 << BITS;

/// `2^(steps / 4)` in fixed point, for `steps` up to 0. It is never 0.
pub(super) fn fraction(steps: i32) -> u32 {
    let down = steps.clamp(-4 * BITS as i32, 0).unsigned_abs();
    ([ONE, 55_109, 46_341, 38_968][down as usize & 3] >> (down >> 2)).max(1)
}

/// `4 * log2(a / b)`, to within a step. Zero counts as one.
pub(super) fn steps_between(a: u32, b: u32) -> i32 {
    let steps = |n: u32| {
        let whole = n.max(1).ilog2();
        let sixteenths = (n.max(1) << (31 - whole)) >> 27 & 15;
        4 * whole as i32 + [0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4][sixteenths as usize]
    };
    steps(a) - steps(b)
}

/// The product of two numbers up to 1, at the cost of a bit, to stay within 32.
pub(super) fn times(a: u32, b: u32) -> u32 {
    ((a >> 1) * (b >> 1)) >> (BITS - 2)
}
