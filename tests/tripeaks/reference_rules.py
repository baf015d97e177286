"""A reference implementation of docs/rules.md, with dicts and card names, for differential tests of the engine."""

LEFT_BLOCKER = {0: 3, 1: 5, 2: 7, 3: 9, 4: 10, 5: 12, 6: 13, 7: 15, 8: 16, **{slot: slot + 9 for slot in range(9, 18)}}
"""For each covered slot, the left one of the two slots that cover it."""


class ReferenceGame:
    def __init__(self, names, wrap):
        self.cards, self.waste, self.stock = dict(enumerate(names[:28])), names[28], names[29:]
        self.order = "A23456789TJQKA" if wrap else "A23456789TJQK"
        self.score = self.streak = 0
        self.peak_bonuses = [15, 15, 30]

    def is_face_up(self, slot):
        return slot not in LEFT_BLOCKER or not {LEFT_BLOCKER[slot], LEFT_BLOCKER[slot] + 1} & self.cards.keys()

    def get_tableau(self):
        return [self.cards.get(slot) and (self.cards[slot] if self.is_face_up(slot) else "??") for slot in range(28)]

    def list_moves(self):
        waste_rank = self.waste[0]
        plays = [
            slot
            for slot, card in self.cards.items()
            if self.is_face_up(slot) and (card[0] + waste_rank in self.order or waste_rank + card[0] in self.order)
        ]
        return [*plays, "draw"] if self.stock and self.cards else plays

    def apply_move(self, move):
        if move == "draw":
            self.waste, self.stock, self.streak = self.stock[0], self.stock[1:], 0
            return
        self.waste = self.cards.pop(move)
        self.streak += 1
        self.score += self.streak + (self.peak_bonuses.pop(0) if move < 3 else 0) + (0 if self.cards else 50)
