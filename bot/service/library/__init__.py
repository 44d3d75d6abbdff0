"""The cards that players teach the bot, in a library for each server. `library.py` has the use cases."""
