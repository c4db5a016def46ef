//! Goes through a tree once for all the hours of a day, and finds what a citizen could come to.
//!
//! Whatever is not known is taken to come out both ways, so what is not reached never happens.

use tacit_core::town::FIRST_LEAF_ID;
use tacit_core::tree::{Op, Tree};
use tacit_tree::{Row, rows};

use super::leaves::{ALL_DAY, Hours, Leaf};
use super::means::Means;
use crate::file::vocabulary::Vocabulary;
use crate::ports::Ports;

/// A tree, with its leaves read.
pub struct Outline<'a> {
    pub rows: Vec<Row<'a>>,
    pub children: Vec<Vec<usize>>,
    pub leaves: Vec<Option<Leaf>>,
    /// The root of each role's layer.
    layers: Vec<usize>,
}

/// Which days are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Days {
    /// Any that the simulated world could bring.
    Any,
    /// Dry ones on which nothing happens, with room at every place.
    Ordinary,
    /// The same, with a game to answer its own leaves.
    OrdinaryInAGame,
}

/// The hours at which a node may come out each way.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub success: Hours,
    failure: Hours,
    running: Hours,
    /// An action other than sleep that, once begun, nothing ends.
    pub trap: Option<usize>,
}

pub struct Reach<'a> {
    outline: &'a Outline<'a>,
    means: &'a Means<'a>,
    days: Days,
    /// For each node that is reached.
    pub outcomes: Vec<Option<Outcome>>,
    pub sleeps: bool,
}

impl<'a> Outline<'a> {
    pub fn of(tree: &Tree<'a>, words: &Vocabulary) -> Self {
        let rows = rows(tree);
        let mut children = vec![Vec::new(); rows.len()];
        for (node, row) in rows.iter().enumerate() {
            row.parent.inspect(|&parent| children[usize::from(parent)].push(node));
        }
        let leaves = rows.iter().map(|row| {
            let is_the_games = tree.node(row.node)?.leaf? < FIRST_LEAF_ID;
            Some(if is_the_games { Leaf::Game } else { Leaf::of(row, &rows, words) })
        });
        let leaves = leaves.collect();
        let layers = (0..rows.len()).filter(|&node| rows[node].op == Op::Layer).collect();
        Self { rows, children, leaves, layers }
    }

    pub fn branches(&self, role: u16) -> &[usize] {
        &self.children[self.layers[usize::from(role)]]
    }

    pub fn role_name(&self, role: u16) -> &str {
        self.rows[self.layers[usize::from(role)]].name
    }

    /// A node and all below it.
    pub fn subtree(&self, node: usize) -> impl Iterator<Item = usize> {
        let below = (node + 1..self.rows.len())
            .take_while(move |&it| self.rows[it].depth > self.rows[node].depth);
        [node].into_iter().chain(below)
    }

    /// What is reached from `roots`: the main tree's is 0.
    pub fn reach(&'a self, roots: &[usize], means: &'a Means<'a>, days: Days) -> Reach<'a> {
        let outcomes = vec![None; self.rows.len()];
        let mut reach = Reach { outline: self, means, days, outcomes, sleeps: false };
        roots.iter().for_each(|&root| _ = reach.node(root, ALL_DAY));
        reach
    }
}

impl Outcome {
    fn of(hours: Hours, [succeeds, fails, runs]: [bool; 3]) -> Self {
        let when = |may| if may { hours } else { 0 };
        Self { success: when(succeeds), failure: when(fails), running: when(runs), trap: None }
    }

    fn inverted(self) -> Self {
        Self { success: self.failure, failure: self.success, ..self }
    }

    fn or(self, other: Self) -> Self {
        Self {
            success: self.success | other.success,
            failure: self.failure | other.failure,
            running: self.running | other.running,
            trap: self.trap.or(other.trap),
        }
    }
}

impl Reach<'_> {
    /// A node that may be ticked at these `hours`.
    fn node(&mut self, node: usize, hours: Hours) -> Outcome {
        if hours == 0 {
            return Outcome::default();
        }
        let outline = self.outline;
        let (row, children) = (&outline.rows[node], &outline.children[node][..]);
        let anything = Outcome::of(hours, [true; 3]);
        let outcome = match (row.op, children) {
            (Op::Condition | Op::Action, _) => self.leaf(node, hours),
            (Op::AlwaysSuccess, _) => Outcome::of(hours, [true, false, false]),
            (Op::AlwaysFailure, _) => Outcome::of(hours, [false, true, false]),
            (Op::Sleep, _) => Outcome::of(hours, [true, false, true]),
            (Op::ReactiveSequence, _) => self.in_turn(children, hours, true, |it| it),
            (Op::Sequence | Op::SequenceWithMemory | Op::AsyncSequence, _) => {
                self.in_turn(children, hours, false, |it| it)
            }
            (Op::ReactiveFallback, _) => self.in_turn(children, hours, true, Outcome::inverted),
            (Op::Fallback | Op::FallbackWithMemory | Op::AsyncFallback, _) => {
                self.in_turn(children, hours, false, Outcome::inverted)
            }
            (Op::Point, _) => {
                let point = Ports(row.ports).get("point").unwrap_or_default();
                let branches = self.means.roles.iter().flat_map(|&role| outline.branches(role));
                let here = branches.filter(|&&it| Ports(outline.rows[it].ports).is("point", point));
                self.in_turn(&here.copied().collect::<Vec<_>>(), hours, true, Outcome::inverted)
            }
            (Op::RandomChoice, _) => {
                let each: Vec<_> = children.iter().map(|&child| self.node(child, hours)).collect();
                let failure = each.iter().fold(hours, |all, one| all & one.failure);
                Outcome { failure, ..each.into_iter().fold(Outcome::default(), Outcome::or) }
            }
            (Op::IfThenElse | Op::WhileDoElse, &[question, then, ref otherwise @ ..]) => {
                let answer = self.node(question, hours);
                let keeps_to_it = |at| if row.op == Op::IfThenElse && at != 0 { hours } else { at };
                let otherwise = match otherwise {
                    &[otherwise] => self.node(otherwise, keeps_to_it(answer.failure)),
                    _ => Outcome::of(answer.failure, [false, true, false]),
                };
                let either = self.node(then, keeps_to_it(answer.success)).or(otherwise);
                Outcome { trap: either.trap.filter(|_| row.op == Op::IfThenElse), ..either }
            }
            (op, &[child]) if op != Op::UtilitySelector => {
                let inner = self.node(child, hours);
                let ended = inner.success | inner.failure;
                match op {
                    Op::Branch => inner,
                    Op::Inverter => inner.inverted(),
                    Op::ForceSuccess => Outcome { success: ended, failure: 0, ..inner },
                    Op::ForceFailure => Outcome { success: 0, failure: ended, ..inner },
                    Op::KeepRunningUntilFailure => Outcome { success: 0, running: hours, ..inner },
                    Op::Repeat | Op::RetryUntilSuccessful | Op::Delay => {
                        Outcome { running: hours, ..inner }
                    }
                    Op::Cooldown => Outcome { failure: hours, ..inner },
                    _ => anything,
                }
            }
            _ => {
                children.iter().for_each(|&child| _ = self.node(child, hours));
                anything
            }
        };
        self.outcomes[node] = Some(outcome);
        outcome
    }

    /// A sequence or, if each outcome is `turned` round, a fallback.
    fn in_turn(
        &mut self,
        children: &[usize],
        hours: Hours,
        reactive: bool,
        turned: fn(Outcome) -> Outcome,
    ) -> Outcome {
        let (mut all, mut passed) = (Outcome::default(), hours);
        for &child in children {
            // One that keeps its place may still be at a child long after the earlier ones held.
            let one =
                turned(self.node(child, if reactive || passed == 0 { passed } else { hours }));
            let is_interrupted = reactive && all.failure | all.running != 0;
            all = all.or(Outcome { trap: one.trap.filter(|_| !is_interrupted), ..one });
            passed = if one.running == 0 { passed & one.success } else { one.success };
        }
        turned(Outcome { success: passed, ..all })
    }

    fn leaf(&mut self, node: usize, hours: Hours) -> Outcome {
        let is_ordinary = self.days != Days::Any;
        let known = |holds: bool| Outcome::of(hours, [holds, !holds, false]);
        let (endless, sleeps, may_fail) = match self.outline.leaves[node] {
            Some(Leaf::Condition(holds, fails)) => {
                return Outcome {
                    success: hours & holds,
                    failure: hours & fails,
                    ..Outcome::default()
                };
            }
            Some(Leaf::Usually(holds)) if is_ordinary => return known(holds),
            Some(Leaf::Usually(_)) => return Outcome::of(hours, [true, true, false]),
            Some(Leaf::Has(has)) => return known(has(self.means)),
            Some(Leaf::Is(word)) => return known(self.means.traits & word.bit() != 0),
            Some(Leaf::Deed(succeeds, fails)) => {
                return Outcome::of(hours, [succeeds, fails, false]);
            }
            Some(Leaf::Game) if self.days != Days::OrdinaryInAGame => return known(false),
            Some(Leaf::Game | Leaf::Unknown) | None => {
                let doing = Ports(self.outline.rows[node].ports).get("doing");
                self.sleeps |=
                    doing.is_some_and(|it| it.starts_with('{') || it.eq_ignore_ascii_case("sleep"));
                return Outcome::of(hours, [true; 3]);
            }
            Some(Leaf::Stay { endless, sleeps }) => (endless, sleeps, false),
            Some(Leaf::Visit(ref visit)) => match visit.finds_a_spot(self.means) {
                Some(always) => (visit.endless, visit.sleeps, !always && !is_ordinary),
                None => return known(false),
            },
        };
        self.sleeps |= sleeps;
        Outcome {
            trap: (endless && !sleeps).then_some(node),
            ..Outcome::of(hours, [!endless, may_fail, true])
        }
    }
}
