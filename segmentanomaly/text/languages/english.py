"""English."""

from segmentanomaly.text.languages.base import Language, word_set

ENGLISH = Language(
    code="en",
    name="English",
    abbreviations=word_set(
        """
        mr mrs ms messrs mme mlle dr prof rev revd hon st sr jr esq capt col gen lt lieut maj sgt adm gov sen
        rep pres mt ft ave rd blvd inc ltd co corp bros dept univ assn etc vs viz cf al ca approx resp incl
        ibid op cit ed eds fig figs eq eqs eqn ch chap sec sect vol vols nos pp ref refs tab para ex ff sp spp
        jan feb apr aug sep sept oct nov dec lb lbs oz tsp tbsp calif fla
        """
    ),
    function_words=word_set(
        """
        a an the this that these those some any each every no all both i you he she it we they my your his her
        its our their there here who what which when where why how and but or so yet if as because although
        though while since after before in on at by for from with to of however then now is are was were do
        does did not
        """
    ),
)
