//! The maps. Each is one quarter, mirrored both ways so that no corner is better than another.

/// `#` is a wall and `o` a pit.
const QUARTERS: [(&str, [&str; 6]); 9] = [
    ("range", ["........", "........", "...#....", "........", "........", "........"]),
    ("yard", ["........", ".##.....", ".#....#.", "........", "....o...", "......#."]),
    ("cross", ["........", ".......#", "..o....#", ".......#", "........", "..####.."]),
    ("ring", ["........", "........", "..#####.", "..#.....", "..#.....", ".......o"]),
    ("pillars", ["........", ".#..#..#", "........", "..#..#..", "........", ".#..o..#"]),
    ("rooms", ["....#...", "........", "....#...", "#.###...", "......o.", "........"]),
    ("pits", ["........", ".o...o..", "...#....", ".o....o.", "....o...", "..#....."]),
    ("lanes", ["........", ".####.##", "........", ".##.####", "........", "...o...."]),
    ("maze", ["...#....", ".#.#.##.", ".#......", ".###.#.#", ".....#..", "##.#...o"]),
];

pub fn map_names() -> impl Iterator<Item = &'static str> {
    QUARTERS.iter().map(|(name, _)| *name)
}

pub(super) fn rows(name: &str) -> Option<Vec<String>> {
    let (_, quarter) = QUARTERS.iter().find(|(known, _)| *known == name)?;
    let wide = |row: &&str| row.chars().chain(row.chars().rev().skip(1)).collect();
    Some(quarter.iter().chain(quarter.iter().rev().skip(1)).map(wide).collect())
}
