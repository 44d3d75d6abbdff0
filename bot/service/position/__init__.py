"""Questions about the asker's own position in a match, answered by the engine from what they may know."""
