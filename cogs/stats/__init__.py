"""The moderators' `/stats`, with its chart and its export.

`cog` checks who may see what, `queries` adds up the `model`, and `report` puts that into words.
`timeline`, `chart` and `bar_chart` make the picture, and `export` writes the CSV files.
"""
