"""Charts as people save them.

`sources` gets the bytes, and `sheets` cuts them into lines of cells. `tables` and `data` find the
entries in those or in JSON, by the grammar of `labels` and `words`. `assembly` makes the chart.
"""
