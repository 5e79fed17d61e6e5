"""Making a party, its characters, and splitting it."""
