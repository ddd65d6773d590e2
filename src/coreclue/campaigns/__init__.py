"""A GM's campaigns: the library, seats, uploads and archives."""
