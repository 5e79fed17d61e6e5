"""The journal, game nights and Undo."""
