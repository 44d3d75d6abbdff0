"""Teaching the bot a card, trying it, and having a judge review it."""
