"""What every stage needs: errors with places, files, limits, columns and the layout of a project."""
