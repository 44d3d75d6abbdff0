"""The rest of a duel: its opening, the May Do Phase, Special Cards and the end of a turn."""
