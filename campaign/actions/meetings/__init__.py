"""Encounters, recurring NPCs and chases."""
