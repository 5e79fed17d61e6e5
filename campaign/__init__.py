"""Remembers a campaign and shows it to the GM and the players."""
