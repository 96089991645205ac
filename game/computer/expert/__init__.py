"""Expert: a learned network values where a turn could end, and a beam search finds the way."""
