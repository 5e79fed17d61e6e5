"""One module per topic of play. Each registers its timers with the clock."""
