"""The drawing of a Bangar map: its layout, its ground, its labels and the marks over them."""
