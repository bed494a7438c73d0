"""Playing many shoes at once with NumPy, to find what a table and a way of betting earn."""
