"""How long it takes to refuse each monstrous config.toml. Every one should take under a second.

Run it as `python -m benchmarks.config`.
"""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_tui.refusal import Refusal
from bj_tui.storage.config import ConfigFile
from tests.parsing.test_config_text import MONSTROUS_FILES

with TemporaryDirectory() as folder:
    config = ConfigFile(Path(folder))
    for text, _said in MONSTROUS_FILES:
        config.path.write_text(text)
        started = time.process_time()
        with suppress(Refusal):
            config.read()
        print(f"{time.process_time() - started:6.3f} s  {text[:20]!r}")
