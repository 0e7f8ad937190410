"""Records what many runs of the command and the package do, so that two builds can be compared."""
