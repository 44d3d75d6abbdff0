"""How a clause's defenses meet its attacks, and what comes of them."""

from bot.judge.verdicts.facts import OTHER, Move
from bot.judge.verdicts.reading.duel.clause import STANDING, Clause
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.story import Story
from bot.judge.verdicts.reading.patterns import has


def is_guard(move: Move) -> bool:
    return move.action in ("defend", "guard") and (move.cards[0].kind if move.cards else move.kind) == "guard"


def _of(action: str, moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.action == action]


def read_meetings(story: Story, clause: Clause, spoken: list[Move]) -> None:
    """Sets each defense of the clause against the attack that the clause names."""
    attacks, defenses = _of("attack", spoken), _of("defend", spoken)
    if not clause.asked and (clause.has("block", "defense", "stop", "vs", "play") and not clause.has("put-up")):
        story.blocked += defenses
    if clause.asked and defenses and story.facts.ask.topic == "stops":
        clause.use("take")
    if clause.use("stop", "carry") and len(spoken) == len(attacks):
        defenses = _unnamed_defense(story, clause, attacks)
        spoken += defenses
    for defense in defenses:
        opposed = [attack for attack in attacks if attack.who != defense.who]
        if len(defenses) > 1 and len(opposed) == len(defenses):
            opposed = [opposed[defenses.index(defense)]]
        elif not opposed and clause.has("both") and len(defenses) == 1:
            opposed = story.facts.attacks(OTHER[defense.who])
        if clause.has("carry") and opposed and not defense.against:
            opposed = list(dict.fromkeys([*story.facts.attacks(opposed[0].who)[:1], *opposed]))
        for attack in opposed:
            if defense.against in (None, attack):
                defense.against = attack
                continue
            same = defense.identified or clause.has("same", "the", "it", "whose", "num", "a")
            further = Move(defense.who, "defend", defense.cards, defense.kind, defense.squares, against=attack)
            further.again = further.carried = same
            spoken.append(story.add(further))


def _unnamed_defense(story: Story, clause: Clause, attacks: list[Move]) -> list[Move]:
    """That of "does it stop the Thrust?" or "I stopped it"."""
    if clause.has("phase", "flip", "draw", "test", "icons", "hand-count", "exert") and not clause.has("with"):
        return []
    seat = OTHER[attacks[0].who] if attacks else clause.defender or story.actor(clause)
    told = story.last("defend", seat if attacks else None)
    if told and (clause.asked or clause.has("it")):
        return [told]
    if not (clause.asked or story.facts.attacks() or clause.object):
        raise unclear("what is stopped")
    return [] if clause.asked else [story.add(Move(seat, "defend", kind="defense", particular=True))]


def read_guard(story: Story, clause: Clause, spoken: list[Move]) -> None:
    """A Guard that is up, goes up or is dropped."""
    guard = next(filter(is_guard, spoken), None)
    if not guard and clause.has("drop", "up", "keep", "discard") and not clause.has("hand-count"):
        guard = next(filter(is_guard, reversed(story.moves)), None)
    if not guard:
        clause.use(*(["drop"] if spoken else []))  # "I drop a block on it."
        return
    idle = guard not in story.blocked and not guard.against
    if clause.use("drop", "discard"):
        guard.carried = guard.carried or idle
        place = min(map(story.moves.index, _of("attack", spoken)), default=len(story.moves))
        story.moves.insert(place, Move(guard.who, "drop"))
    elif clause.use("put-up") or has(clause.words, "play guard|named up") or clause.has("unprovoked"):
        clause.use("up")
        guard.carried = bool(clause.use("last-turn"))
        guard.action = "defend" if guard.carried or story.facts.attacks(OTHER[guard.who]) else "guard"
    elif clause.use("up", "in-play", "keep", "last-turn"):
        guard.carried = guard.carried or guard not in story.blocked or guard not in story.known
    elif idle and not (clause.asked or clause.has(*STANDING, "hand", "hold")):
        guard.carried = clause.has("be", "have", "with")


def read_outcomes(story: Story, clause: Clause, spoken: list[Move]) -> None:
    attacks, told = _of("attack", spoken), [move for move in story.facts.attacks() if move not in story.held]
    if not clause.asked and clause.use("miss"):
        _miss(story, clause, spoken)
    for mark in clause.use("unblockable", "undodgeable"):
        attack = (attacks or told or [_new_attack(story, clause)])[-1]
        attack.text = "; ".join(filter(None, (attack.text, f"does this {mark.tag}")))
    if clause.use("unattacked"):
        spared = clause.object or (OTHER[clause.subject] if clause.subject else "A")
        story.facts.sides[spared].lacks += ("attack",)
    _hits(story, clause, spoken, told)
    if attacks and not clause.asked and clause.use("remove"):
        if attacks[-1].outcome != "hit":
            raise unclear("when the attack left play")
        attacks[-1].outcome = "removed"


def _hits(story: Story, clause: Clause, spoken: list[Move], told: list[Move]) -> None:
    attacks = _of("attack", spoken)
    if story.asks_about_an_attack and not told and all(map(is_guard, spoken)) and clause.use("undefended"):
        # With no attack spoken of, "it did not block" says only that no defense was played.
        story.blocked = [move for move in story.blocked if move not in spoken]
        for guard in spoken:
            guard.carried = True
    if clause.has("exhaust") and not attacks:
        return
    aimed = clause.asked and story.facts.ask.topic in ("legal", "stops", "attacks")
    if (aimed and attacks) or has(clause.words, "hit square|area|grid") or (_of("play", spoken) and not attacks):
        clause.use("hit")
    if attacks and spoken[0].action == "defend" and clause.use("take"):
        return  # "My block ate the first."
    if aimed or not clause.use("hit", "undefended", "take", *(["work"] if attacks else [])):
        return
    if not (attacks or told or _of("play", story.moves) or story.facts.defenses()):
        attacks = [_new_attack(story, clause)]
    unanswered = [move for move in told if not story.facts.defenses_against(move)]
    everything = clause.has("both")
    clause.use("both")
    for attack in () if clause.asked else attacks or (told if everything else unanswered[-1:]):
        attack.outcome = attack.outcome or "hit"


def _miss(story: Story, clause: Clause, spoken: list[Move]) -> None:
    seat, tried = story.actor(clause), _of("defend", spoken)
    theirs = [move for move in _of("attack", spoken) if move.who != seat and not move.search]
    if theirs and not tried:
        if not theirs[-1].hidden:
            theirs[-1].outcome = "hit"  # "I miss the other one."
            return
        tried = [story.last("defend", seat) or story.add(Move(seat, "defend", kind="block", against=theirs[-1]))]
    tried = tried or [move for move in story.moves if move.search or move.action == "defend"]
    bare = story.last("exert")
    if bare and story.facts.attacks(OTHER[bare.who]) and not any(move.search for move in tried):
        bare.action, bare.kind, bare.search, tried = "defend", "defense", True, [bare]
    if not tried:
        raise unclear("what missed")
    tried[-1].outcome = "missed"


def _new_attack(story: Story, clause: Clause) -> Move:
    return story.add(Move(OTHER[clause.defender] if clause.defender else story.attacker, "attack"))
