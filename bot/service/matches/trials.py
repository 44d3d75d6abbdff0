"""Trying moves in a position, to tell a player what they would do."""

from bot.engine import Action, Played, State, play


class Trials:
    """A position, and the moves tried in it. A panel lists a move in several places, but plays it only once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._tried: dict[Action, Played | None] = {}

    def tried(self, action: Action) -> Played | None:
        """None if the move is refused."""
        if action not in self._tried:
            played = play(self.state, action)
            self._tried[action] = played if isinstance(played, Played) else None
        return self._tried[action]
