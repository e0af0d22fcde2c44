"""Large files, which `stream` cuts into blocks. For CSV, `blocks` parses one and `scan` makes the passes."""
