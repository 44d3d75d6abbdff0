"""The cards of one match and the library: reading them, teaching the unknown ones, and saving effects to them."""
