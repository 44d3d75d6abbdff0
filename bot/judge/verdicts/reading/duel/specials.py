"""A Special Card in a clause: one that is played, one that is in play, or one whose power is used."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Move, NoVerdict, stays_in_play
from bot.judge.verdicts.reading.duel.clause import Clause
from bot.judge.verdicts.reading.duel.mentions import Mention
from bot.judge.verdicts.reading.duel.story import MOST_MOVES, Story
from bot.judge.verdicts.reading.patterns import has


def special_moves(story: Story, clause: Clause, mention: Mention) -> list[Move]:
    move, owner = mention.move, clause.owner(mention)
    move.who = owner or (OTHER[story.actor(clause)] if clause.suffers(mention) else story.actor(clause))
    if told := _told_before(story, clause, mention):
        story.held = [one for one in story.held if one is not told]
        return [told]
    side, count = story.facts.sides[move.who], mention.count
    stays = bool(move.cards) and all(map(stays_in_play, move.cards))
    played = clause.has("play", "drop", "hand", "hold", "draw", "put-up") and not clause.has("in-play")
    # A Nemesis is the opponent's of its Persona, however the question puts it.
    played = played and (
        clause.asked or not any(need.startswith("facing ") for card in move.cards for need in card.needs)
    )
    if stays and story.asks_if_legal(clause) and len(clause.mentions) == 1 and (count > 1 or mention.both):
        side.in_play += (move.cards,) * (max(count, 2) - 1 - side.in_play.count(move.cards))
        count, played = 1, True
    elif stays and move.cards in side.in_play and not (played and clause.asked) and not mention.fresh:
        return _use(story, clause, move)
    if stays and not played:
        side.in_play += (move.cards,) * count
        clause.use("in-play", "up", "last-turn", "play")
        return _use(story, clause, move)
    if not (move.cards or played or clause.asked) and clause.has("in-play", "have"):
        raise NoVerdict(f"The answer may depend on the text of that {move.kind.title()}. Name the card.")
    clause.use("drop", "in-play", "put-up")
    new = [story.add(replace(move)) for _ in range(min(count, MOST_MOVES + 1))]
    # In "the attack from Combination" the card is played already.
    beside = (
        clause.asked
        and len(clause.mentions) > 1
        and any(word.tag in ("from", "in", "on") for word in clause.words[max(0, mention.at - 2) : mention.at])
    )
    if beside and move.cards:
        story.moves[:] = [*new, *(one for one in story.moves if one not in new)]
        story.granted += new
        return []
    story.unowned += (
        [] if owner or story.subject or clause.comes_before(mention, "play") or clause.suffers(mention) else new
    )
    return new


def _told_before(story: Story, clause: Clause, mention: Mention) -> Move | None:
    move, played = mention.move, [one for one in story.moves if one.action == "play"]
    same = [one for one in played if (one.cards, one.kind) == (move.cards, move.kind)]
    if not same:
        of_its_kind = (one for one in reversed(played) if one.cards and one.cards[0].kind == move.kind)
        return next(of_its_kind, None) if mention.definite else None
    if clause.owner(mention) not in (None, same[-1].who):
        return None
    further = mention.fresh or mention.count > 1 or (story.asks_if_legal(clause) and not mention.definite)
    return same[-1] if same[-1] in story.held or (not further and (move.cards or mention.definite)) else None


def _use(story: Story, clause: Clause, move: Move) -> list[Move]:
    ask = story.facts.ask
    asked = not ask.most if ask.topic == "exertion size" else clause.asked and len(clause.mentions) == 1
    return [story.add(replace(move, action="use"))] if _has_a_power(move) and (clause.use("discard") or asked) else []


def _has_a_power(move: Move) -> bool:
    return any(effect.startswith(("on use", "on spend")) for card in move.cards for effect in card.effects)


def read_powers(story: Story, clause: Clause) -> None:
    """As in "can I discard it for its effect?" and "I used my Persona's power"."""
    seat = story.actor(clause)
    last = story.last("play", seat)
    of_a_card = clause.asked and not clause.mentions and has(clause.words, "discard|play it|who")
    if last and of_a_card and _has_a_power(last) and last not in story.held:
        clause.use("discard", "effect")
        story.add(Move(seat, "use", last.cards))
    if has(clause.words, "power attack") and clause.use("power"):
        for mention in clause.mentions:
            mention.move.additional = mention.action == "attack"
    elif clause.use("power") and clause.has("play") and story.facts.sides[seat].persona:
        story.add(Move(seat, "use"))
