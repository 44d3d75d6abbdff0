"""Refusing facts that a misread question gives far more often than a real one does."""

from bot.judge.verdicts.facts import OTHER, Facts, Move
from bot.judge.verdicts.reading.duel.mentions import unclear

ABOUT_A_VICTIM = ("damage", "hurts", "burn", "beheads", "sees", "ability", "loses")
_ABOUT_THE_HAND = ("draw", "discard", "hand limit")


def require_plausible(facts: Facts) -> None:
    attacks = [one for one in facts.attacks() if not (one.implied or one.asked)]
    unanswered = [one for one in attacks if not (one.outcome or facts.defenses_against(one))]
    for defense in facts.defenses():
        _check_defense(defense, unanswered, facts)
    for move in facts.asked:
        _check_asked(move, unanswered, facts)
    if any(move.amount and move.action == "effect" for move in facts.moves) and any(not one.outcome for one in attacks):
        raise unclear("whether that damage is from the attack")
    if facts.ask.topic not in (*ABOUT_A_VICTIM, *_ABOUT_THE_HAND, "must", "legal") and any(
        one.amount and one.action == "effect" for one in facts.moves
    ):
        raise unclear("what is lost")
    if facts.ask.topic in (*ABOUT_A_VICTIM, *_ABOUT_THE_HAND):
        if any(move.action == "exert" for move in facts.moves) and any(one.boosted for one in attacks):
            raise unclear("what the Exertion is for")
        if (
            any(one.implied and not (one.power or one.primal) for one in facts.attacks())
            and facts.ask.topic in ABOUT_A_VICTIM
        ):
            raise unclear("what the attack is")
        if any(one.outcome == "hit" and one.who == facts.ask.who for one in attacks):
            raise unclear("whom that attack hits")
    if facts.ask.topic in ("ability", *_ABOUT_THE_HAND) and any(
        not one.identified and not one.boosted for one in unanswered if one.who != facts.ask.who
    ):
        raise unclear("whether that attack hits")


def _check_defense(defense: Move, unanswered: list[Move], facts: Facts) -> None:
    topic, attack = facts.ask.topic, defense.against
    if (
        attack
        and attack.implied
        and (defense.asked or topic != "legal")
        and any(not one.last_turn for one in unanswered)
    ):
        raise unclear("which attack the defense meets")
    if (
        attack
        and attack.outcome == "hit"
        and topic == "legal"
        and not (defense.outcome or defense.search or attack.hidden)
    ):
        raise unclear("whether the attack is defended")
    if (
        defense.asked
        and topic == "legal"
        and any(one.again for one in facts.defenses(defense.who))
        and not defense.identified
    ):
        raise unclear("which defense is meant")
    if not (defense.asked and topic == "stops"):
        return
    if defense.outcome or any(one.who != defense.who and one.identified and not defense.again for one in unanswered):
        raise unclear("which attack the defense meets")
    if not (defense.identified or defense.again) and any(one.identified for one in facts.defenses(defense.who)):
        raise unclear("which defense is meant")


def _check_asked(move: Move, unanswered: list[Move], facts: Facts) -> None:
    foe = OTHER[move.who]
    if move.action == "defend" and not move.against:
        raise unclear("which attack the defense meets")
    since = facts.moves[facts.moves.index(move.against) :] if move.against else []
    if any(one.action == "attack" and one.who == move.who for one in since):
        raise unclear("whose each attack is")
    if move.action == "attack":
        # The opponent's block answers an attack that the question never tells of.
        if any(one.implied and not one.last_turn for one in facts.attacks(move.who)) and not move.last_turn:
            raise unclear("who played that defense")
        if move.outcome:
            raise unclear("whether that is a further attack")
        if any(one.who == foe and one.identified and not one.boosted for one in unanswered):
            raise unclear("whose each attack is")
    same = [
        one
        for one in facts.moves
        if one.action == "play" and one.cards and one.cards == move.cards and not one.last_turn
    ]
    if move.action == "play" and len(same) > 1 and not move.further:
        raise unclear("whether that is a second copy")
    in_play = (effect for side in facts.sides.values() for cards in side.in_play for effect in cards[0].effects)
    restricted = any(" from hand" in effect for effect in (*facts.sides[move.who].effects, *in_play))
    if restricted and not move.search and any(one.action == "exert" and one.who == move.who for one in facts.moves):
        raise unclear("whether the card is from the Exertion")
