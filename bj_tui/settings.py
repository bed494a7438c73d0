"""Each setting, declared once. config.toml and the settings form are built from these."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator

from bj_tui.training.counting import SystemName
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp
from bj_tui.training.standard import Standard, system_of

ThemeName = Literal["felt", "dark", "light", "high-contrast", "terminal"]


class Settings(BaseModel):
    """The player's choices. docs/configuration.md explains each one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    language: Literal["auto", "en", "es"] = "auto"
    theme: ThemeName = "felt"
    four_colour_suits: bool = False
    dealing_speed: Literal["slow", "normal", "fast", "none"] = "normal"
    ascii: Literal["auto", "on", "off"] = "auto"
    mouse: bool = True
    hover: Literal["auto", "on", "off"] = "auto"
    key_repeat: Literal["normal", "slow"] = "normal"
    show_totals: bool = True
    show_talk: bool = True
    coach: bool = False
    coach_mode: Literal["advice", "correction"] = "advice"
    standard: Standard = "basic"
    count: bool = False
    count_system: SystemName = "hi-lo"
    index_set: Literal["short", "full"] = "short"
    count_checks: bool = False
    bet_ramp: str = DEFAULT_RAMP

    def but(self, changes: Mapping[str, object]) -> Self:
        """Return a copy with these changes."""
        return self.model_validate({**self.model_dump(), **changes})

    @property
    def uses_every_index(self) -> bool:
        """Whether the player uses the full set of index plays, rather than the best few."""
        return self.index_set == "full"

    @property
    def judging_system(self) -> SystemName | None:
        """The count that indices, the ramp and grades go by, if the standard has one."""
        return system_of(self.standard, self.count_system)

    @property
    def advises(self) -> bool:
        """Whether the coach speaks before a move."""
        return self.coach and self.coach_mode == "advice"

    @property
    def is_counting(self) -> bool:
        """Whether the player counts cards, and so is shown what only a counter needs."""
        return self.count or self.count_checks or self.judging_system is not None

    @field_validator("bet_ramp")
    @classmethod
    def _readable_ramp(cls, text: str) -> str:
        return str(Ramp.parse(text))


ADVANCED = (
    "standard",
    "count_system",
    "index_set",
    "count_checks",
    "bet_ramp",
    "ascii",
    "hover",
    "key_repeat",
)
"""The settings that the form keeps under Advanced."""
