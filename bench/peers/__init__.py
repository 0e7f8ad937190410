"""Times gridford beside its peers, on the same arrays, through Python."""
