-- The version at which that seat's panel last showed something that their next move would accept.
ALTER TABLE matches ADD a_seen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD b_seen INTEGER NOT NULL DEFAULT 0;

-- The seat that must move has been asked a question that rests on the other's word, and is not using its own time.
ALTER TABLE match_clocks ADD answering INTEGER NOT NULL DEFAULT 0;
-- How long that seat's questions have waited without an answer, since it last earned time.
ALTER TABLE match_clocks ADD a_asked REAL NOT NULL DEFAULT 0;
ALTER TABLE match_clocks ADD b_asked REAL NOT NULL DEFAULT 0;
-- The seats that get no more grace until they next earn time.
ALTER TABLE match_clocks ADD graced TEXT NOT NULL DEFAULT '';
-- What the waiting seat had when its last move came to it, which an agreed undo gives back.
ALTER TABLE match_clocks ADD other_had REAL NOT NULL DEFAULT 0;

-- How long that seat's calls have held the match with no judge acting.
ALTER TABLE judge_calls ADD a_held REAL NOT NULL DEFAULT 0;
ALTER TABLE judge_calls ADD b_held REAL NOT NULL DEFAULT 0;
UPDATE judge_calls SET a_held = iif(instr(lapsed, 'A'), 3 * 86400, 0), b_held = iif(instr(lapsed, 'B'), 3 * 86400, 0);
ALTER TABLE judge_calls DROP lapsed;
