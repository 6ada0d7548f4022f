"""The Long March: a run of short wars, with a flock that the player keeps."""
