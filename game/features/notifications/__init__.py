"""Tells people of their games by Web Push and by email. `jobs/` does the sending."""
