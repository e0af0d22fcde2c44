"""From a Scene to a picture: plan the layout in points, then make matplotlib's artists once."""
