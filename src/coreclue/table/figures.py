"""Numbers and lengths of time as they are written on the screens."""

from coreclue.model.names import counted, listed


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def duration(minutes: int) -> str:
    parts = zip((minutes // 1440, minutes // 60 % 24, minutes % 60), ("day", "hour", "minute"), strict=True)
    return listed([counted(number, unit) for number, unit in parts if number])
