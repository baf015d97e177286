"""The likelihood ratio of a game's choices under each peeking hypothesis, against honest play."""

import numpy as np

from tripeaks.bots.policies import CAREFUL_POLICY, EXPERT_POLICY, FloatArray
from tripeaks.signals.choices import Choices
from tripeaks.signals.value_table import OBJECTIVES, UNWINNABLE, ValueTable

# The null hypothesis is a softmax over the expert policy, mixed with a uniform choice, so that skill is not evidence of
# peeking.
_TEMPERATURE = 10
_UNIFORM_WEIGHT = 0.3
_PEEKER_ERROR_RATE = 0.06


def compute_log_likelihood_ratios(choices: Choices, value_table: ValueTable) -> FloatArray:
    """Return the log likelihood ratio for each of `HYPOTHESES`, summed over `choices`."""
    is_option, chosen_columns, features = choices.is_option, choices.chosen_columns, choices.features
    values = np.full((*is_option.shape, len(OBJECTIVES)), UNWINNABLE)
    values[is_option] = value_table.get_values(choices.next_states[is_option])

    softmax_weights = np.exp(features @ EXPERT_POLICY.weights / _TEMPERATURE) * is_option
    softmax_term = (1 - _UNIFORM_WEIGHT) * softmax_weights / softmax_weights.sum(axis=1)[:, None]
    uniform_term = _UNIFORM_WEIGHT * is_option / is_option.sum(axis=1)[:, None]
    honest_probabilities = softmax_term + uniform_term

    streak_lengths, careful_priorities = features[..., 0], features @ CAREFUL_POLICY.weights
    streak_deficits = streak_lengths.max(axis=1, keepdims=True) - streak_lengths
    is_candidate = is_option & np.array(
        [
            is_option,
            streak_deficits <= 1,
            streak_deficits == 0,
            careful_priorities == careful_priorities.max(axis=1, keepdims=True),
        ]
    )

    # The axes below are (candidate set, objective, choice, card).
    is_candidate = is_candidate[:, None]
    candidate_values = np.where(is_candidate, values.transpose(2, 0, 1), UNWINNABLE - 1)
    is_optimal = candidate_values == candidate_values.max(axis=-1, keepdims=True)
    # Conditioned on the candidate set, so that merely choosing a candidate is not evidence of peeking.
    candidate_probability = (honest_probabilities * is_candidate).sum(axis=-1)
    optimal_probability = (honest_probabilities * is_optimal).sum(axis=-1) / candidate_probability
    chose_optimal = is_optimal[:, :, np.arange(len(chosen_columns)), chosen_columns]
    ratios = _PEEKER_ERROR_RATE + (1 - _PEEKER_ERROR_RATE) * chose_optimal / optimal_probability
    return np.ravel(np.log(ratios).sum(axis=-1))
