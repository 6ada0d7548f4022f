"""Colours, styled lines and a canvas to put them on."""
