"""The operations that the full screen and the command line share."""
