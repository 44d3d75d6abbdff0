"""Which moves a mention of an attack or a defense means: ones that were told before, or else new ones."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Move, Seat
from bot.judge.verdicts.gridded import basic
from bot.judge.verdicts.reading.duel.clause import STANDING, Clause
from bot.judge.verdicts.reading.duel.mentions import Mention, fits, merge, unclear
from bot.judge.verdicts.reading.duel.story import MOST_MOVES, Story


def name_blocks(story: Story, clause: Clause) -> None:
    """In "I blocked upper left" the square names the block, and in "can it block upper left" the attack."""
    facts = story.facts
    for square in [one for one in clause.mentions if one.either]:
        defenses = [one for one in clause.mentions if one.action == "defend"]
        told = any(move.identified for move in facts.defenses()) and not facts.attacks()
        hypothetical = clause.asked and (told or not any(move.identified for move in facts.attacks()))
        if basic("block", square.move.squares[0]) and not (
            hypothetical or any(one.move.identified for one in defenses)
        ):
            [one for one in defenses if one.at < square.at][-1].move.squares = square.move.squares
            clause.mentions.remove(square)
    # "Blocked upper left first and lower left second."
    after_a_block = any(move.action == "defend" and move.squares for move in story.moves[-1:]) and "and" in clause.joins
    if (
        after_a_block
        and clause.actions == ["attack"]
        and clause.words[0].tag == "square"
        and clause.has("place", "last")
    ):
        (bare,) = clause.mentions
        if not bare.tags & {"attack", "power-blow"}:
            bare.move.action, bare.move.kind, bare.place, bare.fresh = "defend", "block", None, True


def repeat(story: Story, clause: Clause, mention: Mention) -> None:
    """Makes "another one" like the player's last card."""
    seat = story.actor(clause)
    told = [Move(seat, "play", cards) for cards in story.facts.sides[seat].in_play]
    told += [move for move in story.moves if move.who == seat and move.action in ("attack", "defend", "play")]
    if not told:
        raise unclear("what is done again")
    mention.move, mention.owner = Move(seat, told[-1].action, told[-1].cards, told[-1].kind, power=told[-1].power), seat


def moves_for(story: Story, clause: Clause, mention: Mention) -> list[Move]:
    move, owner = mention.move, clause.owner(mention)
    if not owner and move.action == "attack" and clause.suffers(mention):
        owner = OTHER[story.actor(clause)]
    attacked = mention.at == 0 and clause.words[0].text.lower() in ("attacked", "swung") and not clause.has("from")
    own = attacked or (clause.has("want", "exert") and "defend" not in clause.actions and not clause.has("vs", "on"))
    if not owner and move.action == "attack" and own:
        owner = story.actor(clause)
    if story.asks_if_legal(clause) and mention.both and "defend" not in clause.actions:
        owner = owner or story.facts.ask.who
        story.moves += [Move(owner, "attack") for _ in range(2 - len(story.facts.attacks(owner)))]
    several = story.facts.ask.topic == "stops" and clause.words[mention.at].text.lower() == "attacks"
    if several and mention.count == 1 and not mention.verbal:
        mention.both, mention.count = True, 1 if story.facts.attacks() else 2
    told = [one for one in story.moves if one.action == move.action and owner in (None, one.who)]
    if len(told) > 1 and ((mention.both and not move.identified) or (mention.definite and mention.count == len(told))):
        meant = told
    elif mention.place is not None and move.action == "attack":
        meant = _numbered(story, clause, mention, owner)
    else:
        meant = [] if mention.count > 1 else _told_before(story, clause, mention, told)
    for one in meant:
        merge(one, replace(move, particular=one.particular, additional=one.additional))
    if meant:
        return meant
    move.who = owner or (_attacker if move.action == "attack" else _defender)(story, clause, mention)
    new = [story.add(replace(move)) for _ in range(min(mention.count, MOST_MOVES + 1))]
    story.foretold += new if "the" in mention.tags and clause.joins & {"if"} and clause.has("from") else []
    return new


def _defender(story: Story, clause: Clause, mention: Mention) -> Seat:
    last, asks_if_legal = story.last("attack"), story.facts.ask.topic == "legal"
    if last and not (clause.has(*STANDING) and story.subject):
        return OTHER[last.who]
    if story.asks_if_legal(clause):
        return story.facts.ask.who
    return story.subject or (story.facts.ask.who if asks_if_legal else OTHER[story.attacker])


def _attacker(story: Story, clause: Clause, mention: Mention) -> Seat:
    last, defense = story.last("attack"), story.last("defend")
    if story.asks_if_legal(clause) and "defend" not in clause.actions and mention is clause.mentions[0]:
        return story.facts.ask.who
    if clause.comes_before(mention, "vs") and "play" in clause.actions:
        return OTHER[story.actor(clause)]
    if (clause.has("want") or "primary" in mention.tags) and not clause.has("vs"):
        return story.actor(clause)
    if clause.has("vs", "stop", "incoming", "take", "carry") or "defend" in clause.actions:
        return OTHER[defense.who] if defense else story.attacker
    if defense and story.asks_about_an_attack and not clause.has("hit", "undefended"):
        return defense.who
    if story.subject and (mention.verbal or clause.has("play", "exert")) and clause.joins & {"and", "then", "but"}:
        return story.subject
    return last.who if last else OTHER[defense.who] if defense and mention.definite else story.attacker


def _numbered(story: Story, clause: Clause, mention: Mention, owner: Seat | None) -> list[Move]:
    """The attack at that place in its chain. Earlier ones that nobody has spoken of are taken for granted."""
    assert mention.place is not None
    only_kinds = story.moves and all(move.action == "play" and not move.cards for move in story.moves)
    if only_kinds and "attack" not in mention.tags and not mention.move.identified:
        raise unclear("what is counted")
    last = None if "primary" in mention.tags else story.last("attack")
    seat = owner or (last.who if last else _attacker(story, clause, mention))
    if clause.asked and "primary" in mention.tags and story.last("skip", seat) and story.last("attack", seat):
        mention.fresh = True
        return []
    chain = [one for one in story.moves if one.who == seat and one.action in ("attack", "skip") and not one.last_turn]
    missing = [story.add(Move(seat, "attack")) for _ in range(mention.place + 1 - len(chain))]
    story.granted += missing[:-1]
    meant = [*chain, *missing][mention.place]
    if meant.action == "skip" or not fits(meant, mention.move):
        raise unclear("which attack is which")
    return [meant]


def _told_before(story: Story, clause: Clause, mention: Mention, told: list[Move]) -> list[Move]:
    move = mention.move
    fitting = [one for one in told if fits(one, move) and not (one.last_turn and clause.has("turn"))]
    if story.asks_if_legal(clause) and (foretold := [one for one in fitting if one in story.foretold]):
        return foretold[-1:]
    if held := [one for one in fitting if one in story.held and not mention.fresh]:
        story.held.remove(held[-1])
        story.moves.remove(held[-1])
        held[-1].particular = story.facts.ask.topic == "stops"
        return [story.add(held[-1])]
    fitting = [one for one in fitting if one not in story.held and not (one.outcome == "hit" and clause.has("exert"))]
    if move.additional and mention.definite and len(fitting) > 1:
        return fitting[-1:]
    if mention.fresh or move.additional or clause.has("in-a-row", "next-turn"):
        return []
    if move.action == "defend" and mention.place is not None and clause.asked and len(fitting) > 1:
        raise unclear("whether that block is played again, or is to carry on")
    if "next" in mention.tags:
        return [] if story.asks_if_legal(clause) and "defend" not in clause.actions else fitting[1:2]
    if story.asks_if_legal(clause) and _is_a_further_move(clause, mention, fitting):
        return []
    if move.action == "defend" and not mention.definite:
        # A search that found nothing, or a wrong guess, is not the defense that is played after it.
        numbered = any(one.action == "attack" and one.place is not None for one in clause.mentions)
        fitting = [one for one in fitting if one.outcome != "missed" and not numbered]
    if not move.identified and "a" in mention.tags and move.action == "defend" and clause.joins == {"and"}:
        return []
    if not move.identified:
        blows = [one for one in fitting if one.boosted and move.power and mention.definite]
        follows = "then" in clause.joins and not (mention.definite or clause.asked or move.boosted)
        return [] if follows else (blows or fitting)[-1:]
    if blank := [one for one in fitting if not one.identified]:
        return blank[:1]
    return fitting[-1:] if mention.definite or clause.asked or move.action == "defend" else []


def _is_a_further_move(clause: Clause, mention: Mention, fitting: list[Move]) -> bool:
    """Whether the move that is asked about comes on top of those told, or is one of them made in a certain way."""
    if not fitting:
        return True
    told, move = fitting[-1], mention.move
    defended = "defend" in clause.actions or (clause.defender == OTHER[told.who] and clause.subject != told.who)
    if (move.kind == "guard" and mention.definite) or (move.action == "attack" and defended and clause.subject):
        return False
    if move.action == "attack" and "defend" in clause.actions:
        return False
    if told.outcome == "missed" or told.last_turn:
        return True
    if told.search and not told.identified and not clause.has("hand") and (mention.definite or move.identified):
        return False
    adds = (move.boosted and not told.boosted) or (move.hidden and not told.hidden) or move.martial or move.primal
    adds = adds or bool(set(move.partners) - set(told.partners))
    return not (adds and (not move.identified or mention.definite or told.identified))
