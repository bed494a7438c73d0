"""Every length of time by which input is judged, in seconds."""

FASTEST_TAP = 0.115
"""A held key repeats every 30 to 90 ms, and a finger taps every 140 ms at the fastest."""

SLOWEST_REPEAT = 0.3
"""Takes the place of FASTEST_TAP for a keyboard that is set to repeat slowly."""

LATEST_REPEAT = 1.1
"""A held key first repeats after 0.25 s to 1 s."""

ESCAPE_SECONDS = 0.05
"""After this much silence, a lone ESC byte is the Escape key."""

LONGEST_CUT = 1.2
"""A slow link may pause this long between the bytes of one key."""

PASTE_GAP = 0.1
"""A long paste comes in pieces, less than this far apart."""

DOUBLE_CLICK = 0.5

IMPATIENT_CLICK = 2.0
"""For this long, a button of the table ignores a click that was meant for what it replaced."""

REACTION = 1.0
"""However long the dealer took, the chips ignore such a click for this long after they appear."""

LONGEST_SETTLE = 5.0
"""Input waits no longer for a screen that never comes to rest, or the player could not quit."""

SETTLE_POLL = 0.002
"""How often waiting input checks whether the screen is ready for it."""
