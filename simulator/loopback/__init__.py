"""A Discord on 127.0.0.1, for a real `highlander serve` process."""
