"""French. Reading ease is Kandel and Moles's."""

from segmentanomaly.text.languages.base import Language, word_set

FRENCH = Language(
    code="fr",
    name="French",
    abbreviations=word_set("av cf chap dr éd etc fig ibid mgr mlle mm mme op pp prof st ste vol"),
    articles=word_set("le la les l' un une des du au aux"),
    prepositions=word_set(
        """
        à après avant avec chez contre d' dans de depuis derrière dès devant en entre envers jusqu' malgré par
        parmi pendant pour sans selon sous sur vers
        """
    ),
    coordinators=word_set("car donc et mais ni or ou"),
    subordinators=word_set("comme lorsque lorsqu' parce puisque quand que qu' quoique si tandis"),
    pronouns=word_set(
        """
        je j' me m' moi mon ma mes tu te t' toi ton ta tes il elle on se s' lui son sa ses nous notre nos vous
        votre vos ils elles eux leur leurs y qui dont
        """
    ),
    other_function_words=word_set(
        """
        a ai ainsi alors aussi autre avaient avait avoir bien c' ce cela celle celui ces cet cette déjà encore
        est étaient était été être fait fut ici jamais là même n' ne non ont où pas peu plus puis quelque rien
        sont suis toujours tous tout toute toutes très
        """
    ),
    nucleus="[aeiouyàâèêëîïôùûüœé]+",
    silent_ending="(?<=[^aeiouyé])es?$|(?<=[qg]u)es?$",
    ease=(207, 1.015, 73.6),
)
