"""What each topic adds to the screens: chips, columns, cards and tools."""
