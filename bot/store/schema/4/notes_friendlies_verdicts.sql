-- The match changes no rating. It is set when the challenge is made.
ALTER TABLE matches ADD friendly INTEGER NOT NULL DEFAULT 0;

-- That seat's private note, which nobody else may see or learn of.
ALTER TABLE matches ADD a_note TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD b_note TEXT NOT NULL DEFAULT '';

-- What the caller typed, while the call is open.
ALTER TABLE judge_calls ADD question TEXT NOT NULL DEFAULT '';

-- The entries that are a judge's verdict, each with the house ruling that its judge was offered.
CREATE TABLE match_verdicts (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- the entry, which names the judge
    title TEXT NOT NULL,  -- this and the text are emptied once the judge or a player has deleted their data
    text TEXT NOT NULL,
    ruling_id INTEGER REFERENCES house_rulings ON DELETE SET NULL,  -- what it was saved as
    PRIMARY KEY (match_id, number)
) STRICT;

CREATE INDEX match_verdicts_ruling ON match_verdicts (ruling_id) WHERE ruling_id IS NOT NULL;
