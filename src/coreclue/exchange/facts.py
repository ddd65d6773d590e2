"""Words a sheet's weapons and lesser figures, for the import preview, rosters and paper."""

from coreclue.exchange.possessions import written
from coreclue.model.character import Sheet
from coreclue.statblocks.named_lists import entries


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def weapons(sheet: Sheet, minus: str = "−") -> list[str]:
    """Such as "knife −1", or "Old Bess +1 (Shooting)" where the sheet states the ability."""
    return [
        f"{name} {signed(damage).replace('−', minus)}" + (f" ({ability})" if ability else "")
        for name, damage in sheet.weapons.items()
        for ability in [sheet.weapon_abilities.get(name)]
    ]


def facts(sheet: Sheet) -> list[tuple[str, str]]:
    lines = {
        "Drive": sheet.drive,
        **{name: "; ".join(held) for name, held in entries(sheet).items()},
        **{name: str(points) for name, points in sheet.defenses.items()},
        "Templates": ", ".join(sheet.templates),
        "Attacks": sheet.attacks != 1 and f"{sheet.attacks} a round",
        "Attack bonus": sheet.attack_bonus is not None and signed(sheet.attack_bonus),
        "Attack pattern": "/".join(map(signed, sheet.pattern)),
        "Alertness": sheet.alertness and signed(sheet.alertness),
        "Stealth": sheet.stealth and signed(sheet.stealth),
        "Possessions": "; ".join(map(written, sheet.items)),
    }
    return [(label, str(value)) for label, value in lines.items() if value]
