"""Plays many games through two servers while breaking things, then checks that nothing was lost."""
