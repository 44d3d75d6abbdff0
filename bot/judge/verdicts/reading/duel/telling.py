"""Adding one clause to the story. A word that has no place in it stops the verdict."""

from bot.judge.verdicts.facts import Move, NoVerdict
from bot.judge.verdicts.reading.duel import circumstances, defenses, references, specials
from bot.judge.verdicts.reading.duel.clause import Clause
from bot.judge.verdicts.reading.duel.exertions import read_exertion
from bot.judge.verdicts.reading.duel.mentions import Mention
from bot.judge.verdicts.reading.duel.story import MOST_MOVES, Story
from bot.judge.verdicts.reading.patterns import has, tagged

_HARMLESS = ("let", "who", "whose", "vs", "incoming", "card", "want", "revealed", "weapon")
_BESIDE_A_MOVE = ("play", "hold", "can", "draw", "min")
_ALONE = ("start", "hand", "work", "max", "in-play", "say")


def tell(story: Story, clause: Clause) -> None:
    if clause.subject or "." in clause.joins:
        story.subject = None if clause.names_an_agent else clause.subject
    story.known = list(story.moves)
    circumstances.read_skip(story, clause)
    specials.read_powers(story, clause)
    references.name_blocks(story, clause)
    mentions = [one for one in clause.mentions if not (one.repeats and clause.has("exert", "exhaust"))]
    spoken = [move for mention in mentions for move in _moves_for(story, clause, mention)]
    read_exertion(story, clause, spoken)
    defenses.read_meetings(story, clause, spoken)
    defenses.read_guard(story, clause, spoken)
    defenses.read_outcomes(story, clause, spoken)
    circumstances.read_cardless_moves(story, clause, spoken)
    spoken += [move for move in story.moves if move not in (*story.known, *spoken, *story.granted)]
    circumstances.read_times(story, clause, spoken)
    circumstances.read_stated_figures(story, clause)
    _note_what_is_only_held(story, clause, spoken)
    _require_every_word(story, clause, spoken)
    if len(story.moves) > MOST_MOVES:
        raise NoVerdict(f"That is more than {MOST_MOVES} moves. Step through them with /whatif.")


def _moves_for(story: Story, clause: Clause, mention: Mention) -> list[Move]:
    if mention.repeats:
        references.repeat(story, clause, mention)
    moves = (specials.special_moves if mention.action == "play" else references.moves_for)(story, clause, mention)
    counted = mention.fresh or mention.both or mention.count > 1 or bool(mention.place) or "next" in mention.tags
    for move in moves:
        move.further = (
            move.further
            or counted
            or move.additional
            or clause.has("too", "go-back", "again")
            or bool(story.facts.sides[move.who].attacks)
        )
    return moves


def _note_what_is_only_held(story: Story, clause: Clause, spoken: list[Move]) -> None:
    if clause.asked:
        story.in_question += spoken
    elif _only_holds(clause):
        held = [move for move in spoken if move not in story.known and not move.search and not move.carried]
        story.held += held
        for move in held:
            if move.hidden and clause.has("have", "get", "can"):
                story.facts.sides[move.who].granted += ("hidden",)
    for move in spoken:
        move.particular = move.particular or not (clause.asked or move in story.held or move.search)


def _only_holds(clause: Clause) -> bool:
    if clause.has("in-play"):
        return False
    if clause.has("want", "hold", "draw") or (clause.has("hand") and not clause.has("play", "from")):
        return True
    owns = has(clause.words, "have|get a|num|extra|the|plain|hidden|named|square|attack|block|dodge")
    done = any(one.verbal and clause.words[one.at].text.lower().endswith("ed") for one in clause.mentions)
    return owns and not (done or clause.has("incoming", "play", "hit", "on", "exert", "vs"))


def _require_every_word(story: Story, clause: Clause, spoken: list[Move]) -> None:
    if story.asks_if_legal(clause) and has(clause.words, "a|num|again card"):
        raise NoVerdict("That depends on the card. Name it, or say what kind it is.")
    own = {move.action for move in spoken if move.who == story.actor(clause) and not move.carried}
    if story.asks_if_legal(clause) and own == {"play", "attack"} and not clause.has("with", "turn", "too"):
        raise NoVerdict("I cannot tell how those two cards go together.")
    if clause.asked and spoken and tagged(clause.unread, "draw"):
        raise NoVerdict("That depends on the card that was drawn. Name it.")
    clause.use(*_HARMLESS)
    if spoken:
        clause.use(*_BESIDE_A_MOVE, *(() if clause.asked or clause.has("stop") else ("legal",)))
    if clause.asked or clause.has("phase", "ability-figure", "hand-count", "modifier", "drop", "unexerted", "hand"):
        clause.use("play")
    if story.facts.ask.topic != "legal":
        clause.use("max")
    if story.last("skip"):
        clause.use("go-back")
    if story.moves and not clause.has("discard", "keep"):
        clause.use("hand")
    if not (clause.asked or spoken) and len(clause.unread) == 1:
        clause.use(*_ALONE)
    if clause.unread:
        raise NoVerdict(f"I cannot tell what “{clause.unread[0].text or clause.unread[0].tag}” means here.")
