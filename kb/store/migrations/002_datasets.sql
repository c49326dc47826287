-- Data files that admins sent, live or only previewed.
CREATE TABLE uploads (id INTEGER PRIMARY KEY AUTOINCREMENT, content BLOB NOT NULL, created_at REAL NOT NULL);

-- Which uploads are served. The last row is live, and going back deletes it.
CREATE TABLE editions (id INTEGER PRIMARY KEY AUTOINCREMENT, layers TEXT NOT NULL);

-- Admins' choices of what is public, by the IRI of a class or a property.
CREATE TABLE visibility (iri TEXT PRIMARY KEY, visibility TEXT NOT NULL) WITHOUT ROWID;
