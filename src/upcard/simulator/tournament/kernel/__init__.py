"""The compiled tournament. It uses nothing from outside this folder: see `upcard.jit`."""
