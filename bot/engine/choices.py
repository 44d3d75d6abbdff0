"""Answering the open choice, whatever its kind."""

from bot.engine import claims
from bot.engine.actions import Action, Choose, Decline, GoOn, Refusal, Use
from bot.engine.combat import exertion_search
from bot.engine.combat.attack_checks import attack_options
from bot.engine.combat.defense_checks import defend_options
from bot.engine.effects import by_hand, exchange, modes, offers
from bot.engine.effects.deciding import AGREE, Deciding
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import VERBS, instant
from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics import attribute_test, gem_checks
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.guards import drop_options
from bot.engine.mechanics.hand import distinct_cards
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.state import Choice, ChoiceKind, State
from bot.engine.model.wording import NAME, because
from bot.engine.phases import must_do, opening
from bot.engine.phases.may_do import recover_options, shed_options
from bot.engine.phases.powers import use_options
from bot.engine.phases.specials import edge_options

_RULES: dict[ChoiceKind, str] = {
    "attack": "hard-exertions", "defense": "hard-exertions", "test": "master-tests", "cards": "may-do-must-do",
    "piece": "special-cards", "exchange": "capture-exchange", "counter": "countering", "consent": "golden-rules",
    "gem": "who-goes-first", "must-do": "may-do-must-do", "exertion": "hard-exertions", "result": "winning",
    "option": "special-cards", "mode": "special-cards", "gems": "soft-exertions",
}  # fmt: skip


def rule_of(state: State, choice: Choice) -> str:
    return "draw-discard-phase" if choice.kind == "cards" and state.turn.phase == "draw" else _RULES[choice.kind]


def _discards(choice: Choice) -> bool:
    return choice.kind == "cards" and _picking(choice).discards


def _picking(choice: Choice) -> Picking:
    if choice.cause.effect.verb not in VERBS:
        return offers.ILLUSIONS
    verb = instant(choice.cause.effect)
    assert verb and isinstance(verb.does, Picking)
    return verb.does


def _targeting(choice: Choice) -> Targeting:
    verb = instant(choice.cause.effect)
    how = verb and (verb.does.from_play if isinstance(verb.does, Picking) else verb.does)
    assert isinstance(how, Targeting)
    return how


def _deciding(choice: Choice) -> Deciding:
    verb = instant(choice.cause.effect)
    assert verb and isinstance(verb.does, Deciding)
    return verb.does


def is_offer(choice: Choice) -> bool:
    """Whether it is an effect that its player may simply turn down."""
    if choice.kind in ("cards", "piece"):
        return choice.cause.effect.optional
    if choice.kind == "gems":
        return not gem_checks.is_count(choice)
    return choice.kind == "option" and _deciding(choice).optional


def uses_first(player: PlayerContext, choice: Choice) -> list[Use]:
    """A player who is offered an effect in their own turn may first use a card, as for more gems in a Check."""
    offered = choice.kind == "option" and is_offer(choice) and player.turn.seat == player.seat
    return use_options(player) if offered else []


def prompt(choice: Choice) -> str:
    match choice.kind:
        case "attack" | "defense":
            return (
                f"Pick {'an attack' if choice.kind == 'attack' else 'a defense'} from the cards turned over, or none."
            )
        case "test":
            return f"{choice.attribute.title()} Test: {choice.successes} so far, {choice.left} left. Go on or stop."
        case "cards":
            return _picking(choice).prompt(choice)
        case "piece":
            return _targeting(choice).prompt(choice)
        case "exchange":
            return "Choose the card in your hand to give." if choice.picked else "Choose a Captured card to take."
        case "counter":
            return f"You may counter {choice.cause.name}."
        case "consent":
            return f"Do you agree? {by_hand.request(choice)}"
        case "gem":
            return "Name a gem, to see who goes first."
        case "must-do":
            return "You have a Must Do. Choose what to do first."
        case "exertion":
            return (
                f"For {choice.cause.name or 'the effect'}, you may Exert for attacks, or attack from your hand alone."
            )
        case "result":
            return "You lose by a card or an effect that rests on your opponent's word. Do you agree?"
        case "option":
            word = VERBS[choice.cause.effect.verb].words.get(choice.cause.effect.what)
            return f"{_deciding(choice).question.format(word=word)}{because(choice.cause)}."
        case "mode":
            return f"Choose one, for {choice.cause.name}."
        case "gems":
            return gem_checks.prompt(choice)


def gives_up(choice: Choice) -> bool:
    """Whether it asks for a card of the hand, to discard or to give away."""
    return _discards(choice) or (choice.kind == "exchange" and bool(choice.picked))


def options(state: State, choice: Choice) -> list[str]:
    match choice.kind:
        case "cards":
            return list(_picking(choice).candidates(state, choice))
        case "piece":
            return list(_targeting(choice).candidates(state, choice))
        case "exchange":
            return list(exchange.candidates(state, choice))
        case "counter":
            return list(offers.counters(state, choice.cause))
        case "gem":
            return opening.gems_to_name(state, choice.seat)
        case "option":
            return list(_deciding(choice).options(state, choice.cause))
        case "mode":
            return list(modes.options(state, choice))
        case "gems":
            return gem_checks.options(state, choice)
    return [AGREE] if choice.kind in ("consent", "result") else []


def answers(player: PlayerContext, choice: Choice) -> list[Action]:
    seat = player.seat
    found: list[Action] = []
    if choice.kind == "attack":
        found += attack_options(player, distinct_cards(player), distinct_cards(player, exerted=True))
    elif choice.kind == "defense":
        found += [
            *defend_options(player, distinct_cards(player), distinct_cards(player, exerted=True)),
            *drop_options(player),
        ]
    ways = (False, True) if _may_put_on_top(player, choice) else (False,)
    found += [Choose(seat, option, to_top) for option in options(player.state, choice) for to_top in ways]
    if choice.kind == "must-do" or must_do.is_forced_discard(player.state, choice):
        found += shed_options(player, distinct_cards(player))
    if must_do.may_wait(player.state, choice):
        found += [*must_do.first_options(player), *use_options(player), *recover_options(player)]
        found += edge_options(player)
    if choice.kind == "exertion":
        found += use_options(player)
    found += uses_first(player, choice)
    counts = range(attribute_test.MOST_ICONS + 1)
    found += [GoOn(seat, icons) for icons in counts if _may_go_on(player.state, choice, icons)]
    return [*found, Decline(seat)] if _may_decline(player.state, choice) else found


def answer_refusal(player: PlayerContext, action: Choose | GoOn | Decline) -> Refusal | None:
    state, choice = player.state, player.state.choice
    if choice is None:
        return Refusal("hard-exertions", "There is no Exertion to pick from, no choice to make and nothing to refuse.")
    rule = rule_of(state, choice)
    if isinstance(action, Choose):
        if action.option not in options(state, choice):
            signature = choice.kind == "exchange" and exchange.signature_refusal(state, choice, action.option)
            return signature or Refusal(rule, f"{action.option} is not among your choices. {prompt(choice)}")
        if action.to_top and not _may_put_on_top(player, choice):
            return Refusal("discard-pile", "No effect lets you put that card on top of your Endurance.")
        return None
    allowed = _may_go_on(state, choice, action.icons) if isinstance(action, GoOn) else _may_decline(state, choice)
    if allowed:
        return None
    return Refusal(
        rule,
        "A Test may stop only once it has succeeded."
        if choice.kind == "test" and isinstance(action, Decline)
        else prompt(choice),
    )


def answer(events: EventBuilder, player: PlayerContext, action: Choose | GoOn | Decline) -> None:
    choice = player.state.choice
    assert choice
    if isinstance(action, Choose):
        _choose(events, choice, action)
    elif isinstance(action, Decline):
        _decline(events, choice)
    elif choice.kind == "test":
        attribute_test.go_on(events, choice, action.icons)
    elif choice.kind == "exertion":
        exertion_search.open_search(events, choice.seat, "attack", choice.cause.effect.amount, many=True)
    elif choice.kind == "cards" and (turn_next := _picking(choice).turn_next):
        turn_next(events, choice.cause)
    else:
        exertion_search.turn_more(events, choice)


def _choose(events: EventBuilder, choice: Choice, action: Choose) -> None:
    state, option = events.state, action.option
    match choice.kind:
        case "cards":
            _picking(choice).pick(events, choice, _picking(choice).candidates(state, choice)[option], action.to_top)
        case "piece":
            _targeting(choice).pick(events, choice, _targeting(choice).candidates(state, choice)[option])
        case "exchange":
            exchange.pick(events, choice, exchange.candidates(state, choice)[option])
        case "counter":
            offers.spend_counter(events, choice.cause, option)
        case "consent":
            by_hand.consent(events, choice, agreed=True)
        case "result":
            claims.accept_result(events, choice)
        case "gem":
            opening.name_gem(events, choice, option)
        case "option":
            _deciding(choice).pick(events, choice, option)
        case "mode":
            modes.pick(events, choice, option)
        case "gems":
            gem_checks.answer(events, choice, option)


def _decline(events: EventBuilder, choice: Choice) -> None:
    match choice.kind:
        case "attack" | "defense":
            exertion_search.give_up(events, choice)
        case "test":
            attribute_test.finish_test(events, choice)
        case "cards":
            _picking(choice).finish(events, choice)
        case "consent":
            by_hand.consent(events, choice, agreed=False)
        case "exertion":
            events.ask(None)
            events.say(f"{NAME[choice.seat]} does not Exert.", "hard-exertions")
        case "gems":
            gem_checks.answer(events, choice, None)
        case "mode":
            modes.pick(events, choice, None)
        case "option":
            events.ask(None)
            events.say(f"{NAME[choice.seat]} declines{because(choice.cause)}.")
        case _:
            events.ask(None)


def _may_decline(state: State, choice: Choice) -> bool:
    match choice.kind:
        case "test":
            return choice.successes > 0
        case "cards":
            return _picking(choice).is_optional(state, choice)
        case "piece" | "option" | "mode" | "gems":
            return is_offer(choice) or not options(state, choice)
    return choice.kind not in ("gem", "must-do")


def _may_go_on(state: State, choice: Choice, icons: int) -> bool:
    if choice.kind == "test" and state.rules.table:
        return 0 <= icons <= attribute_test.MOST_ICONS
    if choice.kind == "cards":
        return not icons and _picking(choice).turn_next is not None
    return not icons and (
        choice.kind == "exertion" or (choice.kind in ("attack", "defense", "test") and choice.left > 0)
    )


def _may_put_on_top(player: PlayerContext, choice: Choice) -> bool:
    return _discards(choice) and player.may("discard-to-top")
