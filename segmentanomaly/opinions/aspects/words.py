"""The word lists of opinion mining. They were written for the project by a language model."""

from functools import cache

from segmentanomaly.text.languages.base import word_set
from segmentanomaly.text.lexicon import valences

CONTRASTS = word_set("but except however although though yet whereas")
NEGATORS = word_set(
    "not n't no never nobody none nothing neither nor hardly barely without cannot dont doesnt didnt "
    "isnt cant wont"
)
INTENSIFIERS = dict.fromkeys(
    word_set("very really extremely incredibly so super highly absolutely amazingly totally truly too"), 1.5
) | dict.fromkeys(word_set("slightly somewhat fairly bit"), 0.5)
COPULAS = word_set("is are was were 's be been seems seem looks look feels feel sounds sound works work")
WISHES = word_set("should could wish if hope hoping would")

_GOOD = """
    fast quick quickly sturdy durable solid compact lightweight portable sleek crisp sharp intuitive
    reliable affordable inexpensive accurate responsive convenient handy roomy smooth smoothly versatile
    simple straightforward flawless flawlessly well bright vivid stylish ergonomic seamless powerful small
    light long-lasting user-friendly recommend recommended unbeatable superb reasonable decent stable quiet
    top-notch phenomenal incredible exceptional outstanding breeze bargain cool rocks
    """
_BAD = """
    slow slowly sluggish flimsy bulky heavy clunky expensive overpriced pricey buggy glitchy blurry grainy
    fuzzy dim noisy unreliable unresponsive inaccurate defective faulty fragile cumbersome awkward tedious
    finicky laggy junk crashes crashed freezes froze broke broken died dies leaks leaked scratches scratched
    skips stopped lacks lacking missing drawback downside mediocre subpar unusable inconvenient cheaply
    distorted hassle bug bugs glitch glitches flaw flaws issue issues refuses nonexistent incompatible
    outdated returned returning quirks refused static dropped drops stuck limited hard
    """
# VADER scores these, but in a review they state a fact.
_NEUTRAL = word_set(
    """
    no want wanted play plays played playing player players like pretty support supports supported free
    share sharing save saved saving help number matter ability clear drive hand shake sure yes please friend
    friends credit charge charged charges charging cut block blocks alarm alert kind hope wish well-known
    original power value entertainment creative energy feeling shoot shot shots low lower definitely
    certainly certain honestly true truly allow allows care gift party security safety protection protect
    virus viruses threat threats attack attacks dirty increase reach giving backed extend
    """
)
# Words whose sense depends on the aspect.
BY_ASPECT = {
    (aspect, word): value
    for aspects, words, value in [
        ("price cost noise", "low lower", 1),
        ("price cost noise", "high higher steep", -1),
        ("price", "cheap", 1),
        ("quality resolution speed capacity volume", "high higher", 1),
        ("quality resolution speed capacity volume", "low lower cheap", -1),
        ("battery life range", "long longer lasts", 1),
        ("battery life range", "short shorter", -1),
        ("screen display memory button capacity storage text key", "small tiny", -1),
        ("screen display memory button capacity storage", "large big huge", 1),
        ("size", "large big", -1),
        ("picture photo image sound screen display reception voice audio", "clear", 1),
    ]
    for aspect in aspects.split()
    for word in words.split()
}

# Nouns that are never an aspect.
NOT_ASPECTS = word_set(
    """
    thing time day week month year hour minute second lot bit way one people person problem issue reason
    review star anything something everything nothing anyone everyone someone friend wife husband son
    daughter kid child family mom amazon money fact point part end kind type couple number today experience
    purchase choice job complaint pro con thank buy deal piece market world place home house car side course
    idea opinion matter trouble question answer need other reviewer user mine gift christmas level amount
    step example result difference stuff model version brand company hand i love plus flaw drawback downside
    """
)
WHOLE = word_set("product item unit purchase")


@cache
def opinion_words() -> dict[str, float]:
    """VADER's words that are not faint, and those of product reviews, as 1 or -1."""
    rated = {
        word: 1.0 if value > 0 else -1.0
        for word, value in valences().items()
        if abs(value) >= 0.9 and word not in _NEUTRAL
    }
    return rated | dict.fromkeys(_GOOD.split(), 1.0) | dict.fromkeys(_BAD.split(), -1.0)
