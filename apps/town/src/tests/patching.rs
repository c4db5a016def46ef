//! Saves under edited trees.

use proptest::prelude::*;
use tacit_core::town::{Error, Game, NameList, Patch, Patched, Stored, Task, Trait};
use tacit_core::tree::{Leaf, Status};

use super::*;
use crate::loaded::save;
use crate::test_support::seeded;
use crate::{GameTime, Simulation, generate, patch_town};

/// A role that runs `branch` before all else but danger.
fn role(name: &str, branch: &str) -> String {
    format!(
        "<BehaviorTree ID='{name}'><Layer><Branch point='urgent'>{branch}</Branch></Layer></BehaviorTree>"
    )
}

const READ: &str = "<Visit place='library' marker='read' minutes='60'/>";
const WORDS: &str =
    "words = { places = ['library'], activities = ['read'], tasks = ['study'], traits = ['shy'] }";
const MODEL: &str =
    "<TreeNodesModel><Action ID='Say'><input_port name='line'/></Action></TreeNodesModel>";

/// A town with these words and roles, in which Ada has the role `scholar` if there is one.
fn compiled(words: &str, roles: &str, with_library: bool) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.xml"), format!("<root>{roles}{MODEL}</root>")).unwrap();
    let mut text = format!(
        "trees = ['t.xml']\n{words}\n[[place]]\nname = 'house'\nkind = 'home'\nat = [0, 0]\nbeds = 3\n"
    );
    if with_library {
        text += "[[place]]\nname = 'stacks'\nkind = 'library'\nat = [9, 9]\nmarkers = [{ activity = 'read', count = 2 }]\n";
        text += &resident(
            "Ada",
            "roles = ['scholar', 'cautious']\nerrands = ['library']\ntraits = ['shy']",
        );
        text += &(resident("Bo", "") + &resident("Cy", "roles = ['cautious']"));
        text += "[[relation]]\nkind = 'lovers'\ncitizens = ['Ada', 'Bo']\n[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Cy']";
    }
    std::fs::write(folder.path().join("t.toml"), text).unwrap();
    compile(&TownFile::read(&folder.path().join("t.toml")).unwrap()).unwrap()
}

fn stage(bytes: &[u8]) -> Stage {
    Stage {
        loaded: Loaded::open(bytes, Capacity::default()).unwrap(),
        log: Vec::new(),
        arrivals: true,
    }
}

/// Ten minutes after noon on the day that Ada begins a `branch`.
fn scholar(branch: &str) -> Stage {
    let mut stage = stage(&compiled(WORDS, &role("scholar", branch), true));
    stage.tell(Fact::Time(12 * HOUR));
    stage.pass(600);
    stage
}

fn saved(stage: &mut Stage) -> Vec<u8> {
    save(&stage.loaded.memory.town(), &stage.loaded.names)
}

/// The stage under the trees of a town that has nothing else in common with it.
fn patched(before: &mut Stage, words: &str, roles: &str) -> (Stage, crate::PatchReport) {
    let (bytes, report) = patch_town(&saved(before), &compiled(words, roles, false)).unwrap();
    let mut after = stage(&bytes);
    after.town().skip_repeated_intents();
    (after, report)
}

fn roles(stage: &mut Stage, id: CitizenId) -> Vec<String> {
    let town = stage.town();
    let name = |&role: &u16| town.tree().layer_name(role).unwrap().to_owned();
    town.citizen(id).unwrap().roles().iter().map(name).collect()
}

#[test]
fn a_branch_that_is_unchanged_goes_on_although_every_number_has_moved() {
    let branch = format!("<Sequence><Tally task='study'/>{READ}<Do doing='pray'/></Sequence>");
    let mut before = scholar(&branch);
    let words = "words = { places = ['dock', 'Library'], activities = ['row', 'READ'], tasks = ['fish', 'study'], traits = ['bold', 'shy'] }";
    let (mut after, report) = patched(
        &mut before,
        words,
        &(role("sailor", "<Do doing='row'/>") + &role("scholar", &branch)),
    );
    assert_eq!((report.halted, report.roles_lost), (0, 0));
    assert_eq!(roles(&mut after, ADA), ["scholar", "cautious", "lover"]);
    let (was, town) = (before.intent(ADA), after.town());
    let (ada, marker) = (town.citizen(ADA).unwrap(), was.marker.unwrap());
    assert_eq!((ada.errands, ada.traits), (1 << 21, Trait(5).bit()));
    assert_eq!([8, 9].map(|task| town.tally(ADA, Task(task))), [Ok(0), Ok(1)]);
    assert_eq!(
        (town.holder(marker), town.marker(marker).unwrap().activity),
        (Ok(Some(ADA)), Activity(129))
    );
    assert_eq!(after.now(ADA), (Activity(129), "stacks"));
    let [was, is] =
        [&mut before, &mut after].map(|it| it.pass(HOUR).stays(ADA, Activity::PRAY)[0].0);
    assert_eq!(was, is, "the hour of reading is neither cut short nor begun again");
}

#[test]
fn a_changed_branch_is_decided_afresh_and_finds_its_places_under_their_new_kind() {
    let mut before = scholar(READ);
    before.tell(Fact::Died { citizen: CitizenId(2) });
    let was = before.intent(ADA);
    let words = "words = { places = ['dock', 'library'], activities = ['read'] }";
    let edited = role("scholar", "<Visit place='library' marker='read' doing='sit'/>");
    let (mut after, report) = patched(&mut before, words, &edited);
    assert_eq!(report.halted, 1);
    let (old, town) = (before.town(), after.town());
    assert_eq!(town.holder(was.marker.unwrap()), Ok(Some(ADA)));
    assert!(town.feelings(ADA).unwrap().bereaved_at.is_some());
    for id in old.citizens() {
        let [a, b] = [&old, &town].map(|it| it.citizen(id).map(|it| (it.partner, it.bed, it.home)));
        assert_eq!((a, old.feelings(id)), (b, town.feelings(id)));
    }
    after.step(0);
    assert_eq!(
        Vec::from_iter(after.log.iter().map(|(_, it)| (it.activity, it.marker))),
        [(Activity::SIT, was.marker)]
    );
    after.tell(Fact::Died { citizen: ADA });
    assert!(after.town().feelings(BO).unwrap().bereaved_at.is_some());
}

#[test]
fn a_role_that_is_gone_is_lost_and_a_word_that_is_gone_is_kept() {
    let words = "words = { places = ['dock'], activities = ['row'] }";
    let (mut after, report) = patched(&mut scholar(READ), words, "");
    assert_eq!(
        (report.halted, report.roles_lost, report.roles_gone),
        (1, 1, vec!["scholar".into()])
    );
    assert_eq!(roles(&mut after, ADA), ["cautious", "lover"]);
    let place = after.intent(ADA).place.unwrap();
    let kind = after.town().place(place).unwrap().kind;
    let kinds = [20, kind.0].map(|code| after.loaded.names.word(NameList::PlaceKinds, code));
    assert_eq!(kinds, ["dock", "library"]);
}

#[test]
fn a_word_in_use_that_has_no_room_refuses_the_patch() {
    let kinds = Vec::from_iter((0..12).map(|nth| format!("'k{nth}'"))).join(", ");
    let edited = compiled(&format!("words.places = [{kinds}]"), "", false);
    assert_eq!(patch_town(&saved(&mut scholar(READ)), &edited).err(), Some(Error::TooManyWords));
}

#[test]
fn a_cooldown_and_a_key_are_found_by_name() {
    let pray = "<Cooldown name='prayer' msec='600000'><Sequence><Script code='prayers := 7'/><Do doing='pray' minutes='1'/></Sequence></Cooldown>";
    let mut before = scholar(pray);
    assert_eq!(before.stays(ADA, Activity::PRAY).len(), 1);
    let edited = format!(
        "<ReactiveFallback><Cooldown name='meal' msec='600000'><Sequence><Script code='meals := 1'/><Do doing='drink' minutes='1'/></Sequence></Cooldown>\
         {}<Sequence><ScriptCondition code='prayers == 7'/><Do doing='sit'/></Sequence></ReactiveFallback>",
        pray.replace("minutes='1'", "minutes='2'")
    );
    let (mut after, report) = patched(&mut before, WORDS, &role("scholar", &edited));
    let mut town = after.town();
    let key = town.tree().key("prayers").unwrap();
    assert_eq!(town.blackboard(ADA).unwrap().get(key).and_then(|it| it.as_int()), Some(7));
    after.pass(HOUR);
    let counts =
        [Activity::DRINK, Activity::PRAY, Activity::SIT].map(|it| after.stays(ADA, it).len());
    assert_eq!((counts, report.keys_lost), ([1, 0, 1], 0));
}

#[test]
fn the_games_own_action_is_halted_once_and_only_if_it_has_changed() {
    struct Crier(Vec<String>);
    impl Game for Crier {
        fn action(&mut self, _: CitizenId, leaf: Leaf<'_>, starting: bool) -> Status {
            self.0.push(format!("{} {starting}", leaf.text(0)));
            Status::Running
        }
        fn halt(&mut self, _: CitizenId, leaf: Leaf<'_>) {
            self.0.push(format!("halt {}", leaf.text(0)));
        }
    }
    let say = |line| role("scholar", &format!("<Say line='{line}'/>"));
    let mut before = stage(&compiled(WORDS, &say("hark"), true));
    before.town().reconsider(ADA, &mut Crier(Vec::new())).unwrap();
    let saved = saved(&mut before);
    for (line, heard) in [("hark", &["hark false"][..]), ("oyez", &["halt hark", "oyez true"])] {
        let (edited, mut crier) = (compiled(WORDS, &say(line), false), Crier(Vec::new()));
        let patch = Patch::new(&Stored::open(&saved).unwrap(), &edited).unwrap();
        let mut memory = vec![0u64; patch.memory_len(Capacity::default()).unwrap() / 8];
        let loaded =
            patch.load(Capacity::default(), bytemuck::cast_slice_mut(&mut memory), &mut crier);
        let (mut town, Patched { halted, .. }) = loaded.unwrap();
        town.reconsider(ADA, &mut crier).unwrap();
        assert_eq!(crier.0, heard);
        assert_eq!(halted as usize, heard.len() - 1);
    }
}

#[test]
fn a_save_without_names_keeps_its_codes() {
    let mut before = scholar(READ);
    let edited = compiled(WORDS, &role("scholar", READ), false);
    let (bytes, report) = patch_town(&save(&before.town(), &()), &edited).unwrap();
    assert_eq!((report.halted, stage(&bytes).intent(ADA)), (0, before.intent(ADA)));
}

/// All that a run has shown, without what depends on the bytes of its tree.
fn outcome(mut simulation: Simulation, end: u32) -> serde_json::Value {
    simulation.run_until(GameTime(end), |_| true);
    let mut report = serde_json::to_value(simulation.report()).unwrap();
    for field in
        ["checksum", "decisions", "memory_bytes", "bytes_per_citizen", "ns_per_decision", "patched"]
    {
        report.as_object_mut().unwrap().remove(field);
    }
    report
}

#[test]
fn a_run_of_the_first_release_goes_on_unchanged_under_the_same_trees_compiled_anew() {
    let run = include_bytes!("../../../../tests/formats/town-run-v1.run");
    let text = include_str!("../../../../tests/formats/town-v1.toml");
    let [plain, mut patched] = [(); 2].map(|()| Simulation::load(run).unwrap());
    let trees = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/citizen-v1.xml");
    let file = TownFile::parse(&format!("trees = ['{trees}']\n{text}"), "t.toml").unwrap();
    patched.patch(&compile(&file).unwrap()).unwrap();
    assert_eq!(patched.patched.as_ref().unwrap().halted, 0);
    assert_eq!(outcome(patched, 3 * DAY), outcome(plain, 3 * DAY));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_role_that_nobody_has_changes_nothing_whenever_it_is_added(seed: u64, at in 0..DAY) {
        let town = compile(&TownFile::of(generate(20, seed), "generated")).unwrap();
        let mut plain = Simulation::new(&town, None, None).unwrap();
        plain.plan_raid(GameTime(at.saturating_sub(600)), crate::Raider::Dragon);
        plain.run_until(GameTime(at), |_| true);
        let mut patched = Simulation::load(&plain.save().unwrap()).unwrap();
        patched.patch(&compiled(WORDS, &role("scholar", READ), false)).unwrap();
        prop_assert_eq!(outcome(patched, DAY + HOUR), outcome(plain, DAY + HOUR));
    }
}
