"""Many shoes at once: what a table and a way of betting earn."""
