//! Town files, written and generated.

use proptest::prelude::*;
use tacit_core::town::{Citizen, DistrictId, LEAF_NAMES, NameList, Stored};

use super::*;
use crate::file::vocabulary::Vocabulary;
use crate::test_support::seeded;
use crate::{GameTime, Generated, Simulation, check, generate, read_trees};
use tacit_tree::Source;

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
        (HOUSE.replace("[0, 0]", "[30,5, 10,5]"), "line 4: `at` is two numbers"),
        (HOUSE.replace("beds", "Beds"), "line 5: unknown field `Beds`; did you mean \"beds\"?"),
        (HOUSE.replace("= 1", "= -1"), "line 5: invalid value: integer `-1`, expected a whole"),
        (HOUSE.replace("'home'", "“home”"), "line 3: string values must be in plain \"quotes\""),
        (ada("roles = 'hunter'"), "line 8: invalid type: string \"hunter\", expected a list"),
        (ada("trees = ['a.xml']"), "line 8: move `trees` up"),
        ("[citizen]\nname = 'A'\n[citizen]".into(), "line 3: this is given twice"),
        ("trees = [\"my\\old.xml\"]".into(), "write a path with /"),
        ("<root/>".into(), "line 1: this is XML"),
        ("words.activities = ['Sleep']".into(), "line 1: \"Sleep\" is a word already"),
        ("words.places = ['dock', 'Dock']".into(), "line 1: \"Dock\" is a word already"),
        ("words.places = ['bed']".into(), "line 1: \"bed\" is a word already"),
        ("words.tasks = [' ']".into(), "line 1: a word's name must be one line"),
        ("news = [{ name = \"a\\u001b[2J\" }]".into(), "line 1: a word's name must be one line"),
        ("news = [{ name = 'fire', opinion = 120 }]".into(), "line 1: remembered_hours must be"),
        ("need = [{ name = 'rest', met_by = ['slep'] }]".into(), "did you mean \"sleep\"?"),
        ("need = [{ name = 'a', falls_in_minutes = 0 }]".into(), "must be at least 1"),
        ("\nclock_rate = 9999".into(), "line 2: clock_rate must be from 0 to 3600"),
        ("reconsider_seconds = nan".into(), "line 1: reconsider_seconds must be from"),
        ("trees = ['missing.xml']".into(), "line 1: missing.xml: cannot read it"),
        ("format = 'tacit-town 2'\nharbours = 1".into(), "line 1: the format is \"tacit-town 2\""),
    ] {
        let text = if text.contains("[[place]]") { text } else { format!("{text}\n{HOUSE}") };
        let message =
            TownFile::parse(&text, "t.toml").and_then(|file| compile(&file)).unwrap_err().0;
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn a_number_that_the_core_could_not_honour_is_refused() {
    for (node, wanted) in [
        ("<Chance percent='500'/>", "percent=\"500\" must be a whole number from 0 to 100"),
        ("<OnDays per_week='8' task='work'/>", "from 0 to 7"),
        ("<Due task='work' times='16'/>", "from 0 to 15"),
        ("<Visit place='home' minutes='-5'/>", "from 0 to 10000"),
    ] {
        let xml = format!("<root><BehaviorTree ID='Leisure'>{node}</BehaviorTree></root>");
        let refused = Vocabulary::default().compile(&[Source::new("t.xml", &xml)], None);
        assert!(refused.unwrap_err().0.contains(wanted), "{node}");
    }
}

#[test]
fn a_name_matches_whatever_its_case_and_spaces() {
    let compiled = |home: &str| {
        let text = format!(
            "{}[[citizen]]\nname = 'Ada'\nhome = '{home}'",
            HOUSE.replace("House", "Mill house")
        );
        compile(&TownFile::parse(&text, "t.toml").unwrap()).unwrap()
    };
    assert!(compiled(" MILL\u{a0} house") == compiled("Mill house"));
}

#[test]
fn a_run_that_has_not_yet_decided_has_no_cost() {
    let compiled = compile(&TownFile::of(generate(3, 1), "generated")).unwrap();
    let mut simulation = Simulation::new(&compiled, None, None).unwrap();
    assert_eq!(simulation.report().ns_per_decision, None);
    simulation.run_until(GameTime(9 * HOUR), |_| true);
    assert!(simulation.report().ns_per_decision.is_some());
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
    stage.tell(Fact::Time(10 * HOUR));
    stage.pass(HOUR);
    let mut intents = stage.log.iter().map(|&(_, intent)| intent);
    let intent = intents.find(|intent| intent.order == tacit_core::town::Order::Do).unwrap();
    assert_eq!(
        (intent.activity, stage.loaded.names.activity(intent.activity)),
        (Activity(128), "read")
    );
    assert_eq!(intent.position.map(|at| (at.x, at.y)), Some((600, 300)));
}

#[test]
fn a_save_keeps_the_names_of_those_who_are_still_there() {
    let text = "words = { places = ['library'], activities = ['read'], tasks = ['study'], traits = ['shy'] }\n\
        place = [{ name = 'Stacks', kind = 'library', at = [5, 5] }]\n\
        citizen = [{ name = 'Ada' }, { name = 'Bo' }]";
    let compiled = compile(&TownFile::parse(text, "t.toml").unwrap()).unwrap();
    let mut loaded = Loaded::open(&compiled, Capacity::default()).unwrap();
    let mut town = loaded.memory.town();
    town.remove_citizen(ADA).unwrap();
    let newcomer = town.add_citizen(&Citizen::new(DistrictId(0))).unwrap();
    let stored = Stored::open(&compiled).unwrap();
    let saved = crate::loaded::save(&town, &stored);
    let found = [
        (NameList::Citizens, newcomer.index()),
        (NameList::Citizens, BO.index()),
        (NameList::Places, 0),
        (NameList::PlaceKinds, 20),
        (NameList::Activities, 128),
        (NameList::Tasks, 8),
        (NameList::Traits, 4),
    ];
    let found = found.map(|(list, index)| Stored::open(&saved).unwrap().name_at(list, index));
    assert_eq!(found, ["", "Bo", "Stacks", "library", "read", "study", "shy"].map(Some));
}

#[test]
fn the_shipped_model_declares_exactly_the_cores_leaves() {
    let compiled = read_trees(&[], true, None).unwrap();
    let tree = tacit_core::tree::Tree::open(&compiled.bytes).unwrap();
    assert_eq!(tree.leaf_types().map(|leaf| leaf.name).collect::<Vec<_>>(), LEAF_NAMES);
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

#[test]
fn the_first_releases_leaves_keep_their_numbers() {
    let first = include_bytes!("../../../../tests/formats/town-v1.town");
    let mut loaded = Loaded::open(first, Capacity::default()).unwrap();
    let names: Vec<_> = loaded.memory.town().tree().leaf_types().map(|leaf| leaf.name).collect();
    assert_eq!(names, LEAF_NAMES[..31]);
}
