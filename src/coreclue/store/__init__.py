"""Where games are kept: the schema, SQLite and PostgreSQL, and migrations."""
