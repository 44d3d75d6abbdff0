"""What an organiser can do to a tournament. `acts.py` is the way in."""
