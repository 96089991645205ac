"""Setting the site up and running it from a browser. Only a superuser can, or the set-up key."""
