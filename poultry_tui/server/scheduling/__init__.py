"""Sharing the server's processor and disk fairly among its players."""
