"""What is read from a chart, whether a PDF or a picture holds it."""
