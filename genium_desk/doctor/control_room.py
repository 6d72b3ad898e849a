"""The recorder's timecode and the triggers' targets. What is off is not even loaded."""

from collections.abc import Iterator

from genium_desk.desk.clock import THIS_MACHINE
from genium_desk.doctor.finding import Finding, Level, Steps, good, note, warning
from genium_desk.ltc.settings import saved_source
from genium_desk.text import Problem
from genium_desk.timecode import Rate
from genium_desk.triggers.table import saved_table

_LISTEN_SECONDS = 3.0
_POLL_MS = 1


def check_ltc(rate: Rate | None) -> Steps:
    source = saved_source()
    if not source.on:
        yield note("ltc.off")
        return
    from genium_desk.ltc.listener import Listener

    try:
        listener = Listener(source, THIS_MACHINE.steady, _LISTEN_SECONDS)
    except Problem as problem:
        yield Finding(Level.WARNING, str(problem))
        return
    listener.start()
    try:
        while not listener.heard and not listener.wait(_POLL_MS):
            yield None
    finally:
        listener.stop()
    if heard := listener.heard:
        yield good("ltc.reading", timecode=heard.label, rate=heard.rate.caption)
        if rate and not heard.suits(rate):
            yield warning("ltc.wrong_rate", heard=heard.rate.caption, rate=rate.caption)
    elif listener.sounding:
        yield warning("ltc.no_signal", name=source.name, channel=source.channel)
    else:
        yield warning("ltc.dead_input", name=source.name)


def check_triggers() -> Iterator[Finding]:
    table = saved_table()
    rows = [(number, each) for number, each in enumerate(table.triggers, 1) if each.address]
    if not table.on or not rows:
        yield warning("triggers.unused", n=len(rows)) if rows else note("triggers.none")
        return
    from concurrent.futures import ThreadPoolExecutor

    from genium_desk.triggers.courier import knock
    from genium_desk.triggers.parcels import Target, sample

    targets: dict[Target, int] = {}
    for number, trigger in rows:
        try:
            targets.setdefault(sample(trigger).target, number)
        except Problem as problem:
            yield warning("triggers.fault", number=number, fault=problem.message)
    with ThreadPoolExecutor(len(rows)) as pool:
        for target, knocked in [(each, pool.submit(knock, each)) for each in targets]:
            try:
                knocked.result()
            except Problem as problem:
                yield warning("triggers.fault", number=targets[target], fault=problem.message)
            else:
                unsure = note("triggers.osc_unsure", target=str(target))
                yield unsure if target.scheme == "osc" else good("triggers.up", target=str(target))
