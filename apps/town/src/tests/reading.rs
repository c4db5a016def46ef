//! Reading a town's file in parts gives what the parser makes of the whole.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::test_support::seeded;
use crate::{Description, TownFile, compile};

const TABLES: &str = r#"seed = 3 # [[citizen]]
words.activities = ["read"]

[[district]]
name = "North"
[[place]]
name = "House ]"
kind = "home"
at = [
  0, # east ]
  0,
]
beds = 2
[[citizen]]
name = "Ada"
home = """
House ]"""
[[ "place" ]]
name = 'Stacks, [[place]]'
kind = "temple"
at = [5, 5]
[citizen.temperament]
warmth = 9
[['citizen']]
name = "Bo"
temperament.spite = 4
[[place.markers]]
activity = "read"
[[relation]]
kind = "family"
citizens = ["Ada", "Bo"]
[[place . "markers"]]
activity = "sit"
[["\u0063itizen"]]
name = "Cy"
"#;

const INLINE: &str = r#"district = [{ name = "North" }]
'place' = [
  { name = "House ]", kind = "home", at = [0, 0], beds = 2 }, # {
  { name = 'Stacks, [[place]]', kind = "temple", at = [5, 5],
    markers = [{ activity = "read" }, { activity = "sit" }] },
]
seed = 3
citizen=[{name="Ada",home="House ]",temperament={warmth=9}},{name="Bo",temperament.spite=4},{name="Cy"}]
relation = [{ kind = "family", citizens = ["Ada", "Bo"] },]
[words]
activities = ["read"]"#;

/// The compiled town, or the line and the text of the error.
fn in_parts(text: &str, part_bytes: usize) -> Result<Vec<u8>, String> {
    TownFile::parse_in_parts(text, "t", part_bytes).and_then(|it| compile(&it)).map_err(|it| it.0)
}

#[test]
fn every_spelling_gives_the_same_town() {
    let whole = compile(&TownFile::of(toml::from_str(TABLES).unwrap(), "t")).unwrap();
    for text in [TABLES, INLINE, &TABLES.replace('\n', "\r\n"), &format!("\u{feff}{INLINE}")] {
        for part_bytes in [0, 60, 1 << 20] {
            assert!(in_parts(text, part_bytes).unwrap() == whole, "{part_bytes}: {text}");
        }
    }
}

#[test]
fn a_fault_in_a_long_file_is_named_with_its_line() {
    let many = |item: &dyn Fn(u32) -> String| (0..22_000).map(item).collect::<String>();
    let name = "x".repeat(190);
    let tables = many(&|n| format!("[[citizen]]\nname = '{name}{n}'\n"));
    let inline = many(&|n| format!("{{ name = '{name}{n}' }},\n"));
    for (text, wanted) in [
        (format!("{tables}roles = ['x']"), "line 44001: no layer for the role"),
        (format!("citizen = [\n{inline}{{ nmae = 'A' }}]"), "line 22002: unknown field `nmae`"),
        (tables.replace("citizen", "citizens"), "line 1: unknown field `citizens`; did you mean"),
        (format!("citizens = [\n{inline}]"), "line 1: unknown field `citizens`; did you mean"),
        (format!("[[citizen]]\nroles = ['hunter'\n{tables}"), "line 3: missing comma"),
        (format!("[[citizen]]\nroles = [{}]", many(&|_| format!("'{name}',"))), "limit of 4 MiB"),
    ] {
        let message = in_parts(&text, 1 << 15).unwrap_err();
        assert!(message.contains(wanted), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_file_is_refused_just_where_the_parser_refuses_the_whole(
        text in select(&[TABLES, INLINE][..]),
        at: Index,
        removed in 0..3usize,
        added in select(&[
            "", "[", "]", "{", "}", ",", "\"", "'", "\n", "#", "=", ".", " ", "x", "\r", "\u{1}",
            "\n[citizen]\n", "\n[[citizen]]\nname = 'Di'\n", "\nplace = []\n", "\n[place.at]\n",
        ][..]),
        part_bytes in select(&[0, 60, 1 << 20][..]),
    ) {
        let mut text = text.to_owned();
        let at = at.index(text.len() - removed);
        text.replace_range(at..at + removed, added);
        let read = TownFile::parse_in_parts(&text, "t", part_bytes);
        match toml::from_str::<Description>(&text) {
            Ok(whole) => {
                let bytes = |town: &Description| {
                    let lists = (town.places.iter().map(|it| (it.name.get_ref().clone(), it.markers.len())), town.citizens.iter().map(|it| it.name.get_ref().clone()));
                    (town.seed, lists.0.collect::<Vec<_>>(), lists.1.collect::<Vec<_>>(), town.relations.len())
                };
                prop_assert_eq!(bytes(&read.unwrap().town), bytes(&whole));
            }
            Err(error) => {
                let line = 1 + text[..error.span().unwrap().start].matches('\n').count();
                let message = read.unwrap_err().0;
                let told: usize = message["t, line ".len()..].split(':').next().unwrap().parse().unwrap();
                // Of several faults, the parser need not name the first.
                prop_assert!(told <= line, "{message}, not line {line}: {}", error.message());
                let is_syntax = toml::de::DeTable::parse(&text).is_err();
                let all = toml::de::DeTable::parse_recoverable(&text).1.len();
                prop_assert!(told == line || !is_syntax || all > 1, "{message}, not line {line}");
            }
        }
    }
}
