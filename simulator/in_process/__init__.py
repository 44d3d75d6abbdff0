"""A Discord in the bot's own process, built on simcord."""
