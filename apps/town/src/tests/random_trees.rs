//! Trees that a designer might write, and worse: every sort of node, over every leaf of a town.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use tacit_core::town::LEAF_NAMES;

use crate::SHIPPED_TREES;

/// The game's own nodes, in the order of their ids.
const MODEL: &str = r#"<TreeNodesModel>
  <Condition ID="Tide"/><Condition ID="Bell"/><Condition ID="Fickle"/>
  <Action ID="Wait"/><Action ID="Knock"/><Control ID="TakeTurns"/>
  <SubTree ID="Citizen">
    <input_port name="a" type="int" default="0"/><input_port name="b" type="int" default="1"/>
  </SubTree>
</TreeNodesModel>"#;

/// These join the town's leaves as the shipped trees use them.
const LEAVES: &[&str] = &[
    "<Tide/>",
    "<Bell/>",
    "<Fickle/>",
    "<Wait/>",
    "<Knock/>",
    "<AlwaysSuccess/>",
    "<Sleep msec='9000'/>",
    "<Sleep msec='70000'/>",
    "<Script code='a := 1'/>",
    "<Script code='a := a > 2 ? 0 : a + 1'/>",
    "<Script code='b := 3 - b'/>",
    "<ScriptCondition code='a > b'/>",
    "<WasEntryUpdated entry='{a}'/>",
    "<Chance percent='3'/>",
    "<Weather is='cloudy'/>",
    "<PartnerIs doing='walk'/>",
    "<Has what='partner'/>",
    "<Has what='bed'/>",
    "<Tired minutes='30'/>",
    "<Bereaved days='1'/>",
    "<RaiseAlarm minutes='4'/>",
    "<Satisfy need='pleasure' by='5'/>",
    "<Gauge need='hunger' level='{b}'/>",
    "<Gauge need='company' level='{a}'/>",
    "<Remembers news='raid' minutes='20'/>",
    "<Remember news='victory' about='self'/>",
    "<Do doing='sleep' minutes='50'/>",
    "<Do doing='sit' seconds='25'/>",
    "<Chat percent='30' minutes='3' again_after_hours='0'/>",
    "<Visit place='store' minutes='15'/>",
    "<Visit place='store' pick='nearest'/>",
    "<Visit place='market' pick='neighbour' crowd='true' minutes='5'/>",
    "<Visit place='trough' marker='sit' minutes='20'/>",
];

/// Each decorator's start tag, or that of a control and how many children it has.
const PARENTS: &[(&str, usize)] = &[
    ("Sequence", 3),
    ("Sequence", 2),
    ("Fallback", 3),
    ("ReactiveSequence", 2),
    ("ReactiveSequence", 3),
    ("ReactiveFallback", 3),
    ("SequenceWithMemory", 3),
    ("FallbackWithMemory", 2),
    ("AsyncSequence", 2),
    ("AsyncFallback", 2),
    ("TryCatch catch_on_halt='true'", 2),
    ("Parallel success_count='1'", 2),
    ("ParallelAll", 2),
    ("IfThenElse", 3),
    ("WhileDoElse", 3),
    ("RandomChoice", 2),
    ("UtilitySelector scores='a; b; 1.5'", 3),
    ("Switch2 variable='{a}' case_1='0' case_2='1'", 3),
    ("TakeTurns", 2),
    ("Inverter", 1),
    ("ForceSuccess", 1),
    ("ForceFailure", 1),
    ("Repeat num_cycles='3'", 1),
    ("RetryUntilSuccessful num_attempts='2'", 1),
    ("KeepRunningUntilFailure", 1),
    ("RunOnce", 1),
    ("Timeout msec='31000'", 1),
    ("Delay delay_msec='13000'", 1),
    ("Cooldown msec='47000'", 1),
    ("Cooldown msec='300000'", 1),
    ("Precondition if='b > 1' else='RUNNING'", 1),
    ("SkipUnlessUpdated entry='{b}'", 1),
    ("WaitValueUpdate entry='{a}'", 1),
    ("LoopInt queue='1;2' value='{a}'", 1),
    ("Sequence _while='a != 2' _onHalted='b := 2'", 2),
    ("Fallback _skipIf='b == 2' _post='a := 2'", 2),
];

struct Author {
    rng: SplitMix64,
    /// For each of the town's leaves, the ways in which the shipped trees use it.
    shipped: Vec<Vec<&'static str>>,
}

impl Author {
    fn leaf(&mut self) -> String {
        let rng = &mut self.rng;
        let minute = rng.random_range(0..1440);
        let time = |minute: u32| format!("{}:{:02}", minute / 60 % 24, minute % 60);
        match rng.random_range(0..10) {
            0 => format!("<Time from='{}' to='{}' vary='40'/>", time(minute), time(minute + 700)),
            1 => format!("<Needs need='hunger' at_least='{}'/>", minute % 100),
            2..6 => LEAVES.choose(rng).unwrap().to_string(),
            _ => self.shipped.choose(rng).unwrap().choose(rng).unwrap().to_string(),
        }
    }

    fn node(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.random_ratio(1, 4) {
            return self.leaf();
        }
        let &(tag, children) = PARENTS.choose(&mut self.rng).unwrap();
        let children: String = (0..children).map(|_| self.node(depth - 1)).collect();
        format!("<{tag}>{children}</{}>", tag.split(' ').next().unwrap())
    }
}

/// The layers `odd` and `even`, and for most seeds a main tree in place of the shipped one. Trees
/// that differ only in their `edition` have the same main tree and the same `even`.
pub(super) fn random_trees(seed: u64, edition: u64) -> String {
    let uses = |name: &&str| -> Vec<_> {
        let is_it = |tag: &&str| tag[1..].split([' ', '/']).next() == Some(name);
        let tags = SHIPPED_TREES.lines().map(str::trim).filter(|line| line.ends_with("/>"));
        tags.filter(is_it).filter(|tag| !tag.contains('{')).collect()
    };
    let shipped = LEAF_NAMES.iter().map(uses).filter(|uses| !uses.is_empty()).collect();
    let mut author = Author { rng: SplitMix64::seed_from_u64(seed), shipped };
    let mut trees = String::new();
    if !seed.is_multiple_of(4) {
        let points = SHIPPED_TREES.lines().map(str::trim).filter(|it| it.starts_with("<Point "));
        let (points, first) = (points.collect::<String>(), author.node(1));
        let last = [author.node(2), "<Do doing='rest'/>".into()].concat();
        trees += &format!(
            "<BehaviorTree ID='Citizen'><ReactiveFallback>\
             <ForceFailure>{first}</ForceFailure>{points}{last}</ReactiveFallback></BehaviorTree>"
        );
    }
    for role in ["even", "odd"] {
        let (point, branch) = (["urgent", "day"].choose(&mut author.rng).unwrap(), author.node(3));
        trees += &format!(
            "<BehaviorTree ID='{role}'><Layer><Branch point='{point}'>{branch}</Branch></Layer></BehaviorTree>"
        );
        author.rng = SplitMix64::seed_from_u64(!seed ^ edition);
    }
    format!("<root BTCPP_format='4'>{trees}{MODEL}</root>")
}
