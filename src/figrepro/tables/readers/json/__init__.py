"""JSON and JSON Lines: `nodes` parses, `rows` finds the table, and `table` makes its columns."""
