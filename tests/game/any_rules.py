"""A Hypothesis strategy that varies every field of `Rules`."""

from hypothesis import strategies as st

from engine.game import Rules

FIELDS = {
    "decks": st.sampled_from([1, 1, 2, 3, 4, 5, 6, 7, 8]),
    "penetration": st.sampled_from([0, 0.3, 0.75, 0.9]),
    "dealer_hits_soft_17": st.booleans(),
    "hole_card": st.sampled_from(["peek", "none"]),
    "blackjack_pays": st.sampled_from(["3:2", "6:5", "1:1", "2:1"]),
    "double_on": st.sampled_from(["any", "9-11", "10-11"]),
    "double_after_split": st.booleans(),
    "max_hands": st.integers(1, 4),
    "resplit_aces": st.booleans(),
    "hit_split_aces": st.booleans(),
    "surrender": st.sampled_from(["none", "late", "early", "early-ten"]),
    "insurance": st.booleans(),
    "min_bet": st.integers(1, 10),
    "max_bet": st.integers(10, 1000),
    "original_bets_only": st.booleans(),
    "charlie": st.sampled_from([0, 0, 5, 5, 6, 7]),
    "perfect_pairs": st.booleans(),
    "twenty_one_plus_three": st.sampled_from(["none", "flat", "tiered"]),
    "game": st.sampled_from(["blackjack", "blackjack", "spanish-21", "free-bet", "double-exposure"]),
    "redouble": st.booleans(),
    "match_the_dealer": st.booleans(),
}


def _possible(fields):
    """The game rules some fields out, and the hole card decides on the kind of surrender and on original bets only."""
    if fields["game"] != "blackjack":
        fields |= {"hole_card": "peek", "charlie": 0}
        fields |= (
            {"insurance": False, "surrender": "none"} if fields["game"] == "double-exposure" else {"double_on": "any"}
        )
    if fields["game"] != "spanish-21":
        fields |= {"redouble": False, "match_the_dealer": False}
    if fields["hole_card"] == "peek":
        fields |= {"original_bets_only": False, "surrender": "none" if fields["surrender"] == "none" else "late"}
    elif fields["surrender"] == "late":
        fields |= {"surrender": "none"}
    return Rules(**fields)


def any_rules():
    return st.fixed_dictionaries(FIELDS).map(_possible)
