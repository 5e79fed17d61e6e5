"""Conditions, disease, fatigue and death."""
