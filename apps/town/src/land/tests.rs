use proptest::prelude::*;
use tacit_core::town::Capacity;

use super::*;
use crate::test_support::seeded;
use crate::world::towards;
use crate::{Loaded, TownFile, compile, generate};

fn land_of(file: &TownFile) -> Land {
    let mut loaded = Loaded::open(&compile(file).unwrap(), Capacity::default()).unwrap();
    Land::of(&loaded.memory.town())
}

fn walk(land: &mut Land, from: usize, to: usize) -> Vec<Point> {
    let [start, end] = [from, to].map(|place| land.site(place).unwrap().crowd_spot(place as u32));
    [vec![start], land.route(start, end, to), vec![end]].concat()
}

#[test]
fn walks_pass_through_doors_and_no_walls_and_are_not_much_longer_for_it() {
    let (mut walked, mut straight) = (0.0, 0.0);
    for (citizens, seed) in [(8, 1), (60, 1), (60, 2), (250, 3)] {
        let mut land = land_of(&TownFile::of(generate(citizens, seed), "generated"));
        let count = land.sites.len();
        for from in 0..count {
            let path = walk(&mut land, from, (from * 7 + 3) % count);
            straight += distance(path[0], path[path.len() - 1]);
            for leg in path.windows(2) {
                let length = distance(leg[0], leg[1]);
                walked += length;
                let steps = (0..=(length * 4.0) as u32).map(|it| it as f32 / 4.0);
                for at in steps.map(|along| towards(leg[0], leg[1], along)) {
                    let site = land.place_at(at).and_then(|place| land.site(place as usize));
                    let Some(site) = site.filter(|it| it.is_walled() && !it.covers(at, -0.5))
                    else {
                        continue;
                    };
                    let in_door = (at[0] - site.at[0]).abs() < 0.1 && at[1] < site.at[1];
                    assert!(in_door, "seed {seed}: {at:?} is in a wall of {site:?}");
                }
            }
        }
    }
    assert!(walked < 1.5 * straight, "{walked} m by road, for {straight} m");
}

#[test]
fn a_river_runs_through_a_generated_town_and_under_no_place() {
    for (citizens, seed) in [(8, 1), (60, 1), (60, 2), (120, 3), (700, 4)] {
        let land = land_of(&TownFile::of(generate(citizens, seed), "generated"));
        assert_eq!(land.rivers.lines(-40.0, 0.0).len(), 1, "{citizens} citizens");
        for &line in land.rivers.lines(f32::MIN, f32::MAX) {
            let mut course = (-150..800).map(|east| [east as f32, line + meander(east as f32)]);
            assert!(
                course.all(|at| sites::covering(&land.sites, &land.site_grid, at, 3.0).is_none())
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Small numbers heap places on each other, and a large scale puts them 1000 km apart.
    #[test]
    fn a_road_joins_any_two_places_however_they_lie(
        places in prop::collection::vec((0..6usize, 0..3u8, -3..=3i32, -3..=3i32), 1..14),
        scale in prop::sample::select(vec![0, 1, 4, 15, 300, 333_000]),
    ) {
        let mut text = "district = [{ name = '0' }, { name = '1' }, { name = '2' }]\n".to_owned();
        for (nth, (kind, district, x, y)) in places.iter().enumerate() {
            let kind = ["home", "tavern", "square", "hunting", "well", "grave"][*kind];
            let at = [x * scale, y * scale];
            text += &format!("[[place]]\nname = '{nth}'\nkind = '{kind}'\ndistrict = '{district}'\nat = {at:?}\n");
        }
        let mut land = land_of(&TownFile::parse(&text, "t.toml").unwrap());
        for place in 0..places.len() {
            let [from, to] = [0, place].map(|place| land.site(place).unwrap().node);
            prop_assert!(land.search.path(&land.roads, from, to).is_some());
            prop_assert!(walk(&mut land, 0, place).iter().flatten().all(|part| part.is_finite()));
        }
    }
}
