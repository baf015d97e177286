"""Card and deck types, and parsers for their text forms."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tripeaks.layout import ROW_LENGTHS, SLOTS, STOCK_SIZE

type Card = int
"""`13 * suit + rank`, from 0 (AC) to 51 (KS)."""
type Deck = bytes
"""52 cards: the 28 tableau slots, the first waste card, then the stock in draw order."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
DECK_SIZE = len(NAMES)

_CARD_BY_NAME = {name: card for card, name in enumerate(NAMES)}
# Mobile keyboards append a Unicode variation selector to a suit symbol.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
# Includes curly quotes and zero-width spaces (from pasted text) and the byte-order mark (from concatenated files).
_SEPARATORS = re.compile(r"""[\s,.;|"'\[\]\u2018\u2019\u201c\u201d\u200b\ufeff]+""")
_LABEL = re.compile(r"^\W*(?:tableau|peaks|row|waste|stock|deal|deck) ?\d* ?:", re.IGNORECASE)
_LINE_ENDING = re.compile(r"\r\n?|\n")
# The tableau and the first waste card. A longer line is a one-line deal, so a pipe gets its error without waiting.
_MAX_FIRST_ROW_LENGTH = SLOTS + 1
_MAX_ROW_LENGTHS_LISTED = 8


class MalformedDeck(ValueError):
    """The input is not 52 distinct, valid cards."""


def get_rank(card: Card) -> int:
    return card % len(RANKS)


def get_card_names(cards: Iterable[Card]) -> list[str]:
    return [NAMES[card] for card in cards]


def parse_card(name: str) -> Card:
    card = _CARD_BY_NAME.get(name)
    if card is None:
        card = _CARD_BY_NAME.get(name.strip().upper().translate(_SUIT_LETTERS).replace("10", "T").replace("0", "T"))
    if card is None:
        raise MalformedDeck(f"{name[:12]!r} is not a card: write a rank ({RANKS}) and a suit ({SUITS}), such as TH")
    return card


def parse_card_names(names: Iterable[str]) -> Deck:
    return _validate_deck(bytes(map(parse_card, names)))


def parse_deck(text: str) -> Deck:
    """Parse one deal, on one line or several. `#` starts a comment."""
    return _join_rows([row for line in _LINE_ENDING.split(text) if (row := _parse_row(line))])


def parse_decks(lines: Iterable[str]) -> Iterator[tuple[range, Deck]]:
    """Yield (line numbers, deck) for each deal, without reading past its last line. Line numbers start at 1."""
    rows: list[bytes] = []
    line_numbers = range(0)
    for line_number, line in enumerate(lines, 1):
        try:
            row = _parse_row(line)
        except MalformedDeck as error:
            raise MalformedDeck(f"line {line_number}: {error}") from None
        if not row:
            continue
        if rows and _starts_next_deal(row, b"".join(rows)):
            break
        line_numbers = range(line_numbers.start if rows else line_number, line_number + 1)
        rows.append(row)
        if len(rows[0]) > _MAX_FIRST_ROW_LENGTH or sum(map(len, rows)) >= DECK_SIZE:
            yield line_numbers, _join_numbered_rows(rows, line_numbers)
            rows = []
    if rows:
        # The deal is incomplete, so this raises.
        _join_numbered_rows(rows, line_numbers)


def _parse_row(line: str) -> bytes:
    """Return the cards on `line`."""
    text = line.partition("#")[0]
    try:
        # Fast path for canonical names separated by whitespace, several times faster than normalizing `text`.
        return bytes(map(_CARD_BY_NAME.__getitem__, text.split()))
    except KeyError:
        pass
    text = _LABEL.sub("", unicodedata.normalize("NFKC", text))
    return bytes(map(parse_card, filter(None, _SEPARATORS.split(text))))


def _starts_next_deal(row: bytes, previous_cards: bytes) -> bool:
    """Return whether `row` follows an incomplete deal, as opposed to ending a deal that has too many cards."""
    if len(previous_cards) + len(row) <= DECK_SIZE:
        return False
    return len(row) >= DECK_SIZE or 2 * sum(card in previous_cards for card in row) > len(row)


def _join_numbered_rows(rows: Sequence[bytes], line_numbers: range) -> Deck:
    try:
        return _join_rows(rows)
    except MalformedDeck as error:
        location = f"line {line_numbers[0]}" if len(rows) == 1 else f"lines {line_numbers[0]}-{line_numbers[-1]}"
        raise MalformedDeck(f"{location}: {error}") from None


def _join_rows(rows: Sequence[bytes]) -> Deck:
    """Return the deck of one deal. The row lengths locate the tableau; if none match, the cards are in deck order."""
    if len(rows) == 1:
        return _validate_deck(rows[0])
    cards = b"".join(rows)
    lengths = tuple(map(len, rows))
    if len(cards) != DECK_SIZE and 0 < len(rows) <= _MAX_ROW_LENGTHS_LISTED:
        raise MalformedDeck(f"{_describe_deck_errors(cards)}; cards per line: {_format_lengths(lengths)}")
    _validate_deck(cards)
    for start in range(len(rows)):
        for pattern, step in ((ROW_LENGTHS, 1), (ROW_LENGTHS[::-1], -1), ((SLOTS,), 1)):
            end = start + len(pattern)
            if lengths[start:end] != pattern:
                continue
            other_lengths = lengths[:start] + lengths[end:]
            if other_lengths[0] > 1 and other_lengths[-1] == 1:
                raise MalformedDeck(
                    f"a single card follows the {STOCK_SIZE} stock cards: write the first waste card before the stock"
                )
            return b"".join([*rows[start:end][::step], *rows[:start], *rows[end:]])
    _reject_irregular_bottom_first_rows(lengths)
    return cards


def _reject_irregular_bottom_first_rows(lengths: tuple[int, ...]) -> None:
    """Raise if `lengths` resemble a bottom-first tableau, which deck order would parse as a different deal."""
    expected = ROW_LENGTHS[::-1]
    for start in range(len(lengths) - len(expected) + 1):
        actual = lengths[start : start + len(expected)]
        if all(abs(actual[index] - expected[index]) <= 1 for index in range(len(expected) - 1)):
            raise MalformedDeck(
                f"the tableau rows have {_format_lengths(actual)} cards: "
                f"expected {_format_lengths(expected)} (bottom row first) or {_format_lengths(ROW_LENGTHS)}"
            )


def _format_lengths(lengths: Iterable[int]) -> str:
    return ", ".join(map(str, lengths))


def _validate_deck(cards: bytes) -> Deck:
    if len(cards) != DECK_SIZE or len(set(cards)) != DECK_SIZE:
        raise MalformedDeck(_describe_deck_errors(cards))
    return cards


def _describe_deck_errors(cards: bytes) -> str:
    counts = Counter(cards)
    repeated = get_card_names(card for card, count in counts.items() if count > 1)
    missing = get_card_names(card for card in range(DECK_SIZE) if card not in counts)
    noun = "card" if len(cards) == 1 else "cards"
    errors = [f"{len(cards)} {noun} instead of {DECK_SIZE}"] if len(cards) != DECK_SIZE else []
    errors += [f"{kind}: {' '.join(names)}" for kind, names in (("repeated", repeated), ("missing", missing)) if names]
    return "; ".join(errors)
