"""What a player chooses to be judged against."""

from typing import Literal

Standard = Literal["basic", "perfect", "hi-lo"]
