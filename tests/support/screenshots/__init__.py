"""Takes a picture of every page at every size. Run it with scripts/screenshots."""
