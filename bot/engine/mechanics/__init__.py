"""The rules that every phase uses: Ability, the Endurance, Exertions, damage and cards in play."""
