"""Odds and opponents for Bangar."""
