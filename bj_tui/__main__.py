"""The entry point. It makes the savings that must come before anything is loaded."""

import gc
import os
import sys
import warnings

# Beautiful Soup and asyncio load these if they can, and work without them. The game has no use for
# CSS selectors or for TLS, and the two would add a fifth of a bare Textual app's start.
_UNUSED_EXTRAS = ("soupsieve", "ssl")


def start() -> int:
    gc.set_threshold(250_000)  # loading makes many objects and no garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it searches every package
    sys.modules.update(dict.fromkeys(_UNUSED_EXTRAS))  # type: ignore[arg-type]  # None bars one
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")
    from bj_tui.cli.main import main  # noqa: PLC0415 - after the savings

    return main()


if __name__ == "__main__":
    raise SystemExit(start())
