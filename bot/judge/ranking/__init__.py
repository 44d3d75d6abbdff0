"""Finding the entries and passages that fit a question."""
