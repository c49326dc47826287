-- The experts' queue. The questions of one topic make one card, so a card holds no text of its own.
CREATE TABLE reports (
    question INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- wrong, person, suggestion; or unreported, once an expert has closed it
    note TEXT NOT NULL DEFAULT '',  -- what the student said when asked back
    closed_by INTEGER,  -- the expert; NULL while it is open
    lesson INTEGER,  -- that closed it
    owed INTEGER NOT NULL DEFAULT 0  -- the asker has yet to be sent what that lesson taught
);
CREATE INDEX reports_owed ON reports (lesson) WHERE owed;

-- Corrections that have been previewed and not yet saved.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    reply TEXT NOT NULL,  -- as the expert typed it
    lesson TEXT NOT NULL,  -- JSON
    from_card INTEGER NOT NULL
);
CREATE INDEX drafts_by_question ON drafts (question);

-- The state of the data that each written answer mentions, when an expert last wrote or confirmed it.
CREATE TABLE written_checks (
    written INTEGER PRIMARY KEY,
    text_digest TEXT NOT NULL,
    data_digest TEXT NOT NULL,
    outdated INTEGER NOT NULL
);

CREATE TABLE picks (
    asker INTEGER NOT NULL,
    words TEXT NOT NULL,  -- that were ambiguous
    option TEXT NOT NULL,  -- JSON: its IRIs
    own INTEGER NOT NULL,  -- as in "my class"
    created_at REAL NOT NULL,
    PRIMARY KEY (asker, words, option)
) WITHOUT ROWID;
CREATE INDEX picks_by_words ON picks (words);

CREATE TABLE rule_counts (
    rule TEXT PRIMARY KEY,
    fired INTEGER NOT NULL,
    reported INTEGER NOT NULL
) WITHOUT ROWID;
