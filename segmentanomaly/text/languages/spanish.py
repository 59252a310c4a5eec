"""Spanish. Reading ease is Fernández Huerta's."""

from segmentanomaly.text.languages.base import Language, word_set

SPANISH = Language(
    code="es",
    name="Spanish",
    abbreviations=word_set(
        """
        art av cap cf dña dr dra ed etc excmo fig ibid núm pág págs pp prof sr sra sres srta sto ud uds vd vol
        """
    ),
    articles=word_set("el la los las un una unos unas al del"),
    prepositions=word_set(
        """
        a á ante bajo con contra de desde durante en entre hacia hasta mediante para por según sin sobre tras
        """
    ),
    coordinators=word_set("e é mas ni o ó pero sino u y"),
    subordinators=word_set("aunque como conque cuando donde mientras porque pues que si"),
    pronouns=word_set(
        """
        yo me mí mi mis tú te ti tu tus él ella ello se sí su sus le les lo nosotros nos nuestro nuestra
        vosotros os ellos ellas usted ustedes quien cuyo cuya
        """
    ),
    other_function_words=word_set(
        """
        ahora algo allí aquel aquella aquí así aún bien cada cómo cual después entonces era eran es esa ese
        eso esta está estaba estas este esto estos fue fué ha había han hay he más mismo mucho muy nada no
        nunca otra otro qué ser siempre sólo son también tan tanto toda todas todo todos ya
        """
    ),
    nucleus="[iuü]*[aeoáéó][iu]?|[íú]|[iuü]+",
    ease=(206.84, 1.02, 60),
)
