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
    articles=word_set("a an the"),
    prepositions=word_set(
        """
        about above across after against along amid among amongst around at before behind below beneath beside
        besides between beyond by despite down during except for from in inside into near of off on onto out
        outside over per through throughout to toward towards under unlike up upon via with within without
        """
    ),
    coordinators=word_set("and but or nor so yet"),
    subordinators=word_set(
        """
        although as because if lest once since than though till unless until when whenever where whereas
        wherever whether while whilst
        """
    ),
    pronouns=word_set(
        """
        i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its
        itself we us our ours ourselves they them their theirs themselves thou thee thy who whom whose
        """
    ),
    other_function_words=word_set(
        """
        this that these those some any each every no all both there here what which why how however then now
        is are was were be been do does did has have had not would could should
        """
    ),
    nucleus="[aeiouy]+",
    silent_ending="(?<=[^aeiouyl])e$|(?<=[aeiouy]l)e$|(?<=[^aeiouytd])ed$",
    ease=(206.835, 1.015, 84.6),
)
