"""Everything on disk: config.toml, the saves and the cache."""
