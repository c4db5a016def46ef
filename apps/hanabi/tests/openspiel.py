"""Plays games in OpenSpiel, replays them in Tacit, and compares every turn.

Usage: openspiel.py TACIT GAMES, where GAMES is the number for each of 2 to 5 players.
"""

import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pyspiel

SUITS = ["red", "yellow", "green", "blue", "purple"]
# A card is 5 * suit + rank - 1, which is also OpenSpiel's action for dealing it.
CARDS = [5 * suit + rank for suit in range(5) for rank in (0, 0, 0, 1, 1, 2, 2, 3, 3, 4)]
# How often a player moves at random; otherwise they cheat. The mix reaches every ending.
RECKLESSNESS = [0.0, 0.0, 0.05, 0.2, 1.0]


@dataclass
class Played:
    """A game as hanab.live JSON, and what OpenSpiel said of it."""

    record: dict[str, Any]
    expected: dict[str, Any]


def move_names(players: int, size: int, seat: int) -> list[str]:
    """Tacit's word for each of OpenSpiel's action numbers."""
    others = [(seat + step) % players for step in range(1, players)]
    return (
        [f"discard:{slot}" for slot in range(size)]
        + [f"play:{slot}" for slot in range(size)]
        + [f"{to}:{suit}" for to in others for suit in SUITS]
        + [f"{to}:{rank}" for to in others for rank in range(1, 6)]
    )


def cheat(hand: list[int], stacks: list[int], legal: dict[str, int], rng: random.Random) -> str:
    """A good move by one who sees their own cards."""
    for slot, card in enumerate(hand):
        if card % 5 == stacks[card // 5]:
            return f"play:{slot}"
    if "discard:0" in legal:
        for slot, card in enumerate(hand):
            if card % 5 < stacks[card // 5] and rng.random() < 0.7:
                return f"discard:{slot}"
    clues = [name for name in legal if name[0].isdigit()]
    return rng.choice(clues or [name for name in legal if name.startswith("discard")])


def play(game: Any, players: int, rng: random.Random) -> Played:
    size = 5 if players <= 3 else 4
    names = [move_names(players, size, seat) for seat in range(players)]
    deck = rng.sample(CARDS, len(CARDS))
    hands = [list(range(seat * size, (seat + 1) * size)) for seat in range(players)]
    state, drawn, stacks = game.new_initial_state(), 0, [0] * 5
    recklessness = rng.choice(RECKLESSNESS)
    actions: list[dict[str, int]] = []
    legal_moves: list[list[str]] = []
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(deck[drawn])
            if actions:
                hands[(len(actions) - 1) % players].append(drawn)
            drawn += 1
            continue
        seat = state.current_player()
        legal = {names[seat][action]: action for action in state.legal_actions()}
        legal_moves.append(sorted(legal))
        if rng.random() < recklessness:
            name = rng.choice(list(legal))
        else:
            name = cheat([deck[at] for at in hands[seat]], stacks, legal, rng)
        state.apply_action(legal[name])
        verb, what = name.split(":")
        if verb in ("play", "discard"):
            position = hands[seat].pop(int(what))
            suit, rank = divmod(deck[position], 5)
            stacks[suit] += verb == "play" and rank == stacks[suit]
            actions.append({"type": int(verb == "discard"), "target": position})
        elif what in SUITS:
            actions.append({"type": 2, "target": int(verb), "value": SUITS.index(what)})
        else:
            actions.append({"type": 3, "target": int(verb), "value": int(what)})
    record = {
        "players": [f"seat {seat}" for seat in range(players)],
        "deck": [{"suitIndex": card // 5, "rank": card % 5 + 1} for card in deck],
        "actions": actions,
    }
    return Played(record, {**result(state), "legal_moves": [*legal_moves, []]})


def result(state: Any) -> dict[str, Any]:
    """The first lines of a state's text give the lives, the tokens and the stacks."""
    lives, tokens, stacks = (line.split(":")[1] for line in str(state).splitlines()[:3])
    score = sum(int(stack[1]) for stack in stacks.split())
    return {
        "score": score,
        "score_zero_rule": int(state.returns()[0]),
        "strikes": 3 - int(lives),
        "clue_tokens": int(tokens),
        "end": "strikeout" if int(lives) == 0 else "perfect" if score == 25 else "deck",
    }


def compare(tacit: str, players: int, count: int) -> None:
    game, rng = pyspiel.load_game("hanabi", {"players": players}), random.Random(players)
    games = [play(game, players, rng) for _ in range(count)]
    replayed = subprocess.run(
        [tacit, "hanabi", "replay", "-", "--json", "--legal-moves"],
        input="\n".join(json.dumps(played.record) for played in games),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    for played, line in zip(games, replayed.stdout.splitlines(), strict=True):
        found = json.loads(line)
        found["legal_moves"] = [sorted(turn.split()) for turn in found["legal_moves"]]
        for key, expected in played.expected.items():
            if found[key] != expected:
                record = json.dumps(played.record)
                sys.exit(f"{key}: Tacit has {found[key]} and OpenSpiel {expected}, in {record}")
    endings = Counter(played.expected["end"] for played in games)
    if len(endings) < 3:
        sys.exit(f"{players} players: not every ending was reached: {dict(endings)}")
    turns = sum(len(played.record["actions"]) for played in games)
    print(f"{players} players: {count} games and {turns} turns agree; endings {dict(endings)}")


if __name__ == "__main__":
    for seats in range(2, 6):
        compare(sys.argv[1], seats, int(sys.argv[2]))
