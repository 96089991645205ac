"""The pages of clubs and their tournaments."""
