"""Question + rules + ontology -> answer. No chat, no SQL, no wording."""
