"""The files: specs, data, evidence and the report."""
