"""An event as a table of entries and results, which `/event export` writes and `highlander event pair` reads."""
