-- Times are Unix seconds.

CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE people (id INTEGER PRIMARY KEY, role INTEGER NOT NULL DEFAULT 0, name TEXT, language TEXT);
CREATE INDEX people_by_role ON people (role);

CREATE TABLE invites (code TEXT PRIMARY KEY, role INTEGER NOT NULL, created_at REAL NOT NULL);

CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    asker INTEGER NOT NULL,
    chat INTEGER NOT NULL,
    text TEXT NOT NULL,
    picks TEXT NOT NULL,  -- JSON: the labels of the options chosen
    language TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,  -- for a refusal
    prefer TEXT NOT NULL,  -- JSON: the IRIs of remembered picks that it used
    follows INTEGER,  -- the question that it cannot be understood without
    personal INTEGER NOT NULL,  -- about the asker
    resent INTEGER NOT NULL,  -- it carries an expert's answer to an earlier question
    topic INTEGER NOT NULL,  -- equal for repeats of one question
    created_at REAL NOT NULL,
    shown_at REAL NOT NULL
);
CREATE INDEX questions_by_asker ON questions (asker, shown_at);
CREATE INDEX questions_by_topic ON questions (topic);

CREATE TABLE buttons (
    token TEXT PRIMARY KEY,
    chat INTEGER NOT NULL,
    asker INTEGER,  -- who alone may press it; NULL for anyone with the action's role
    action TEXT NOT NULL,
    data TEXT NOT NULL,
    kind TEXT,  -- with subject: what its message is about, as in `messages`
    subject INTEGER,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE messages (
    chat INTEGER NOT NULL,
    message INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (chat, message)
) WITHOUT ROWID;
CREATE INDEX messages_by_subject ON messages (kind, subject);

CREATE TABLE inbox (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    receipt TEXT NOT NULL UNIQUE,
    event TEXT,  -- NULL once handled; the row stays a while to recognise a repeat
    attempts INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL
);
CREATE INDEX inbox_waiting ON inbox (position) WHERE event IS NOT NULL;

CREATE TABLE outbox (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    message TEXT NOT NULL,
    content BLOB
);
