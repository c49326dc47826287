CREATE TABLE written (
    id INTEGER PRIMARY KEY,
    answer TEXT NOT NULL -- JSON: text, date, title, last day
);

-- Each lesson with what was learnt from it. None is ever deleted.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    created_at REAL NOT NULL,
    author INTEGER NOT NULL,
    state TEXT NOT NULL,
    cause INTEGER,
    lesson TEXT NOT NULL, -- JSON, as in a file for `kbqas teach`
    language TEXT NOT NULL,
    rules TEXT NOT NULL,
    synonyms TEXT NOT NULL,
    gists TEXT NOT NULL,
    written INTEGER,
    overridden TEXT NOT NULL -- the data's values when a fact was corrected
);

CREATE TABLE cases (
    lesson_id INTEGER PRIMARY KEY,
    question TEXT NOT NULL,
    reading TEXT NOT NULL,
    choose TEXT NOT NULL,
    today TEXT,
    keys TEXT NOT NULL,
    shape TEXT NOT NULL,
    follows TEXT NOT NULL
);

CREATE TABLE teaching_log (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    author INTEGER NOT NULL,
    action TEXT NOT NULL,
    lesson INTEGER,
    written INTEGER,
    before TEXT,
    after TEXT NOT NULL
);

CREATE TRIGGER teaching_log_is_not_edited BEFORE UPDATE ON teaching_log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER teaching_log_is_not_cut BEFORE DELETE ON teaching_log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TABLE recall (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    format INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    model BLOB NOT NULL
);
