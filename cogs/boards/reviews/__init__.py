"""The Review of each kind of game.

Figures are rounded before they are added, and luck takes up the rounding, so that every sum holds
as it is printed.
"""
