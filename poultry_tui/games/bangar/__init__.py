"""Bangar, a war of chicken armies for territory."""
