"""Made-up people with real games, to look at a site that is in use."""
