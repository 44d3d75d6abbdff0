-- The overtime of an event's duel, once time has been called. Times are seconds for which the bot was up.
CREATE TABLE match_overtime (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    called_at REAL NOT NULL,
    share REAL NOT NULL,  -- how much each player may use
    seat TEXT NOT NULL,  -- who must move
    other_used REAL NOT NULL,  -- by the player who waits; all the rest since the call is the mover's
    refused TEXT NOT NULL  -- a player's seat for each time that their word was refused
) STRICT;
