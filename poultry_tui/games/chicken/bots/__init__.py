"""Odds and opponents for Chicken!."""
