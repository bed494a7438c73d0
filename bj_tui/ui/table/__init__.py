"""The table screen and its parts.

`screen` composes the parts, hands each of them the view, and answers their messages. `playback`
sends requests to the table service and deals their views out. `bets`, `coach`, `counter`,
`friends` and `records` each own one job, and know neither the screen nor each other. `notices`
owns the line of messages.
"""
