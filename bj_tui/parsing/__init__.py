"""Reading what people type, the same way in flags, config.toml, line mode and forms."""
