"""Takes out of a section what notes have besides scenes and clues: cards, hazards, Challenges and the like."""

from dataclasses import dataclass, field

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.cards import ProseCard, bold_cards, headed_card, is_deck_block
from coreclue.mystery.parse.challenges import ChallengeDraft, find_challenges
from coreclue.mystery.parse.hazards import ProseHazard, find_hazards
from coreclue.mystery.parse.profiles import Profile, find_profiles
from coreclue.mystery.parse.reactions import ReactionDraft, find_reactions
from coreclue.mystery.parse.vocabulary import Vocabulary


@dataclass(slots=True)
class Written:
    blocks: list[Piece] = field(default_factory=list)
    profiles: list[Profile] = field(default_factory=list)
    cards: list[ProseCard] = field(default_factory=list)
    reactions: list[ReactionDraft] = field(default_factory=list)
    challenges: list[ChallengeDraft] = field(default_factory=list)
    # These stay in the prose, so a section that has nothing else is still a scene.
    hazards: list[ProseHazard] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.blocks or self.profiles or self.cards or self.reactions or self.challenges)


def read_written(
    heading: str, above: str, line: int, pieces: list[Piece], vocabulary: Vocabulary
) -> tuple[Written, list[Piece]]:
    """What was found, and the pieces that are left."""
    written, ruleset = Written(), vocabulary.ruleset
    left: list[Piece] = []
    for piece in pieces:
        (written.blocks if is_deck_block(piece) else left).append(piece)
    written.hazards, left = find_hazards(left)
    if ruleset.system.harm_cards:
        # Cards first, or a profile would take one that follows it for a field of its own.
        written.cards, left = bold_cards(left, ("injury", "shock"))
        written.profiles, left = find_profiles(left, vocabulary)
        headed, left = headed_card(heading, above, line, left, ("injury", "shock"))
        written.cards += headed
    elif ruleset.system.dice_ratings:
        written.cards, left = bold_cards(left, ("problem", "edge"))
        written.reactions, left = find_reactions(heading, left, vocabulary)
        written.challenges, left = find_challenges(heading, left, vocabulary)
        headed, left = headed_card(heading, above, line, left, ("problem", "edge"))
        written.cards += headed
    else:
        written.cards, left = bold_cards(left, ())
    if not ruleset.system.solo:
        written.reactions, left = find_reactions(heading, left, vocabulary, challenges=False)
    return written, left
