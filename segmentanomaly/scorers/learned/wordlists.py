"""English words that say little about a subject, and spellings that divide writers."""

from itertools import product

from segmentanomaly.text.languages.base import word_set

TOPIC_FREE = word_set(
    """
    a an the this that these those some any each every no all both either neither another other others such
    same own several many much more most few fewer less least little enough certain various former latter
    whole i me my mine myself you your yours yourself he him his himself she her hers herself it its itself we
    us our ours ourselves they them their theirs themselves one ones oneself someone somebody something anyone
    anybody anything everyone everybody everything nobody nothing none who whom whose what which when where
    why how whoever whatever whichever whenever wherever whereby wherein whereupon whence there here and but
    or nor so yet if as because although though while whilst whereas since unless until till whether than lest
    once about above across after against along amid amidst among amongst around at before behind below
    beneath beside besides between beyond by concerning despite down due during except for from in inside
    instead into like near of off on onto out outside over past per regarding round through throughout to
    toward towards under unlike up upon versus via with within without according including following given
    based am is are was were be been being have has had having do does did done doing can cannot could may
    might must shall should will would ought ca wo not n't 's 'm 're 've 'll 'd however therefore thus hence
    moreover furthermore nevertheless nonetheless consequently accordingly also additionally meanwhile
    otherwise likewise similarly conversely alternatively subsequently thereby indeed finally first firstly
    second secondly third lastly last next then now again already still always never ever often sometimes
    usually seldom rarely soon later earlier previously recently currently presently afterwards suddenly
    immediately eventually ago away back forth further far together else anyway somehow somewhat very too
    quite rather fairly pretty really just only even almost nearly hardly scarcely merely simply mainly mostly
    largely partly entirely completely fully highly extremely relatively slightly especially particularly
    specifically generally typically commonly actually certainly clearly obviously surely perhaps maybe
    probably possibly likely apparently evidently essentially basically exactly directly respectively namely
    notably importantly interestingly overall well yes oh ah etc etc. e.g. i.e. cf. et al. mr mr. mrs mrs. two
    three said say says seem seems seemed appear appears appeared become becomes became get gets got make
    makes made take takes took taken give gives gave go goes went going come comes came see seen saw know knew
    think thought find found use used using let need needs want able possible important different similar good
    great new thing things way ways kind sort fact course case example instance order terms lot part
    """
)


def _pairs(stems: str, british: str, american: str, endings: str) -> list[tuple[str, str]]:
    return [
        (stem + british + ending, stem + american + ending)
        for stem, ending in product(stems.split(), ["", *endings.split()])
    ]


_OUR = """ard arm behavi cand clam col endeav fav ferv flav harb hon hum lab neighb od parl rig rum savi
    splend tum unfav val vap vig"""
_ISE = """apolog author capital categor central character civil colon conceptual contextual critic custom
    digit emphas familiar fertil final formal general global grammatical hypothes industrial initial internal
    legal lexical local marginal material maxim memor minim mobil modern neutral normal operational optim
    organ parameter patron personal polar priorit random rational real recogn reorgan revolution scrutin
    social special stabil standard steril summar symbol sympath synchron synthes theor urban util visual"""
_DOUBLED = "cancel channel counsel fuel label level marvel model quarrel signal total travel"

# For each habit, its British and American spellings.
SPELLINGS = {
    "our": _pairs(_OUR, "our", "or", "s ed ing al ally able ably ite ites ful less hood hoods"),
    "ise": [
        *_pairs(_ISE, "is", "iz", "e es ed er ers ing able ation ations ational"),
        *_pairs("anal catal paral", "ys", "yz", "e ed ing"),
    ],
    "re": _pairs("calib cent fib kilomet lit lust meag somb theat", "re", "er", "s"),
    "ll": [pair for pair in _pairs(_DOUBLED, "l", "", "ed ing er ers ous") if pair[0][-1] != "l"],
    "other": [
        *_pairs("def off pret", "ence", "ense", "s"),
        *_pairs("gr", "ey", "ay", "ish"),
        *_pairs("lear", "nt", "ned", ""),
        *_pairs("s", "cept", "kept", "ic ics ical icism"),
        *_pairs("art", "efact", "ifact", "s"),
    ],
}
