//! What each tuned number means. Worth, loss and cost are in rough hundredths of a card played.

/// What the state of another player's hand is worth. Lists by class run: playable, critical,
/// otherwise useful, useless.
pub(super) struct Worth {
    /// Each card about to be played, less so much a rank, and having any at all.
    pub play: i32,
    pub play_rank: i32,
    pub has_play: i32,
    /// The cost of a play that its twin will have spoiled.
    pub twin_play: i32,
    /// The cost of a misplay, by strikes so far.
    pub misplay: [i32; 3],
    /// The cost of a note that rules out the truth.
    pub misled: i32,
    /// The cost of four bits of uncertainty about a card, by class.
    pub doubt: [i32; 4],
    /// A clued card that is being held, by class.
    pub kept: [i32; 4],
    /// A card that is noted to be played in its turn.
    pub queued: i32,
    /// A card that the holder takes to be useless.
    pub spare: i32,
    /// The 64ths of the chop's loss that count when the holder has nothing else to do, has a
    /// play, or has a spare card or a later turn.
    pub exposed: i32,
    pub exposed_after_play: i32,
    pub exposed_after_spare: i32,
    /// What stands for that loss when every card is clued.
    pub locked: i32,
}

/// How an agent chooses its move.
pub(super) struct Tuning {
    pub worth: Worth,
    /// The percent needed for a play, by strikes, and for a gamble, by cards in the deck.
    pub play_chance: [i32; 3],
    pub gamble_chance: [i32; 4],
    /// What a gamble that succeeds is worth.
    pub gamble: i32,
    /// What moves a play up the order: each percent of its chance; a next card in another hand,
    /// more if clued; being known only to the agent; a 5 when tokens are short; being critical;
    /// having a clued twin; and, downwards, each rank.
    pub order_chance: i32,
    pub order_unblocks: i32,
    pub order_unblocks_clued: i32,
    pub order_private: i32,
    pub order_five: i32,
    pub order_critical: i32,
    pub order_twin: i32,
    pub order_rank: i32,
    /// The loss from a card's last copy and from its first, by rank, and from a copy whose twin is
    /// in a hand.
    pub loss_critical: [i32; 5],
    pub loss_first: [i32; 5],
    pub loss_twin: i32,
    /// Added for a first copy that is playable, or one step from it, and for each 16 cards drawn.
    pub loss_playable: i32,
    pub loss_near: i32,
    pub loss_late: i32,
    /// The loss from a critical and from another useful card, in the quick look at one's own chop.
    pub chop_critical: i32,
    pub chop_useful: i32,
    /// The extra loss accepted so as to discard the card that a conventional partner expects.
    pub chop_leaning: i32,
    /// The 64ths of a discard's expected loss that count against it.
    pub own_loss: i32,
    /// The loss from a partner's chop above which a save is considered before a play.
    pub danger: i32,
    /// Every clue is weighed from this many tokens up, or when the alternative costs this much.
    pub chatty: i32,
    pub quiet: i32,
    /// Playing now, less so much for each percent of doubt, plus 16ths of its place in the order.
    pub play: i32,
    pub play_doubt: i32,
    pub play_urgency: i32,
    /// Added for a card that no clue has touched, before a partner spends one on it.
    pub play_unclued: i32,
    /// Added for a play on the agent's last turn.
    pub last_play: i32,
    /// The cost of a clue, by tokens left from 1, less so much for each card into the endgame.
    pub token: [i32; 8],
    pub token_late: i32,
    /// The cost of drawing while partners hold more useful cards than the deck has, by cards in
    /// the deck from 1, less so much if the agent has a second play.
    pub haste: [i32; 3],
    pub haste_own: i32,
    /// The cost of a discard by discards to spare, when the next player knows of a play, holds one
    /// unawares, or holds none; and more when partners are crowded as above.
    pub pace: [[i32; 5]; 3],
    pub pace_crowded: i32,
    /// Added when the next player has a spare card, and when it has a play.
    pub discard_when_partner_can: i32,
    pub discard_when_partner_plays: i32,
}

/// How one kind of giver chooses clues, in quarters of a doubling. Pairs by kind of clue run
/// colour, rank. A candidate is a touched card that could be playable.
pub(super) struct Giver {
    /// The reading "play none", by kind; added with several candidates, for 5s, for 1s and at
    /// eight tokens; and for each playable card that such a clue would have left untouched.
    pub no_play: [i32; 2],
    pub no_play_several: i32,
    pub no_play_five: i32,
    pub no_play_one: i32,
    pub forced: i32,
    pub overlooks: i32,
    /// The reading "play this one", when it is not the newest candidate, not the newest card,
    /// first touched, told nothing new, or not proven playable.
    pub older: i32,
    pub not_last_drawn: i32,
    pub fresh: i32,
    pub unchanged: i32,
    pub unproven: i32,
    /// Added for each other candidate that is not playable, by kind, or if the meant card had
    /// been touched before.
    pub bystander: [i32; 2],
    pub bystander_of_repeat: i32,
    /// A touched card being useless, the same when there is no candidate, and being critical.
    pub useless: i32,
    pub useless_alone: i32,
    pub critical: i32,
    /// Any card being playable when the giver had a token and played, or discarded.
    pub silence: [i32; 2],
    /// An untouched card being playable, if it is unclued or clued.
    pub passed_over: [i32; 2],
    /// A clued card being playable when the clue proves that another is.
    pub explained: i32,
    /// A candidate being playable: the only one among several touched cards, by kind; the only
    /// touched card; added at two strikes; and one of several.
    pub lone: [i32; 2],
    pub only_touched: i32,
    pub last_life: i32,
    pub one_of_several: i32,
    /// Choosing this very clue when all its candidates are playable.
    pub aim: i32,
}

/// How often, in a thousand, one style of player does things.
pub(super) struct Habits {
    /// Makes a play that it is expected to know of.
    pub plays: u32,
    /// Plays a given other card, which fits or does not.
    pub surprise_plays: u32,
    pub surprise_misplays: u32,
    /// Gives a clue and not a discard, without and with a spare card.
    pub clues: u32,
    pub clues_with_spare: u32,
    /// Of its clues, gives one that points to neither a play nor a discard.
    pub idle_clues: u32,
    /// Of its discards, takes the spare card or the chop.
    pub usual_discards: u32,
}
