//! A game in the terminal, move by move.

use std::io::{self, IsTerminal};

use console::{Color, Key, Term, style};
use tacit_command::terminal;
use tacit_core::hanabi::{Card, CardSet, Facts, Game, Outcome, Suit};

use crate::record::{Record, Step};

const NAME_WIDTH: usize = 16;

/// Shows games, waiting between moves for as long as someone is at the keyboard and wants to.
pub struct Stepper {
    waits: bool,
}

impl Stepper {
    pub fn new() -> Self {
        Self { waits: io::stdin().is_terminal() && io::stdout().is_terminal() }
    }

    pub fn show(&mut self, record: &Record) -> io::Result<()> {
        if self.waits {
            terminal::tell("Any key shows the next move, ← the one before, and q all the rest.");
        }
        let steps: Vec<Step> = record.steps().collect();
        let mut turn = 0_usize;
        while turn <= steps.len() {
            match turn.checked_sub(1).map(|index| &steps[index]) {
                Some(step) => {
                    terminal::print(format_args!("Turn {turn}: {}", sentence(record, step)))?;
                    print_table(record, &step.after)?;
                }
                None => {
                    terminal::print("The deal, oldest card first. Told: colour, then rank.")?;
                    print_table(record, record.opening())?;
                }
            }
            let key = self.waits.then(|| Term::stdout().read_key()).transpose()?;
            self.waits &= !matches!(key, Some(Key::Char('q') | Key::Escape));
            turn = if key == Some(Key::ArrowLeft) { turn.saturating_sub(1) } else { turn + 1 };
        }
        Ok(())
    }
}

/// A player's name, short and with nothing in it that a terminal would obey.
fn name(record: &Record, seat: u8) -> String {
    let name = record.players()[usize::from(seat)].chars().take(NAME_WIDTH);
    name.map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

pub fn sentence(record: &Record, step: &Step) -> String {
    let mover = name(record, step.event.seat);
    match step.event.outcome {
        Outcome::Played { card, success: true, .. } => format!("{mover} plays the {card}"),
        Outcome::Played { card, .. } => format!("{mover} misplays the {card}: a strike"),
        Outcome::Discarded { card, .. } => format!("{mover} discards the {card}"),
        Outcome::Clued { to, clue, touched } => {
            let cards = if touched.len() == 1 { "card" } else { "cards" };
            format!(
                "{mover} clues {clue} to {}, touching {} {cards}",
                name(record, to),
                touched.len()
            )
        }
    }
}

fn print_table(record: &Record, game: &Game) -> io::Result<()> {
    let table = game.table();
    let stacks = Suit::ALL.map(|suit| face(suit, table.stack(suit))).join(" ");
    let (tokens, strikes, deck) = (table.tokens(), table.strikes(), table.deck_len());
    let row = |label: &str, text: String| {
        terminal::print_styled(format_args!("  {label:NAME_WIDTH$} {text}"))
    };
    row("stacks", format!("{stacks}   tokens {tokens}, strikes {strikes}, deck {deck}"))?;
    for seat in 0..table.players() {
        let cards = game.hand(seat).iter();
        let told = cards.clone().zip(table.facts(seat)).map(|(&card, &facts)| told(card, facts));
        let (cards, told) = (faces(cards.copied()), told.collect::<Vec<_>>().join(" "));
        row(&name(record, seat), format!("{cards}   told {told}"))?;
    }
    let copies = |card| std::iter::repeat_n(card, table.discarded(card).into());
    let discards = faces(CardSet::ALL.iter().flat_map(copies));
    row("discards", if discards.is_empty() { "none".into() } else { discards })?;
    terminal::print("")
}

fn faces(cards: impl Iterator<Item = Card>) -> String {
    cards.map(|card| face(card.suit(), card.rank())).collect::<Vec<_>>().join(" ")
}

fn face(suit: Suit, rank: u8) -> String {
    let colours = [Color::Red, Color::Yellow, Color::Green, Color::Blue, Color::Magenta];
    style(format!("{}{rank}", letter(suit))).fg(colours[usize::from(suit.index())]).to_string()
}

fn told(card: Card, facts: Facts) -> String {
    let suit = if facts.suit_told() { letter(card.suit()) } else { '-' };
    let rank = if facts.rank_told() { char::from(b'0' + card.rank()) } else { '-' };
    format!("{suit}{rank}")
}

fn letter(suit: Suit) -> char {
    char::from(suit.name().as_bytes()[0].to_ascii_uppercase())
}
