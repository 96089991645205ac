"""Running the site as a process: Daphne, request limits, start-up checks and backups."""
