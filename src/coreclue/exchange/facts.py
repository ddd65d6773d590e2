"""What a sheet says beyond its ratings and weapons, worded once for the preview and for paper."""

from coreclue.model.character import Sheet


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def facts(sheet: Sheet) -> list[tuple[str, str]]:
    lines = {
        "Drive": sheet.drive,
        "Templates": ", ".join(sheet.templates),
        "Attacks": sheet.attacks != 1 and f"{sheet.attacks} a round",
        "Attack bonus": sheet.attack_bonus is not None and signed(sheet.attack_bonus),
        "Attack pattern": "/".join(map(signed, sheet.pattern)),
        "Alertness": sheet.alertness and signed(sheet.alertness),
        "Stealth": sheet.stealth and signed(sheet.stealth),
    }
    return [(label, str(value)) for label, value in lines.items() if value]
