//! Which of the site's options a game may have.

use serde_json::{Map, Value};

use super::{Record, RecordError};

type Options = Map<String, Value>;

pub(super) const ALL_OR_NOTHING: &str = "allOrNothing";
pub(super) const SPEEDRUN: &str = "speedrun";

/// These allow moves that the standard rules do not. A game that makes no such move is read.
const MORE_MOVES: [&str; 3] = ["emptyClues", "deckPlays", ALL_OR_NOTHING];
/// These allow no other moves. Files name a card by its place in the deck, so the order of a hand
/// does not matter, and characters are refused where they are listed.
const SAME_MOVES: [&str; 6] =
    ["timed", "timeBase", "timePerTurn", SPEEDRUN, "cardCycle", "detrimentalCharacters"];
/// These describe the site's lobby, and are not kept.
const LOBBY: [&str; 3] = ["numPlayers", "maxPlayers", "tableName"];

/// The options to keep. One that is set, and is in none of the lists above, is refused.
pub(super) fn checked(options: Options) -> Result<Options, RecordError> {
    let mut kept = Options::new();
    for (name, value) in options {
        let unset = value.is_null() || value == false || value == 0 || value == "";
        match name.as_str() {
            known if unset || LOBBY.contains(&known) => {}
            known if MORE_MOVES.contains(&known) || SAME_MOVES.contains(&known) => {
                kept.insert(name, value);
            }
            "variant" | "variantName" | "variantID" => {
                if !value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case("No Variant")) {
                    return Err(RecordError::Variant(value.to_string()));
                }
            }
            _ => return Err(RecordError::Option(name)),
        }
    }
    Ok(kept)
}

/// Adds to the reason for refusing a move any options under which the site may have allowed it.
pub(super) fn blame(options: &Options, cause: String) -> String {
    let set: Vec<_> = MORE_MOVES.into_iter().filter(|name| options.contains_key(*name)).collect();
    if set.is_empty() {
        return cause;
    }
    format!(
        "{cause}; the option `{}` is set, but only the standard rules are supported",
        set.join("`, `")
    )
}

impl Record {
    pub(super) fn has_option(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }
}
