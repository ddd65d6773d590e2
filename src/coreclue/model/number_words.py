"""Small numbers as English writes them out."""

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
    )
}
# A regular expression for any of them but zero, which numbers nothing.
IN_WORDS = rf"(?:{'|'.join(list(NUMBER_WORDS)[1:])})"


def number_of(written: str) -> int:
    """From digits or a word. Any word that is no number, such as "a" or "another", counts one."""
    return int(written) if written.isdecimal() else NUMBER_WORDS.get(written.lower(), 1)
