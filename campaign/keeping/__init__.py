"""Keeps campaigns safe: their files, backups, deleting and restoring, and who their GMs are."""
