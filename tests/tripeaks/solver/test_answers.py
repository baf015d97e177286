import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from tests.tripeaks.solver.known_deals import load_known_deals
from tripeaks.cards import MalformedDeck, parse_card, parse_deck
from tripeaks.moves import DRAW
from tripeaks.rules import Position
from tripeaks.solver import GOALS, Solution, is_winnable, is_winnable_by_forced_draws, solve

pytestmark = pytest.mark.once
parametrize_wrap = pytest.mark.parametrize("wrap", [True, False], ids=["wrap", "no wrap"])

# The slowest deal for goal "score" that hill climbing found. It exceeds the initial capacity of the node array.
WORST_CASE_DECK = parse_deck(
    "AD AC KD 7D 5H 6H 9C TS JD 3D AH 4C 5S 2D AS TH 4S 8C 4D 7H 8H 5C 6D 3S 7C 6S "
    "3H 9H 8D 2C TC 9S QH QD JC KC QC 7S 2S 9D 8S 3C JH 4H 5D TD 2H 6C KS JS QS KH"
)


def solve_and_verify(position, goal):
    """Return the solution, after checking its outcome, draws and score with the rules engine."""
    solution = solve(position, goal)
    if solution is not None:
        final_position = position.after(solution.moves)
        assert (final_position.outcome(), final_position.drawn, final_position.points(ended=True).total) == (
            "won",
            solution.draws,
            solution.score,
        )
    return solution


def enumerate_wins(position, forced_draws=False):
    """Return the (draws, score) of every win, by exhaustive search with the rules engine."""

    @cache
    def search_wins(position):
        if position.outcome() == "won":
            return {(position.drawn, position.points(ended=True).total)}
        results = set()
        for move in (forced_draws and position.playable_slots()) or position.list_legal_moves():
            after = position.after([move])
            rest = search_wins(after._replace(streak_points=0, longest_streak=0))
            results |= {(draws, score + after.streak_points) for draws, score in rest}
        return results

    return search_wins(position)


def generate_late_positions(wrap, count):
    """Yield positions late in a solution plus a few random moves, so that some are unwinnable and some mid-streak."""
    rng = random.Random(wrap)
    while count:
        position = Position.opening(bytes(rng.sample(range(52), 52)), wrap)
        if solution := solve(position, rng.choice(GOALS)):
            moves, cards_left = iter(solution.moves), rng.randint(1, 15)
            while position.cards_left > cards_left:
                position = position.after([next(moves)])
            for _ in range(rng.choice([0, 0, 1, 3, 8])):
                if legal_moves := position.list_legal_moves():
                    position = position.after([rng.choice(legal_moves)])
            count -= 1
            yield position


@parametrize_wrap
def test_solver_matches_known_results(wrap):
    deals = load_known_deals(wrap)
    assert len(deals) == 200
    for opening, fewest_draws, best_score in deals:
        any_win, min_draws, max_score = (solve_and_verify(opening, goal) for goal in ("winnable", "draws", "score"))
        assert is_winnable(opening) == (any_win is not None) == (fewest_draws is not None)
        assert (min_draws and min_draws.draws, max_score and max_score.score) == (fewest_draws, best_score)


@parametrize_wrap
@pytest.mark.slow
def test_late_positions_match_exhaustive_search(wrap):
    covered_cases = set()
    for position in generate_late_positions(wrap, 250):
        wins = enumerate_wins(position)
        forced = bool(enumerate_wins(position, forced_draws=True))
        min_draws, max_score = solve_and_verify(position, "draws"), solve_and_verify(position, "score")
        assert is_winnable(position) == bool(wins)
        assert is_winnable_by_forced_draws(position) == forced
        if wins:
            assert min_draws.draws == min(wins)[0]
            assert (max_score.draws, max_score.score) == max(wins, key=lambda win: (win[1], -win[0]))
        else:
            assert min_draws is max_score is None
        covered_cases.add((bool(wins), forced, position.streak > 0))
    assert len(covered_cases) == 6, "expected {unwinnable, needs voluntary draw, forced draws win} x {streak, none}"


@parametrize_wrap
def test_optimum_is_constant_along_an_optimal_solution(wrap):
    for opening, fewest_draws, best_score in load_known_deals(wrap)[:12]:
        for goal, best in (("draws", fewest_draws), ("score", best_score)):
            moves = solve(opening, goal).moves if best is not None else b""
            for move_count in range(len(moves)):
                assert getattr(solve_and_verify(opening.after(moves[:move_count]), goal), goal) == best


@pytest.mark.parametrize("goal", GOALS)
def test_a_won_game_needs_no_more_moves(goal):
    opening = load_known_deals(wrap=True)[0].opening
    won = opening.after(solve(opening, "score").moves)
    assert solve(won, goal) == Solution(b"", 9, 296)
    assert is_winnable(won)
    assert is_winnable_by_forced_draws(won)


@pytest.mark.parametrize("goal", GOALS)
def test_position_after_drawing_the_whole_stock_is_unwinnable(goal):
    assert solve(load_known_deals(wrap=True)[0].opening.after([DRAW] * 23), goal) is None


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("last", "waste"), [("KC", "AD"), ("AC", "KD")])
def test_king_and_ace_are_adjacent_only_with_wrap(goal, last, waste):
    top, waste = parse_card(last), parse_card(waste)
    deck = bytes([top, *(card for card in range(52) if card not in (top, waste)), waste])
    position = Position(deck, wrap=True, remaining=1, drawn=23, waste=waste)
    assert solve(position, goal).moves == bytes([0])
    assert solve(position._replace(wrap=False), goal) is None


def test_worst_case_deck_grows_the_node_array():
    opening = Position.opening(WORST_CASE_DECK)
    assert (solve_and_verify(opening, "draws").draws, solve_and_verify(opening, "score").score) == (7, 304)


def test_solve_is_thread_safe():
    jobs = [(deal.opening, goal) for wrap in (True, False) for deal in load_known_deals(wrap) for goal in GOALS]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: solve(*job), jobs)) == [solve(*job) for job in jobs]


@pytest.mark.parametrize("goal", GOALS)
def test_wrong_deck_size_raises_before_the_kernels_run(goal):
    with pytest.raises(MalformedDeck, match="104 cards instead of 52"):
        solve(Position.opening(WORST_CASE_DECK * 2), goal)


def test_unknown_goal_error_lists_valid_goals():
    with pytest.raises(ValueError, match="'fastest' is not a goal: choose from winnable, draws, score"):
        solve(Position.opening(WORST_CASE_DECK), "fastest")
