"""Keeps every open screen up to date, over server-sent events."""
