"""Work that falls due with nobody connected. `serve` runs it, in every process."""
