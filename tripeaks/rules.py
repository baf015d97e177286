"""The game rules. A `Position` is immutable, and applying a move returns a new one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tripeaks.cards import NAMES, RANKS, Card, Deck, get_rank
from tripeaks.layout import BLOCKER_MASKS, FIRST_WASTE, FULL_TABLEAU, PEAK_TOPS, SLOTS, STOCK_SIZE, get_face_up_slots
from tripeaks.moves import DRAW, Move
from tripeaks.scoring import CLEAR_BONUS, PEAK_BONUS, PENALTY_PER_CARD, Points

FACE_DOWN = "??"
MAX_MOVES = SLOTS + STOCK_SIZE

ADJACENT_RANK_MASKS = tuple(
    tuple(
        sum(1 << other for other in range(len(RANKS)) if abs(rank - other) in distances) for rank in range(len(RANKS))
    )
    for distances in ((1,), (1, len(RANKS) - 1))
)
"""`ADJACENT_RANK_MASKS[wrap][rank]` is the bit mask of the ranks that can be played on `rank`."""

_IS_ADJACENT = tuple(
    tuple(tuple(bool(masks[get_rank(waste)] >> get_rank(card) & 1) for card in range(52)) for waste in range(52))
    for masks in ADJACENT_RANK_MASKS
)

type Outcome = Literal["playing", "won", "stuck"]
type IllegalMoveReason = Literal[
    "card_gone", "card_face_down", "card_does_not_fit", "stock_empty", "draw_not_last", "already_won"
]


class IllegalMove(ValueError):
    """`index` is the index of the illegal move in the input. The message names only face-up cards."""

    def __init__(self, reason: IllegalMoveReason, index: int, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.index = index


class Position(NamedTuple):
    deck: Deck
    wrap: bool
    remaining: int
    """Bit mask of the slots that still hold a card."""
    drawn: int
    waste: Card
    streak: int = 0
    streak_points: int = 0
    longest_streak: int = 0

    @classmethod
    def opening(cls, deck: Deck, wrap: bool = True) -> Position:
        return cls(deck, wrap, FULL_TABLEAU, 0, deck[FIRST_WASTE])

    @property
    def stock_left(self) -> int:
        return STOCK_SIZE - self.drawn

    @property
    def cards_left(self) -> int:
        return self.remaining.bit_count()

    @property
    def peaks_cleared(self) -> int:
        return (PEAK_TOPS & ~self.remaining).bit_count()

    def playable_slots(self) -> list[Move]:
        is_adjacent = _IS_ADJACENT[self.wrap][self.waste]
        return [slot for slot in get_face_up_slots(self.remaining) if is_adjacent[self.deck[slot]]]

    def list_legal_moves(self) -> list[Move]:
        plays = self.playable_slots()
        return [*plays, DRAW] if self.remaining and self.stock_left else plays

    def outcome(self) -> Outcome:
        if not self.remaining:
            return "won"
        return "playing" if self.stock_left or self.playable_slots() else "stuck"

    def points(self, *, ended: bool) -> Points:
        return Points(
            self.streak_points,
            PEAK_BONUS[self.peaks_cleared],
            0 if self.remaining else CLEAR_BONUS,
            -PENALTY_PER_CARD * self.cards_left if ended else 0,
        )

    def tableau(self) -> list[str | None]:
        """Return each slot as the player sees it: a card name, `FACE_DOWN`, or None if the card was removed."""
        visible_cards: list[str | None] = [FACE_DOWN if self.remaining >> slot & 1 else None for slot in range(SLOTS)]
        for slot in get_face_up_slots(self.remaining):
            visible_cards[slot] = NAMES[self.deck[slot]]
        return visible_cards

    def after(self, moves: Iterable[Move]) -> Position:
        """Return the position after applying `moves` in order. Raises `IllegalMove` at the first illegal move."""
        deck, wrap, remaining, drawn, waste, streak, streak_points, longest_streak = self
        is_adjacent = _IS_ADJACENT[wrap]
        for index, move in enumerate(moves):
            if move == DRAW:
                if not remaining:
                    raise IllegalMove("already_won", index, "The game is won, so there is nothing to draw for.")
                if drawn == STOCK_SIZE:
                    raise IllegalMove("stock_empty", index, "The stock is empty.")
                drawn += 1
                waste, streak = deck[FIRST_WASTE + drawn], 0
                continue
            if not remaining >> move & 1:
                raise IllegalMove("card_gone", index, f"Slot {move} holds no card.")
            if remaining & BLOCKER_MASKS[move]:
                raise _build_face_down_error(move, index)
            if not is_adjacent[waste][deck[move]]:
                message = f"{NAMES[deck[move]]} in slot {move} is not one rank from {NAMES[waste]}."
                raise IllegalMove("card_does_not_fit", index, message)
            remaining ^= 1 << move
            waste = deck[move]
            streak += 1
            streak_points += streak
            if streak > longest_streak:
                longest_streak = streak
        return Position(deck, wrap, remaining, drawn, waste, streak, streak_points, longest_streak)

    def iter_positions(self, moves: Iterable[Move]) -> Iterator[Position]:
        """Yield the position after each of `moves`.

        On reaching an illegal move, raises the same `IllegalMove` as `after(moves)`.
        """
        position = self
        for index, move in enumerate(moves):
            try:
                position = position.after((move,))
            except IllegalMove as error:
                error.index = index
                raise
            yield position

    def apply_batch(self, moves: Sequence[Move]) -> Position:
        """Return the position after `moves`, a batch that the player chose without seeing the intermediate positions.

        Whether `IllegalMove` is raised, and its reason, depend only on the cards that are face up in `self`, so a batch
        cannot probe a hidden card.
        """
        for index, move in enumerate(moves):
            if move == DRAW:
                if index < len(moves) - 1:
                    raise IllegalMove("draw_not_last", index, "Only the last move of a list may be a draw.")
            elif self.remaining & BLOCKER_MASKS[move]:
                raise _build_face_down_error(move, index)
        return self.after(moves)


def replay_moves(deck: Deck, wrap: bool, moves: Iterable[Move]) -> Position:
    return Position.opening(deck, wrap).after(moves)


def _build_face_down_error(slot: int, index: int) -> IllegalMove:
    return IllegalMove("card_face_down", index, f"The card in slot {slot} is face down.")
