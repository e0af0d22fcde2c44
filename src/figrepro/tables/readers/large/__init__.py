"""Large CSV files: `stream` cuts blocks, `blocks` parses one, `scan` makes passes, `table` gathers."""
