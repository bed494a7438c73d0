"""Tournament strategy: the opponents, and the chance of winning in the last round."""
