"""Use cases, which take and return plain data. `app.py` connects them."""
