"""The moderators' `/stats`, with its chart and its export.

`cog` checks who may see what, `queries` adds up the `model`, and `report` puts that into words.
`timeline`, `chart` and `bar_chart` make the picture. `export` has the exported rows, which
`csv_file` and `excel_file` write out.
"""
