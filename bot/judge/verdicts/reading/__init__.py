"""Reading a question into facts. Nothing here knows a rule."""
