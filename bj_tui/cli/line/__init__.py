"""Line mode: the game in short sentences or in JSON, one command a line."""
