"""The scenarios on a server: players' uploads, the shared ones and the host's."""
