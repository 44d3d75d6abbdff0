-- A league or a tournament, which users call an event. A user's id is -1 once they have deleted their data.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as old buttons carry it
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    organiser_id INTEGER NOT NULL,
    organiser_name TEXT NOT NULL,
    name TEXT NOT NULL,
    packed_settings BLOB NOT NULL,
    made_at REAL NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('signup', 'running', 'over', 'cancelled')),
    starts_at REAL,  -- when it starts by itself, and then when it started
    entries INTEGER NOT NULL,  -- the last number given to an entrant
    round INTEGER NOT NULL,  -- the latest, counted on through the cut; on a ladder each match is a round
    rounds INTEGER,  -- of Swiss, fixed at the start
    cut_after INTEGER,  -- the last round of Swiss, once the cut is made
    deadline REAL,  -- of the round, or of a ladder's season
    revealed INTEGER NOT NULL,  -- the decks are public
    champion INTEGER,  -- an entrant's number
    trouble TEXT NOT NULL,  -- why the next round cannot be paired, if so
    thread_trouble TEXT NOT NULL,  -- why no thread can be opened, if so
    message_id INTEGER,  -- the sign-up, and then the standings
    revision INTEGER NOT NULL,  -- counts its changes
    shown INTEGER NOT NULL,  -- the revision that the message shows
    due_at REAL  -- nothing happens by itself before this
) STRICT;

CREATE INDEX tournaments_server ON tournaments (server_id, status);
CREATE INDEX tournaments_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_stale ON tournaments (id) WHERE shown != revision;

CREATE TABLE tournament_entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- in order of sign-up, which is also the seeding
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('entered', 'waiting', 'dropped', 'disqualified')),
    joined INTEGER NOT NULL,  -- their first round; 0 for one who has never had a place
    dropped INTEGER,  -- out after that round
    cut_seed INTEGER,  -- their place in the cut, from 1
    asked_at REAL,  -- on a ladder: since when they have waited for a match
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX tournament_entrants_user ON tournament_entrants (user_id, tournament_id) WHERE user_id > 0;

-- Secret from everyone else, the organiser too, until the tournament is `revealed`.
CREATE TABLE tournament_decks (
    tournament_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    deck BLOB NOT NULL,  -- frozen
    list TEXT NOT NULL,  -- as JSON
    words TEXT NOT NULL,  -- what the player adds to each duel's seed
    PRIMARY KEY (tournament_id, number),
    FOREIGN KEY (tournament_id, number) REFERENCES tournament_entrants ON DELETE CASCADE
) STRICT;

-- Someone who played or ruled, and then deleted their data. It goes when the tournament ends or is cancelled.
CREATE TABLE tournament_marks (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    key BLOB NOT NULL,  -- random, so that one user's marks do not match each other
    digest BLOB NOT NULL,  -- of their id, with the key
    played INTEGER NOT NULL,  -- or else they ruled
    PRIMARY KEY (tournament_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so a thread opened for a replaced pairing starts nothing
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    a INTEGER NOT NULL,  -- the entrant who goes first
    b INTEGER,  -- NULL for a bye
    result TEXT CHECK (result IN ('win', 'loss', 'draw', 'bye')),  -- for `a`
    decided TEXT NOT NULL,  -- how
    decided_at REAL,
    thread_id INTEGER,  -- NULL until one is opened, and once it is lost
    threads INTEGER NOT NULL,  -- how many it has had
    thread_due_at REAL,  -- set while it needs a thread: until then that is claimed, or waits to be tried again
    deadline REAL,  -- NULL until its first duel starts
    counted_to REAL,  -- time without the bot or a thread, up to here, has been added to the deadline
    called_at REAL,  -- when time was called
    due_at REAL,  -- its duel needs nothing before this
    UNIQUE (tournament_id, round, table_number)
) STRICT;

CREATE INDEX tournament_pairings_open ON tournament_pairings (tournament_id) WHERE result IS NULL;
CREATE INDEX tournament_pairings_thread ON tournament_pairings (thread_id) WHERE thread_id IS NOT NULL;
CREATE INDEX tournament_pairings_thread_due ON tournament_pairings (thread_due_at) WHERE thread_due_at IS NOT NULL;

CREATE TABLE tournament_duels (
    pairing_id INTEGER NOT NULL REFERENCES tournament_pairings ON DELETE CASCADE,
    number INTEGER NOT NULL,
    match_id INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL,
    first INTEGER NOT NULL,  -- the entrant in seat A, who goes first
    over INTEGER NOT NULL,
    winner INTEGER,  -- an entrant's number
    on_time INTEGER NOT NULL,  -- the loser ran out of time
    PRIMARY KEY (pairing_id, number)
) STRICT, WITHOUT ROWID;

-- Here and in the outbox, a text has `{7}` for entrant 7, so that a deleted name goes everywhere.
CREATE TABLE tournament_log (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    made_at REAL NOT NULL,
    text TEXT NOT NULL,
    user_id INTEGER,  -- the organiser who did it; NULL for the bot and for players
    user_name TEXT NOT NULL,
    reason TEXT NOT NULL  -- what they typed; emptied once they, or an entrant in the text, delete their data
) STRICT;

CREATE INDEX tournament_log_tournament ON tournament_log (tournament_id);
CREATE INDEX tournament_log_user ON tournament_log (user_id) WHERE user_id IS NOT NULL;

-- Announcements that are owed. A row goes only once Discord has the message.
CREATE TABLE tournament_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- part of the nonce
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    queued_at REAL NOT NULL,
    due_at REAL NOT NULL,  -- until then it is claimed, or waits to be tried again
    failures INTEGER NOT NULL DEFAULT 0,
    announcement BLOB NOT NULL
) STRICT;

CREATE INDEX tournament_outbox_tournament ON tournament_outbox (tournament_id);
CREATE INDEX tournament_outbox_due ON tournament_outbox (due_at);
