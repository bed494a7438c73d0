"""The entry point. It makes two savings, which must come before anything is loaded."""

import gc
import os


def start() -> int:
    gc.set_threshold(250_000)  # loading makes many objects and no garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it searches every package
    from bj_tui.cli.main import main  # noqa: PLC0415 - after the two savings

    return main()


if __name__ == "__main__":
    raise SystemExit(start())
