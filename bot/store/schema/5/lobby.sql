-- What a server's lobby lists. Neither index holds a column that a move changes.
CREATE INDEX matches_live ON matches (server_id, id, channel_id) WHERE status = 'playing' AND NOT private;
-- A player who waits for a game has an open challenge whose `channel_id` and `offered_in` are 0.
CREATE INDEX matches_server_offers ON matches (server_id, channel_id) WHERE status = 'offered';
