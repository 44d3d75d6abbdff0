"""The verbs that happen at once, a family to a file. The verbs that last are in `model/lasting.py`."""
