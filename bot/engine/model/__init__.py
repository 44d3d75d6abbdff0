"""The data of a duel: cards, effects, the state and the events that change it."""
