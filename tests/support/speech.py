"""Stands in for a voice, since a headless browser has none."""

# Notes in `said` what would be said, and takes no time over it.
NOTE_SPEECH = """
window.said = [];
speechSynthesis.speak = (utterance) => {
  said.push([utterance.lang.slice(0, 2), utterance.text]);
  setTimeout(() => utterance.dispatchEvent(new Event("end")));
};
"""
