//! Citizens who are looked at, greeted and insulted, and what they remember and pass on.

use tacit_core::gaze::Regard;
use tacit_core::gesture::Meaning;
use tacit_core::town::{Error, Memory, News, NewsRule, PlaceId, Someone, Target};

use super::*;

const YOU: Target = Target::Player(3);
const PLAYER: Someone = Someone::Player(3);
const WELL: Target = Target::Place(PlaceId(13));

fn crowd(trees: &str, count: u32) -> Stage {
    let people: String = (0..count).map(|n| resident(&format!("c{n}"), "")).collect();
    Stage::new(trees, &people, 15)
}

impl Stage {
    fn look(&mut self, at: Target, regard: Regard, metres: u16) -> &mut Self {
        self.tell(Fact::Look { player: 3, at: Some(at), regard, metres });
        self
    }

    fn look_at_ada(&mut self, regard: Regard, metres: u16) -> &mut Self {
        self.look(Target::Citizen(ADA), regard, metres)
    }

    /// Has all see a gesture in one frame, those with a higher number a little better.
    fn signal(&mut self, meaning: Meaning, seen_by: u32) -> &mut Self {
        for n in 0..seen_by {
            let fact =
                Fact::Saw { citizen: CitizenId(n), by: PLAYER, meaning, view: 230 + n as u8 };
            self.town().tell(fact).unwrap();
        }
        self.step(0);
        self
    }

    fn responses(&self) -> Vec<(CitizenId, Activity, Target)> {
        let all = self.log.iter().filter_map(|(_, it)| Some((it.citizen, it.response?)));
        all.map(|(citizen, it)| (citizen, it.activity, it.towards)).collect()
    }

    fn answerers(&self) -> Vec<u32> {
        let answers = self.log.iter().filter(|(_, it)| it.towards == Some(PLAYER));
        distinct(answers.map(|(_, intent)| intent.citizen.0))
    }

    fn memory(&mut self, citizen: CitizenId, news: News) -> Option<Memory> {
        self.town().memories(citizen).unwrap().find(|memory| memory.news == news)
    }

    fn opinion(&mut self, citizen: CitizenId) -> i8 {
        self.town().opinion(citizen).unwrap()
    }
}

/// Takes away the `Respond` that has this reason.
#[track_caller]
fn without(reason: &str, behaves: impl Fn(&str) -> bool) {
    let start = format!("<Respond name=\"{reason}\"");
    let node = SHIPPED_TREES.lines().map(str::trim).find(|line| line.starts_with(&start)).unwrap();
    scenario((node, NEVER), behaves);
}

#[test]
fn a_glance_is_returned_but_not_again_at_once_nor_from_afar_nor_from_bed() {
    without("you looked at them", |trees| {
        let mut stage = crowd(trees, 2);
        let once = stage.look_at_ada(Regard::Glance, 12).pass(14 * 20).responses();
        let mut asleep = Stage::new(trees, &resident("Ada", ""), 2);
        once == [(ADA, Activity::GLANCE, YOU)]
            && stage.pass(80).responses().len() == 2
            && crowd(trees, 1).look_at_ada(Regard::Stare, 60).responses().is_empty()
            && asleep.look_at_ada(Regard::Stare, 2).responses().is_empty()
    });
}

#[test]
fn one_who_looks_and_comes_near_is_greeted_once_and_the_greeting_has_its_reason() {
    let reason = "you looked at them and came near";
    without(reason, |trees| {
        let mut stage = crowd(trees, 1);
        stage
            .look_at_ada(Regard::Look, 10)
            .look_at_ada(Regard::Look, 5)
            .look_at_ada(Regard::Look, 4);
        let town = stage.town();
        let node = town.response(ADA).unwrap().and_then(|it| town.tree().node(it.node));
        let has_reason = node.is_some_and(|node| node.name == reason);
        let greetings =
            stage.pass(1200).responses().into_iter().filter(|it| it.1 == Activity::GREET);
        has_reason && greetings.count() == 1
    });
}

#[test]
fn a_stare_makes_a_citizen_uneasy_and_is_held_against_the_player() {
    without("you keep staring at them", |trees| {
        let mut stage = crowd(trees, 1);
        let uneasy =
            stage.look_at_ada(Regard::Stare, 5).responses() == [(ADA, Activity::FIDGET, YOU)];
        stage.tell(Fact::Look { player: 3, at: None, regard: Regard::Glance, metres: 0 });
        uneasy
            && stage.pass(HOUR).responses().len() == 1
            && stage.opinion(ADA) == -10
            && stage.memory(ADA, News::STARE).is_some_and(|it| it.about == Some(PLAYER))
    });
}

#[test]
fn the_players_gaze_is_followed_to_what_it_rests_on() {
    without("they saw where you looked", |trees| {
        let watchers = |stage: &Stage| {
            let watching =
                stage.responses().into_iter().filter(|it| (it.1, it.2) == (Activity::WATCH, WELL));
            Vec::from_iter(watching.map(|it| it.0))
        };
        let mut stage = crowd(trees, 3);
        let passing = watchers(stage.look_at_ada(Regard::Glance, 8).look(WELL, Regard::Glance, 20));
        let after_eye_contact = watchers(stage.look(WELL, Regard::Look, 20));
        stage.tell(Fact::SawLook { citizen: BO, player: 3 });
        passing.is_empty() && after_eye_contact == [ADA] && watchers(&stage) == [ADA, BO]
    });
}

#[test]
fn a_trader_at_work_offers_what_was_looked_at() {
    without("you looked at what they sell", |trees| {
        let people = resident("Ada", "work = 'smithy'") + &resident("Bo", "work = 'smithy'");
        let mut stage = Stage::new(trees, &people, 10);
        while [ADA, BO].iter().any(|&it| stage.now(it).0 != Activity::WORK) {
            stage.days(1);
        }
        let [sword, fish] = [2, 5].map(|shop| Target::Thing { id: 77, shop: Some(PlaceId(shop)) });
        stage.look(fish, Regard::Look, 2).look(sword, Regard::Glance, 2).look(
            sword,
            Regard::Look,
            2,
        );
        [ADA, BO].into_iter().for_each(|citizen| stage.tell(Fact::SawLook { citizen, player: 3 }));
        let offers = stage.responses().into_iter().filter(|it| it.1 == Activity::OFFER);
        offers.map(|it| it.2).eq([sword])
    });
}

#[test]
fn of_a_dozen_who_see_a_hello_only_the_one_addressed_answers() {
    let alone = |trees: &str| trees.replace(r#"<Addressed who="companion"/>"#, NEVER);
    scenario(("<Addressed/>", ""), |trees| {
        let mut looked = crowd(&alone(trees), 12);
        looked.look(Target::Citizen(CitizenId(4)), Regard::Glance, 9);
        looked.signal(Meaning::Hello, 12).answerers() == [4]
            && crowd(&alone(trees), 12).signal(Meaning::Hello, 12).answerers() == [11]
    });
}

#[test]
fn a_companion_sometimes_answers_too() {
    scenario((r#"<Addressed who="companion"/>"#, NEVER), |trees| {
        let people: String = ["Ada", "Bo", "Cy"].map(|name| resident(name, "")).concat();
        let mut stage = Stage::new(
            trees,
            &(people + "[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Cy']"),
            15,
        );
        stage.tell(Fact::Weather(tacit_core::town::Weather::Rainy));
        let answers = (0..12).map(|_| {
            stage.pass(480).log.clear();
            let is_talking = stage.intent(CitizenId(2)).talking_with.is_some();
            (!is_talking).then(|| stage.signal(Meaning::Hello, 3).answerers())
        });
        let answers = distinct(answers.flatten());
        answers.contains(&vec![0, 2])
            && answers.contains(&vec![2])
            && !answers.concat().contains(&1)
    });
}

#[test]
fn a_greeting_is_remembered_and_warms_a_citizen() {
    scenario((r#"<Remember news="greeting" about="player"/>"#, "<AlwaysSuccess/>"), |trees| {
        let mut stage = crowd(trees, 1);
        let warmed = stage.signal(Meaning::Hello, 1).opinion(ADA) == 10;
        warmed
            && stage.days(1).memory(ADA, News::GREETING).is_some()
            && stage.days(1).memory(ADA, News::GREETING).is_none()
    });
}

#[test]
fn an_insult_is_remembered_and_no_greeting_is_returned_after_it() {
    let bears_a_grudge = |trees: &str| {
        let mut stage = crowd(trees, 1);
        stage
            .signal(Meaning::Taunt, 1)
            .days(1)
            .signal(Meaning::Hello, 1)
            .look_at_ada(Regard::Look, 3);
        stage.answerers().is_empty() && stage.responses() == [(ADA, Activity::SCOWL, YOU); 3]
    };
    scenario((r#"<Saw gesture="taunt"/>"#, NEVER), bears_a_grudge);
    scenario((r#"<Opinion at_most="-20"/>"#, NEVER), bears_a_grudge);
}

#[test]
fn a_rumour_can_be_followed_from_mouth_to_mouth_and_hearsay_counts_half() {
    scenario(("<Gossip/>", ""), |trees| {
        let mut stage = crowd(trees, 12);
        stage.tell(Fact::News { citizen: ADA, news: News::INSULT, about: Some(PLAYER) });
        let mut retellings = [None; 12];
        retellings[0] = Some(0);
        for (_, intent) in &stage.days(3).log {
            let Some((memory, listener)) = intent.news.zip(intent.talking_with) else { continue };
            assert_eq!(retellings[intent.citizen.index()], Some(memory.retellings - 1));
            assert_eq!(retellings[listener.index()].replace(memory.retellings), None);
            assert_eq!(
                (memory.news, memory.about, memory.at),
                (News::INSULT, Some(PLAYER), 15 * HOUR)
            );
        }
        let opinions = Vec::from_iter((0..12).map(|n| stage.opinion(CitizenId(n))));
        retellings.contains(&Some(2)) && opinions[0] == -40 && opinions[1..] == [-20; 11]
    });
}

#[test]
fn a_games_own_news_is_remembered_and_the_death_of_a_relation_is_forgotten_last() {
    let trees = "<root><BehaviorTree ID='wary'><Layer><Branch point='urgent'><ReactiveSequence>\
        <Remembers news='theft' about='player' minutes='60'/><Do doing='hide'/></ReactiveSequence></Branch></Layer></BehaviorTree></root>";
    let people = resident("Ada", "roles = ['wary']")
        + &resident("Bo", "")
        + "[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Bo']\n[[news]]\nname = 'theft'\nopinion = -7";
    let (mut stage, theft) = (Stage::new(trees, &people, 15), News(*News::OWN.start()));
    stage.tell(Fact::Died { citizen: BO });
    for thief in 0..6 {
        stage.tell(Fact::News { citizen: ADA, news: theft, about: Some(Someone::Player(thief)) });
    }
    assert_eq!((stage.opinion(ADA), stage.pass(3480).now(ADA).0), (-42, Activity::HIDE));
    assert_ne!(stage.pass(160).now(ADA).0, Activity::HIDE);
    let known = Vec::from_iter(stage.town().memories(ADA).unwrap().map(|memory| memory.news));
    assert_eq!((known.len(), distinct(known)), (4, vec![News::DEATH, theft]));
    let unknown = Fact::News { citizen: ADA, news: News(17), about: None };
    assert_eq!(stage.town().tell(unknown), Err(Error::OutOfRange));
    stage.town().set_news_rule(News(17), &NewsRule::default()).unwrap();
    assert_eq!(stage.town().tell(unknown), Ok(()));
    // Its times wrap after 45 days.
    stage.tell(Fact::Time(15 * HOUR + 65_540 * 60));
    assert_eq!(stage.town().memories(ADA).unwrap().count(), 0);
}

#[test]
fn a_look_at_someone_just_removed_is_dropped() {
    let mut stage = crowd(SHIPPED_TREES, 2);
    stage.look_at_ada(Regard::Stare, 3).log.clear();
    let citizen = stage.town().citizen(BO).unwrap();
    stage.town().remove_citizen(BO).unwrap();
    assert_eq!(stage.town().add_citizen(&citizen).unwrap().index(), BO.index());
    assert_eq!(stage.look(Target::Citizen(BO), Regard::Stare, 3).pass(HOUR).responses(), []);
    let at = Some(Target::Citizen(CitizenId(99)));
    let at_nobody = Fact::Look { player: 3, at, regard: Regard::Look, metres: 1 };
    assert_eq!(stage.town().tell(at_nobody), Err(Error::NoSuchCitizen));
}

#[test]
fn a_dance_is_joined_but_is_no_greeting() {
    let mut stage = crowd(SHIPPED_TREES, 12);
    assert!(!stage.signal(Meaning::JoinIn, 12).answerers().is_empty());
    assert_eq!(stage.responses(), []);
    assert!((0..12).all(|n| stage.opinion(CitizenId(n)) == 0));
}

fn witness(stage: &mut Stage, citizen: CitizenId, news: News, about: u32) {
    stage.tell(Fact::News { citizen, news, about: Some(Someone::Citizen(CitizenId(about))) });
}

#[test]
fn hearsay_displaces_nothing_seen_at_first_hand_and_a_victory_is_kept() {
    let mut stage = crowd(SHIPPED_TREES, 12);
    witness(&mut stage, ADA, News::VICTORY, 0);
    (2..7).for_each(|dead| witness(&mut stage, ADA, News::DEATH, dead));
    let before = Vec::from_iter(stage.town().memories(ADA).unwrap());
    assert!(before.iter().any(|memory| memory.news == News::VICTORY));
    stage.pass(HOUR);
    (1..12).for_each(|n| witness(&mut stage, CitizenId(n), News::DEATH, 7 + n % 4));
    assert!(stage.days(2).log.iter().any(|(_, it)| it.talking_with == Some(ADA)));
    assert_eq!(Vec::from_iter(stage.town().memories(ADA).unwrap()), before);
}

#[test]
fn a_rumour_about_the_player_counts_once_however_much_else_is_told() {
    let mut stage = crowd(SHIPPED_TREES, 12);
    for citizen in [ADA, BO] {
        stage.tell(Fact::News { citizen, news: News::INSULT, about: Some(PLAYER) });
    }
    for round in 0..8 {
        stage.pass(6 * HOUR);
        (2..12).for_each(|n| witness(&mut stage, CitizenId(n), News::DEATH, (n + round) % 12));
    }
    let opinions = distinct((2..12).map(|n| stage.opinion(CitizenId(n))));
    assert!(opinions[0] == -20 && stage.opinion(ADA) == -40, "{opinions:?}");
}
