-- The seats whose decks hold cards that no judge has approved. Both players are told, and nobody which cards.
ALTER TABLE matches ADD unapproved TEXT NOT NULL DEFAULT '';

-- Every saved version of a server's library cards.
CREATE TABLE library_versions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as old buttons carry it
    server_id INTEGER NOT NULL,
    card_id TEXT NOT NULL,
    author_id INTEGER,  -- NULL once they have deleted their data
    author TEXT NOT NULL,
    saved_at REAL NOT NULL,
    approved_at REAL,  -- NULL for a version that no judge has approved
    judge_id INTEGER,
    judge TEXT NOT NULL DEFAULT '',
    format INTEGER NOT NULL,  -- of the JSON in `record`
    record TEXT NOT NULL
) STRICT;

CREATE INDEX library_versions_card ON library_versions (server_id, card_id);
CREATE INDEX library_versions_author ON library_versions (author_id);
CREATE INDEX library_versions_judge ON library_versions (judge_id) WHERE judge_id IS NOT NULL;

-- The versions in use: a card's approved one, and each author's latest draft of it. A server's rows lie together.
CREATE TABLE library_cards (
    server_id INTEGER NOT NULL,
    author_id INTEGER NOT NULL,  -- of a draft; 0 for the approved version
    card_id TEXT NOT NULL,
    number INTEGER NOT NULL UNIQUE REFERENCES library_versions,
    status TEXT NOT NULL CHECK (status IN ('draft', 'submitted', 'sent back', 'approved')),
    note TEXT NOT NULL,  -- why a judge sent it back
    -- The rest is folded text from the record, to find it by.
    title TEXT NOT NULL,
    name TEXT NOT NULL,
    printed_number TEXT NOT NULL,
    terms TEXT NOT NULL,
    PRIMARY KEY (server_id, author_id, card_id),
    CHECK ((author_id = 0) = (status = 'approved'))
) STRICT, WITHOUT ROWID;

CREATE INDEX library_cards_name ON library_cards (server_id, author_id, name, number);
CREATE INDEX library_cards_title ON library_cards (server_id, title);
CREATE INDEX library_cards_printed ON library_cards (server_id, printed_number) WHERE printed_number != '';
CREATE INDEX library_cards_submitted ON library_cards (server_id, number) WHERE status = 'submitted';
CREATE INDEX library_cards_personas ON library_cards (server_id, author_id, name, number)
    WHERE terms GLOB ' kind:persona *';
