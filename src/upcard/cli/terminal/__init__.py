"""The keyboard, the screen and the drawings behind `play`, `train` and `stats`."""
