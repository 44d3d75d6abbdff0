"""The moves of a duel, from the clauses that tell them. A word that has no place in them stops the verdict."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Facts, Move, NoVerdict, Phase, Seat, Verb, stays_in_play
from bot.judge.verdicts.gridded import basic
from bot.judge.verdicts.reading.clause import STANDING, Clause
from bot.judge.verdicts.reading.mentions import Mention, fits, merge, unclear
from bot.judge.verdicts.reading.patterns import has, tagged

MOST_MOVES = 12
_ATTACKER_ASKS = ("legal", "attacks", "needs exertion", "exertion size", "must", "drawn", "needs discard")
_PHASES: dict[str, Phase] = {"defense": "defense", "attack": "attack"}
_HARMLESS = (
    "let",
    "who",
    "whose",
    "play",
    "vs",
    "incoming",
    "use",
    "card",
    "want",
    "find",
    "flip",
    "revealed",
    "weapon",
)


class Story:
    def __init__(self, facts: Facts, clauses: list[Clause], who: Seat | None) -> None:
        self.facts, self.moves = facts, facts.moves
        self.held: list[Move] = []  # Cards in a hand, and moves that a player only wants to make.
        self.in_question: list[Move] = []  # What the asking clause speaks of.
        self.granted: list[Move] = []  # Earlier attacks, which "the second" takes for granted.
        self.blocked: list[Move] = []  # Defenses that are said to have met an attack.
        self._known: list[Move] = []  # The moves before this clause.
        self.modifiers: list[str] = []
        self.first_named = next((one.move.cards for clause in clauses if clause.asked for one in clause.mentions), ())
        self.later = False  # What is asked about is in a later turn.
        self._attacker = _likely_attacker(facts, clauses, who)
        asked = [one.verb for clause in clauses if clause.asked for one in clause.mentions]
        told = [one.verb for clause in clauses for one in clause.mentions]
        self._asks_about_an_attack = facts.ask.topic == "legal" and (asked or told[::-1])[:1] == ["attack"]
        self._subject: Seat | None = None
        self._phase: Phase = ""

    def read(self, clause: Clause) -> None:
        if clause.subject or "." in clause.joins:
            self._subject = clause.subject
        known = self._known = list(self.moves)
        self._before_cards(clause)
        self._place_bare_squares(clause)
        if clause.has("exert", "exhaust"):
            clause.mentions = [one for one in clause.mentions if not one.repeats]
        spoken = [move for mention in clause.mentions for move in self._moves_for(mention, clause)]
        if not clause.asked and (
            clause.has("block", "defense", "stop", "vs") or (clause.has("play") and not clause.has("put-up"))
        ):
            self.blocked += [move for move in spoken if move.verb == "defend"]
        self._exertion(clause, spoken)
        self._meetings(clause, spoken)
        self._standing(clause, spoken)
        self._outcomes(clause, spoken)
        self._after_cards(clause)
        spoken += [move for move in self.moves if move not in (*known, *spoken, *self.granted)]
        self._times(clause, spoken)
        self._figures(clause)
        if clause.asked:
            self.in_question += spoken
        elif self._is_only_held(clause):
            self.held += [move for move in spoken if move not in known and not move.search and not move.carried]
        if any(move.hidden and move in spoken for move in self.held) and clause.has("have", "get", "can"):
            self.facts.sides[self.held[-1].who].granted += ("hidden",)
        for move in spoken:
            move.particular = move.particular or not (clause.asked or move in self.held or move.search)
        if clause.asked and self.facts.ask.topic == "legal" and has(clause.words, "a|num|again card"):
            raise NoVerdict("That depends on the card. Name it, or say what kind it is.")
        clause.use(*_HARMLESS, *(("hold", "can", "draw", "min", "max") if spoken else ()))
        if self.moves and not clause.has("discard", "keep"):
            clause.use("hand")
        if not clause.asked and not spoken:
            clause.use("start", "hand", "work", "max", "in-play", "say") if len(clause.unread) == 1 else None
        if not clause.asked and spoken and not clause.has("stop"):
            clause.use("legal")
        if clause.unread:
            raise NoVerdict(f"I cannot tell what “{clause.unread[0].text or clause.unread[0].tag}” means here.")
        if len(self.moves) > MOST_MOVES:
            raise NoVerdict(f"That is more than {MOST_MOVES} moves. Step through them with /whatif.")

    def actor(self, clause: Clause) -> Seat:
        return clause.subject or self._subject or ("A" if not clause.asked else self.facts.ask.who)

    def last(self, verb: Verb, seat: Seat | None = None) -> Move | None:
        return next((move for move in reversed(self.moves) if move.verb == verb and seat in (None, move.who)), None)

    def _is_only_held(self, clause: Clause) -> bool:
        if clause.has("want", "hold", "draw") or (clause.has("hand") and not clause.has("play", "from")):
            return True
        owns = has(clause.words, "have|get a|num|extra|the|plain|hidden|named|square|attack|block|dodge")
        in_progress = clause.has("incoming", "play", "hit", "on", "exert", "vs") or any(
            one.verbal and clause.words[one.at].text.lower().endswith("ed") for one in clause.mentions
        )
        return owns and not in_progress

    def _moves_for(self, mention: Mention, clause: Clause) -> list[Move]:
        """The moves that a mention means: ones that were told before, or else new ones."""
        if mention.repeats:
            self._repeat(mention, clause)
        move, owner = mention.move, clause.owner(mention)
        if clause.asked and self.facts.ask.topic == "legal" and mention.both and move.verb == "attack":
            if not any(one.verb == "defend" for one in clause.mentions):
                owner = owner or self.facts.ask.who
                self.moves += [Move(owner, "attack") for _ in range(2 - len(self.facts.attacks(owner)))]
        if move.verb == "play":
            return self._special(mention, clause, owner or self.actor(clause))
        told = [one for one in self.moves if one.verb == move.verb and owner in (None, one.who)]
        if mention.both and len(told) > 1 and not move.identified:
            meant = told
        elif mention.place is not None and move.verb == "attack":
            meant = self._numbered(mention, clause, owner)
        elif mention.count > 1 and len(told) == mention.count and mention.definite:
            meant = told
        else:
            meant = [] if mention.count > 1 else self._told_before(mention, clause, told)
        for one in meant:
            merge(one, replace(move, particular=one.particular, additional=one.additional))
        if meant:
            return meant
        move.who = owner or self._default_owner(mention, clause)
        new = [replace(move) for _ in range(min(mention.count, MOST_MOVES + 1))]
        self.moves += new
        return new

    def _repeat(self, mention: Mention, clause: Clause) -> None:
        seat = self.actor(clause)
        told = [move for move in self.moves if move.who == seat and move.verb in ("attack", "defend", "play")]
        in_play = [Move(seat, "play", cards) for cards in self.facts.sides[seat].in_play]
        if not (told or in_play):
            raise unclear("what is done again")
        like = [*in_play, *told][-1]
        mention.move, mention.owner = Move(seat, like.verb, like.cards, like.kind, power=like.power), seat

    def _default_owner(self, mention: Mention, clause: Clause) -> Seat:
        last = self.last("attack")
        if clause.asked and self.facts.ask.topic == "legal" and mention is clause.mentions[0]:
            passive = mention.verb == "attack" and any(one.verb == "defend" for one in clause.mentions)
            if not passive:
                return self.facts.ask.who if mention.verb == "attack" or not last else OTHER[last.who]
        if mention.verb == "attack" and (clause.has("want") or "primary" in mention.tags) and not clause.has("vs"):
            return self.actor(clause)
        if mention.verb == "defend":
            if last and not (clause.has("up", "drop", "put-up", "in-play") and self._subject):
                return OTHER[last.who]
            return self._subject or (self.facts.ask.who if self.facts.ask.topic == "legal" else OTHER[self._attacker])
        defense = self.last("defend")
        opposed = clause.has("vs", "stop", "incoming", "take", "carry") or any(
            one.verb == "defend" for one in clause.mentions
        )
        if opposed:
            return OTHER[defense.who] if defense else self._attacker
        if defense and self._asks_about_an_attack and not clause.has("hit", "undefended"):
            return defense.who
        if self._subject and (mention.verbal or clause.has("play", "exert")) and clause.joins & {"and", "then", "but"}:
            return self._subject
        return last.who if last else self._attacker

    def _numbered(self, mention: Mention, clause: Clause, owner: Seat | None) -> list[Move]:
        """The attack at that place in its chain. Earlier ones that nobody has spoken of are taken for granted."""
        assert mention.place is not None
        seat = owner or self._default_owner(mention, clause)
        if not owner and (last := self.last("attack")) and "primary" not in mention.tags:
            seat = last.who
        chain = [one for one in self.moves if one.who == seat and one.verb in ("attack", "skip") and not one.last_turn]
        if clause.has("skip"):
            return chain[-1:]
        missing = [Move(seat, "attack") for _ in range(mention.place + 1 - len(chain))]
        self.moves += missing
        self.granted += missing[:-1]
        meant = [*chain, *missing][mention.place]
        if not fits(meant, mention.move):
            raise unclear("which attack is which")
        return [meant]

    def _told_before(self, mention: Mention, clause: Clause, told: list[Move]) -> list[Move]:
        move = mention.move
        fitting = [one for one in told if fits(one, move) and not (one.last_turn and clause.has("turn"))]
        if held := [one for one in fitting if one in self.held and not mention.fresh]:
            self.held.remove(held[-1])
            self.moves.remove(held[-1])
            self.moves.append(held[-1])
            return held[-1:]
        fitting = [one for one in fitting if one not in self.held]
        if move.additional and mention.definite and len(fitting) > 1:
            return fitting[-1:]
        if mention.fresh or move.additional or clause.has("in-a-row", "next-turn"):
            return []
        if "next" in mention.tags:
            return fitting[1:2] if not clause.asked or self.facts.ask.topic != "legal" else []
        if clause.asked and self.facts.ask.topic == "legal" and self._is_a_further_move(mention, clause, fitting):
            return []
        if move.verb == "defend":
            # A search that found nothing, or a wrong guess, is not the defense that is played after it.
            fitting = [one for one in fitting if one.outcome != "missed" or mention.definite]
            if not mention.definite and any(one.verb == "attack" and one.place is not None for one in clause.mentions):
                return []
        if (
            move.power
            and not move.identified
            and mention.definite
            and (blows := [one for one in fitting if one.boosted])
        ):
            return blows[-1:]
        if move.identified and (blank := [one for one in fitting if not one.identified]):
            return blank[:1]
        if move.identified and not (mention.definite or clause.asked) and move.verb == "attack":
            return []
        if not (mention.definite or move.identified or clause.asked) and "then" in clause.joins and not move.boosted:
            return []
        return fitting[-1:]

    def _is_a_further_move(self, mention: Mention, clause: Clause, fitting: list[Move]) -> bool:
        """Whether the move that is asked about comes on top of those told, or is one of them made in a certain way."""
        if not fitting:
            return True
        if mention.move.kind == "guard" and mention.definite:
            return False
        if mention.verb == "attack" and clause.defender == OTHER[fitting[-1].who] and clause.subject != fitting[-1].who:
            return False
        if mention.verb == "attack" and any(one.verb == "defend" for one in clause.mentions):
            return False
        told, move = fitting[-1], mention.move
        if told.outcome == "missed" or told.last_turn:
            return True
        if told.search and not told.identified and not clause.has("hand") and (mention.definite or move.identified):
            return False
        adds = (move.boosted and not told.boosted) or (move.hidden and not told.hidden) or move.martial or move.primal
        adds = adds or bool(set(move.partners) - set(told.partners))
        return not (adds and (not move.identified or mention.definite or told.identified))

    def _special(self, mention: Mention, clause: Clause, seat: Seat) -> list[Move]:
        move = mention.move
        move.who = seat
        same = [one for one in self.moves if one.verb == "play" and one.cards == move.cards and one.kind == move.kind]
        asks_anew = clause.asked and self.facts.ask.topic == "legal" and not mention.definite
        if not move.cards and mention.definite and not same:
            told = [one for one in self.moves if one.verb == "play" and one.cards and one.cards[0].kind == move.kind]
            if told:
                return told[-1:]
        if same and (same[-1] in self.held or not (mention.fresh or asks_anew or mention.count > 1)):
            if (move.cards or mention.definite or same[-1] in self.held) and clause.owner(mention) in (
                None,
                same[-1].who,
            ):
                self.held = [one for one in self.held if one is not same[-1]]
                return same[-1:]
        stays = bool(move.cards) and all(map(stays_in_play, move.cards))
        played = clause.has("play", "drop", "hand", "hold", "draw") and not clause.has("in-play")
        side = self.facts.sides[seat]
        if stays and move.cards in side.in_play and not (played and clause.asked) and not mention.fresh:
            return self._use(move, clause)
        asked = clause.asked and self.facts.ask.topic in ("legal", "answers") and len(clause.mentions) == 1
        if stays and asked and (mention.count > 1 or mention.both) and self.facts.ask.topic == "legal":
            side.in_play += (move.cards,) * (max(mention.count, 2) - 1 - side.in_play.count(move.cards))
            mention.count, played = 1, True
        if (
            mention.verbal
            and move.cards
            and not clause.subject
            and clause.words[0].tag in ("have", "get")
            and clause.words[mention.at].text.endswith("ed")
        ):
            move.who = OTHER[seat]  # "Got intimidated."
        if stays and not played:
            side.in_play += (move.cards,) * mention.count
            clause.use("in-play", "up", "last-turn")
            return self._use(move, clause)
        if not move.cards and not played and clause.has("in-play", "have") and not clause.asked:
            raise NoVerdict(f"The answer may depend on the text of that {move.kind.title()}. Name the card.")
        clause.use("drop", "in-play", "put-up")
        new = [replace(move) for _ in range(min(mention.count, MOST_MOVES + 1))]
        self.moves += new
        return new

    def _use(self, move: Move, clause: Clause) -> list[Move]:
        usable = any(effect.startswith(("on use", "on spend")) for effect in move.cards[0].effects)
        sized = self.facts.ask.topic == "exertion size" and not self.facts.ask.most
        asked = clause.asked and len(clause.mentions) == 1 and self.facts.ask.topic != "exertion size"
        if not (usable and (clause.use("discard") or sized or asked)):
            return []
        self.moves.append(replace(move, verb="use"))
        return self.moves[-1:]

    def _before_cards(self, clause: Clause) -> None:
        seat = self.actor(clause)
        if not clause.has("hand", "defense", "block", "draw", "phase") and clause.use("skip"):
            self.moves.append(Move(seat, "skip"))
            clause.mentions = [one for one in clause.mentions if one.move.identified or one.move.additional]
        last = self.last("play", seat)
        if last and last.cards and clause.asked and not clause.mentions and has(clause.words, "discard|play it|who"):
            if any(one.startswith(("on use", "on spend")) for one in last.cards[0].effects) and last not in self.held:
                clause.use("discard", "effect")
                self.moves.append(Move(seat, "use", last.cards))
        if clause.use("power") and clause.has("play") and self.facts.sides[seat].persona:
            self.moves.append(Move(seat, "use"))

    def _place_bare_squares(self, clause: Clause) -> None:
        """In "I blocked upper left" the square names the block, and in "can it block upper left" the attack."""
        for square in [one for one in clause.mentions if one.either]:
            defenses = [one for one in clause.mentions if one.verb == "defend"]
            block = [one for one in defenses if one.at < square.at][-1]
            told = any(move.identified for move in self.facts.defenses()) and not self.facts.attacks()
            other = any(one.move.identified for one in defenses) or (clause.asked and told)
            hypothetical = clause.asked and not any(move.identified for move in self.facts.attacks())
            if basic("block", square.move.squares[0]) and not (other or hypothetical):
                block.move.squares = square.move.squares
                clause.mentions.remove(square)
        last = self.moves[-1] if self.moves else None
        bare = [one for one in clause.mentions if one.verb == "attack" and one.tags <= {"square", "place", "last", "a"}]
        ordered = clause.has("place", "last") and clause.words[0].tag == "square"
        if (
            last
            and last.verb == "defend"
            and last.squares
            and ordered
            and len(clause.mentions) == 1 == len(bare)
            and "and" in clause.joins
        ):
            bare[0].move.verb, bare[0].move.kind, bare[0].place, bare[0].fresh = "defend", "block", None, True

    def _exertion(self, clause: Clause, spoken: list[Move]) -> None:
        seat = self.actor(clause)
        gridded = [move for move in spoken if move.verb in ("attack", "defend") and move.who == seat]
        gridded = gridded or [move for move in spoken if move.verb in ("attack", "defend")][:1]
        if gridded and clause.use("as-if"):
            gridded[0].as_if = True
        if clause.use("unexerted"):
            told = [one for one in self.moves if one.who == seat and one.verb in ("attack", "defend")]
            for move in gridded or told[-1:] or self.moves[-1:]:
                move.exerts = False
        if clause.has("flip", "find") and gridded and (bare := self.last("exert", gridded[0].who)):
            self.moves.remove(bare)
            gridded[0].search = True
        if not clause.use("exert"):
            return
        count = max([token.number for token in clause.use("num", "times")], default=1)
        clause.use("again", "place")
        clause.use("nothing")
        if not gridded and self.in_question and clause.has("find"):
            gridded = self.in_question[-1:]
        if boosted := [move for move in gridded if move.boosted or move.primal]:
            boosted[0].exerts = True
            boosted[0].search = boosted[0].search or has(clause.words, "from exert")
        elif gridded and has(clause.words, "block|defense|attack|square with|and exert"):
            gridded[0].power = gridded[0].exerts = True
        elif gridded:
            gridded[0].search = True
            gridded[0].particular = False
        elif (last := next((one for one in reversed(self.moves) if one.who == seat), None)) and self._is_for(
            last, clause, seat
        ):
            last.power = last.exerts = True
        elif not (self.facts.ask.topic in ("exertion size", "needs exertion") and clause.asked):
            self.moves += [Move(seat, "exert") for _ in range(min(count, MOST_MOVES + 1))]

    def _is_for(self, last: Move, clause: Clause, seat: Seat) -> bool:
        """Whether an Exertion of no stated purpose makes the move before it a Power Blow or a Power Block."""
        if last.who != seat or last.search or last.exerts or clause.has("nothing") or last.last_turn:
            return False
        if last.verb == "defend":
            return any(attack.boosted for attack in self.facts.attacks(OTHER[seat])) and not clause.asked
        return last.verb == "attack" and not clause.asked and (last.power or self.facts.ask.topic == "damage")

    def _meetings(self, clause: Clause, spoken: list[Move]) -> None:
        """Sets each defense of the clause against the attack that the clause names."""
        attacks = [move for move in spoken if move.verb == "attack"]
        defenses = [move for move in spoken if move.verb == "defend"]
        stops = clause.use("stop", "carry")
        if stops and not defenses and not [move for move in spoken if move.verb in ("play", "use")]:
            seat = OTHER[attacks[0].who] if attacks else clause.defender or self.actor(clause)
            told = self.last("defend", seat if attacks else None)
            if clause.has("phase", "flip", "draw", "test", "icons", "hand-count", "exert") and not clause.has("with"):
                return
            if told and (clause.asked or clause.has("it")):
                defenses = [told]
            elif not clause.asked:
                defenses = [Move(seat, "defend", kind="defense", particular=True)]
                self.moves += defenses
            spoken += defenses
        for defense in defenses:
            opposed = [attack for attack in attacks if attack.who != defense.who]
            if len(defenses) > 1 and len(opposed) == len(defenses):
                opposed = [opposed[defenses.index(defense)]]
            elif not opposed and clause.has("both") and len(defenses) == 1:
                opposed = self.facts.attacks(OTHER[defense.who])
            if clause.has("carry") and opposed and not defense.against:
                opposed = list(dict.fromkeys([*self.facts.attacks(opposed[0].who)[:1], *opposed]))
            for attack in opposed:
                if defense.against in (None, attack):
                    defense.against = attack
                    continue
                again = Move(defense.who, "defend", defense.cards, defense.kind, against=attack)
                again.again = again.carried = defense.identified or clause.has("same", "the", "it", "whose", "num", "a")
                again.squares = defense.squares if again.again else ()
                self.moves.append(again)
                spoken.append(again)

    def _standing(self, clause: Clause, spoken: list[Move]) -> None:
        """A Guard that is up, goes up or is dropped."""
        guards = [move for move in spoken if is_guard(move)]
        if (
            not guards
            and clause.has("drop", "up", "keep", "discard")
            and not clause.has("hand-count")
            and (told := self.last("defend"))
            and is_guard(told)
        ):
            guards = [told]
        if not guards:
            clause.use("drop") if spoken else None
            return
        if not clause.asked and guards[0] not in self.blocked and not clause.has(*STANDING, "hand", "hold", "discard"):
            guards[0].carried = clause.has("be", "have", "with") and not clause.has("hand")
        guard = guards[0]
        opposed = bool(guard.against) or bool(self.facts.attacks(OTHER[guard.who]))
        if clause.use("drop", "discard"):
            guard.carried = guard.carried or (guard not in self.blocked and not guard.against)
            place = min((self.moves.index(move) for move in spoken if move.verb == "attack"), default=len(self.moves))
            self.moves.insert(place, Move(guard.who, "drop"))
        elif clause.use("put-up") or has(clause.words, "play guard|named up") or clause.has("unprovoked"):
            clause.use("up")
            guard.carried = bool(clause.use("last-turn"))
            guard.verb = "defend" if opposed or guard.carried else "guard"
        elif clause.use("up", "in-play", "keep", "last-turn"):
            guard.carried = guard.carried or guard not in self.blocked or guard not in self._known

    def _outcomes(self, clause: Clause, spoken: list[Move]) -> None:
        attacks = [move for move in spoken if move.verb == "attack"]
        told = [move for move in self.facts.attacks() if move not in self.held]
        if not clause.asked and clause.use("miss"):
            self._miss(clause, spoken)
        for mark in clause.use("unblockable", "undodgeable"):
            attack = (attacks or told or [self._new_attack(clause)])[-1]
            attack.text = "; ".join(filter(None, (attack.text, f"does this {mark.tag}")))
        if attacks and not clause.asked and clause.use("work"):
            attacks[-1].outcome = "hit"
        aimed = clause.asked and self.facts.ask.topic in ("legal", "stops", "attacks")
        if clause.use("undefended") if self._is_idle(clause, spoken) else False:
            self.blocked = [move for move in self.blocked if move not in spoken]
            for move in spoken:
                move.carried = True
        if clause.has("hit") and ((aimed and attacks) or has(clause.words, "hit square|area|grid")):
            clause.use("hit")
        if clause.has("take") and attacks and spoken[0].verb == "defend" and clause.use("take"):
            return  # "My block ate the first."
        if not aimed and clause.use("hit", "undefended", "take"):
            everything = (
                clause.use("both") or clause.has("both") or any(word.text.lower() == "all" for word in clause.words)
            )
            open_attacks = [move for move in told if not self.facts.defenses_against(move)]
            if not (attacks or told or any(move.verb == "play" for move in self.moves)):
                attacks = [self._new_attack(clause)]
            for attack in attacks or (told if everything else open_attacks[-1:]):
                attack.outcome = attack.outcome or ("" if clause.asked else "hit")
        if clause.use("unattacked"):
            self.facts.sides[self.actor(clause)].lacks += ("attack",)
        if clause.has("remove") and attacks and not clause.asked:
            clause.use("remove")
            if attacks[-1].outcome != "hit":
                raise unclear("when the attack left play")
            attacks[-1].outcome = "removed"

    def _miss(self, clause: Clause, spoken: list[Move]) -> None:
        tried = [move for move in spoken if move.verb == "defend"]
        if not tried and (
            attacks := [move for move in spoken if move.verb == "attack" and move.who != self.actor(clause)]
        ):
            attacks[-1].outcome = "hit"  # "I miss the other one."
            return
        tried = tried or [move for move in self.moves if move.search or move.verb == "defend"]
        bare = self.last("exert")
        if bare and self.facts.attacks(OTHER[bare.who]) and not any(move.search for move in tried):
            bare.verb, bare.kind, bare.search, tried = "defend", "defense", True, [bare]
        if not tried:
            raise unclear("what missed")
        tried[-1].outcome = "missed"

    def _is_idle(self, clause: Clause, spoken: list[Move]) -> bool:
        """Whether "did not block" says only that no defense was played, as no attack is spoken of."""
        return self._asks_about_an_attack and not self.facts.attacks() and all(map(is_guard, spoken))

    def _new_attack(self, clause: Clause) -> Move:
        self.moves.append(Move(OTHER[clause.defender] if clause.defender else self._attacker, "attack"))
        return self.moves[-1]

    def _after_cards(self, clause: Clause) -> None:
        seat = self.actor(clause)
        for token in clause.use("suffered"):
            victim = clause.object or seat
            if attack := next(
                (one for one in reversed(self.moves) if one.verb == "attack" and one.who != victim), None
            ):
                if any(one.verb == "attack" for one in clause.mentions) and not attack.identified:
                    self.moves.remove(attack)
            self.moves.append(Move(victim, "effect", text=f"me damage {token.value}", amount=token.number))
        if clause.use("exhaust"):
            times = max([token.number for token in clause.use("times", "num")], default=1)
            told = any(move.text == "exhaust" for move in self.moves) and not clause.use("again")
            self.moves += [Move(seat, "effect", text="exhaust") for _ in range(0 if told and times == 1 else times)]
            clause.use("deck", "draw", "hit", "take", "discard-pile")
        if clause.use("soft-exert"):
            self.moves.append(Move(seat, "effect", text="me soft-exert 3 master"))
        if clause.use("end"):
            self.moves.append(Move(seat, "end"))
        if clause.asked and self.facts.ask.topic == "legal" and clause.use("draw"):
            counts = clause.use("num")
            self.moves.append(Move(seat, "draw", amount=counts[0].number if counts else None))

    def _times(self, clause: Clause, spoken: list[Move]) -> None:
        seat = self.actor(clause)
        own = [move for move in spoken if move.who == seat] or spoken
        if clause.use("last-turn"):
            for move in own:
                move.last_turn = True
        if clause.use("in-a-row"):
            if len(spoken) == 1 and len(self.moves) == 1:
                self.moves.insert(0, replace(spoken[0]))
            self.later = True
        if clause.use("next-turn") and clause.asked:
            self.later = True
        if clause.use("off-turn") or (clause.asked and has(clause.words, "on|in whose:B turn")):
            for move in spoken:
                move.off_turn = move.who == "A"
        named = clause.use("phase")
        if named:
            clause.use("start", "can", "stop", "to")
        late = clause.asked and self.facts.ask.topic == "legal" and not clause.has("draw", "end")
        if late and any(token.value not in _PHASES for token in named):
            raise NoVerdict("")
        phases = [_PHASES[token.value] for token in named if token.value in _PHASES]
        self._phase = phases[0] if phases else self._phase if clause.asked and not self.in_question else ""
        if own or clause.asked:
            for move in own or self.moves[-1:]:
                move.phase = move.phase or self._phase
            self.facts.ask.phase = self._phase
            self._phase = ""
        elif phases:
            self.facts.ask.phase = self._phase

    def _figures(self, clause: Clause) -> None:
        owners = tagged(clause.words, "whose")
        seat: Seat = clause.subject or clause.object or ("B" if owners and owners[0].value == "B" else None) or "A"
        if not (clause.subject or clause.object or owners):
            seat = self._subject or self.facts.ask.who
        side = self.facts.sides[seat]
        for token in clause.use("ability-figure"):
            self._ability(seat, token.number, token.text)
        for token in clause.use("hand-count"):
            if side.hand not in (None, token.number):
                raise unclear("how many cards are in the hand")
            side.hand, side.hand_after = token.number, len(self.moves)
        for token in () if clause.asked else clause.use("cards-played"):
            if side.hand is not None:
                side.hand -= token.number
        for token in clause.use("icons"):
            if has(clause.words, "attribute:toughness") and (block := self.last("defend")):
                block.primal = True
            tests = [move for move in self.moves if move.primal]
            if not tests:
                raise unclear("which Test turned up the icons")
            tests[-1].icons = token.number
            clause.use("test", "attribute", "stop")
        self.modifiers += [token.value for token in clause.use("modifier")]

    def _ability(self, seat: Seat, figure: int, tense: str) -> None:
        side = self.facts.sides[seat]
        hurt = [move for move in self.moves if move.verb == "effect" and move.who == seat]
        hit = [move for move in self.facts.attacks(OTHER[seat]) if move.outcome == "hit"]
        if tense == "now":
            over = [*hurt, *hit, *(self.facts.attacks(seat) if not figure else ())]
            self.moves[:] = [move for move in self.moves if move not in over]
        elif side.ability not in (None, figure):
            raise unclear("which figure is the Ability")
        elif tense != "before" and (hurt or hit) and self.facts.ask.topic not in ("ability", "loses"):
            raise unclear(f"whether the Ability of {figure} is before the damage or after it")
        side.ability = figure


def is_guard(move: Move) -> bool:
    return move.verb in ("defend", "guard") and (move.cards[0].kind if move.cards else move.kind) == "guard"


def _likely_attacker(facts: Facts, clauses: list[Clause], who: Seat | None) -> Seat:
    """Whose an attack is where its clause does not say."""
    first = clauses[0]
    if (
        len(clauses) > 1
        and first.words
        and first.words[0].tag == "play"
        and first.subject is None
        and first.object is None
    ):
        if [one.verb for one in first.mentions] == ["attack"] and first.words[0].text.lower().endswith(("ed", "made")):
            return "A"  # "Tried a Primal Attack" leaves out "I".
    for clause in clauses:
        own_attack = (clause.asked or clause.has("want")) and facts.ask.topic in _ATTACKER_ASKS
        if clause.defender and not (own_attack and not any(one.verb == "defend" for one in clause.mentions)):
            return OTHER[clause.defender]
    defended = any(one.verb == "defend" for clause in clauses for one in clause.mentions)
    incoming = any(clause.has("incoming") for clause in clauses)
    if facts.ask.topic in _ATTACKER_ASKS and not (defended or incoming):
        return who or "A"
    if (
        any(one.verb == "attack" and clause.has("exert") for clause in clauses for one in clause.mentions)
        and not defended
    ):
        return "A"
    return OTHER[who] if who else "B" if defended or incoming or facts.ask.topic != "damage" else "A"
