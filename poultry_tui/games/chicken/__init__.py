"""Chicken!, a push-your-luck race designed by Scott Almes."""
