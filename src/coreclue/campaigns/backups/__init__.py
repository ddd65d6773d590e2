"""Backups of a GM's data folder: making them, thinning them out, and restoring one."""
