from tests.support.monkey import rampage
from tests.support.pilot import run_async


@run_async
async def test_random_input_never_crashes_it_and_the_ledger_holds():
    assert len(await rampage(seed=1, steps=400)) >= 5
