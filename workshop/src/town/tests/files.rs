//! Town files, written and generated.

use proptest::prelude::*;
use tacit_core::town::LEAF_NAMES;

use super::*;
use crate::test_support::seeded;
use crate::town::{Generated, Vocabulary, check, generate};

const HOUSE: &str = "[[place]]\nname = 'House'\nkind = 'home'\nat = [0, 0]\nbeds = 1\n";

#[test]
fn each_fault_is_named_with_its_line() {
    let ada = |fields: &str| format!("{HOUSE}[[citizen]]\nname = 'Ada'\n{fields}");
    for (text, wanted) in [
        (
            ada("home = 'Hosue'"),
            "t.toml, line 8: there is no place \"Hosue\"; did you mean \"House\"?",
        ),
        (
            ada("roles = ['huntr']"),
            "line 8: no layer for the role \"huntr\"; did you mean \"hunter\"?",
        ),
        (ada("errands = ['bank']"), "line 8: unknown kind of place \"bank\""),
        (ada("hoem = 'House'"), "line 8: unknown field `hoem`"),
        (ada("mana = 101"), "line 7: mana and resistance are from 0 to 100"),
        (ada("[[citizen]]\nname = 'ADA'"), "line 9: there is already a citizen called \"ADA\""),
        (
            ada("[[relation]]\nkind = 'lovers'\ncitizens = ['Ada']"),
            "line 9: lovers are two different citizens",
        ),
        (
            ada("[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Zed']"),
            "line 10: there is no citizen \"Zed\"",
        ),
        (HOUSE.replace("[0, 0]", "[nan, 0]"), "line 2: \"House\": `at` must be within"),
        (HOUSE.replace("beds = 1", "beds = 5000"), "line 2: \"House\": past a limit: 4096 markers"),
        ("\nclock_rate = 9999".into(), "line 2: clock_rate must be from 0 to 3600"),
        ("reconsider_seconds = nan".into(), "line 1: reconsider_seconds must be from"),
        ("trees = ['missing.xml']".into(), "line 1: cannot read missing.xml"),
        ("format = 'tacit-town 2'\nharbours = 1".into(), "line 1: the format is \"tacit-town 2\""),
    ] {
        let message =
            TownFile::parse(&text, "t.toml").and_then(|file| compile(&file)).unwrap_err().0;
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn the_check_finds_who_has_no_bed_or_hideout() {
    let people = "[[citizen]]\nname = 'Ada'\nhome = 'house'\n[[citizen]]\nname = 'Bo'\nhome = 'house'\nroles = ['Hunter']\n";
    let checked = check(&TownFile::parse(&format!("{HOUSE}{people}"), "t.toml").unwrap()).unwrap();
    let found: Vec<_> = checked
        .findings
        .iter()
        .map(|it| (it.citizen.as_str(), it.lacks, it.line, it.serious))
        .collect();
    assert_eq!(
        found,
        [
            ("Ada", "hideout", 7, true),
            ("Bo", "bed", 10, true),
            ("Bo", "hideout", 10, true),
            ("Bo", "place", 10, false)
        ]
    );
}

#[test]
fn a_towns_own_words_reach_its_intents() {
    let text = "words = { places = ['library'], activities = ['read'] }\n\
        place = [{ name = 'Stacks', kind = 'library', at = [5, 5], markers = [{ activity = 'Read', at = [1, -2] }] }]\n\
        citizen = [{ name = 'Ada', errands = ['library'] }]";
    let loaded = Loaded::open(
        &compile(&TownFile::parse(text, "t.toml").unwrap()).unwrap(),
        Capacity::default(),
    );
    let mut stage = Stage { loaded: loaded.unwrap(), log: Vec::new(), arrivals: true };
    stage.tell(Fact::Time(12 * HOUR));
    let intent = stage.intent(ADA);
    assert_eq!(
        (intent.activity, stage.loaded.names.activity(intent.activity)),
        (Activity(128), "read")
    );
    assert_eq!(intent.position.map(|at| (at.x, at.y)), Some((600, 300)));
}

#[test]
fn the_shipped_model_declares_exactly_the_cores_leaves() {
    let compiled = Vocabulary::default().compile(&[], None).unwrap();
    let tree = tacit_core::tree::Tree::open(&compiled.bytes).unwrap();
    assert_eq!(tree.leaf_types().map(|(_, name)| name).collect::<Vec<_>>(), LEAF_NAMES);
    assert!(compiled.unused.is_empty());
}

#[test]
fn bigger_towns_have_more_hideouts_and_errands() {
    let count = |citizens, kinds: &[&str]| {
        generate(citizens, 1)
            .places
            .iter()
            .filter(|place| kinds.contains(&place.kind.get_ref().as_str()))
            .count()
    };
    for kinds in [&["hideout"][..], &["market", "store", "temple", "tavern"]] {
        assert!(count(5, kinds) < count(40, kinds) && count(40, kinds) < count(120, kinds));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_generated_town_lacks_nothing_and_survives_being_written(citizens in prop_oneof![1..14u32, 1..400u32], seed: u64) {
        let town = generate(citizens, seed);
        let written = TownFile::parse(&Generated(&town).to_string(), "t.toml").unwrap();
        prop_assert!(compile(&written).unwrap() == compile(&TownFile::of(town, "generated")).unwrap());
        let checked = check(&written).unwrap();
        prop_assert_eq!((checked.citizens, checked.findings.first().map(|it| &it.message)), (citizens, None));
    }
}
