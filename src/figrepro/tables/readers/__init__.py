"""A reader for each kind of file. Each gives a table of the rows and columns as they stand."""
