"""German. Reading ease is Amstad's."""

from segmentanomaly.text.languages.base import Language, word_set

GERMAN = Language(
    code="de",
    name="German",
    abbreviations=word_set(
        """
        abb abs bd bzw ca dr ebd etc evtl ff fr ggf hr hrsg inkl jh kap nr prof sog st str tab usw vgl
        """
    ),
    articles=word_set("der die das den dem des ein eine einen einem einer eines"),
    prepositions=word_set(
        """
        ab am an ans auf aus außer bei beim bis durch für gegen gegenüber hinter im in ins mit nach neben ohne
        seit statt trotz über um unter vom von vor während wegen zu zum zur zwischen
        """
    ),
    coordinators=word_set("aber denn doch oder sondern sowie und"),
    subordinators=word_set(
        """
        als bevor da damit dass daß ehe falls indem nachdem ob obgleich obwohl sobald solange weil wenn wie
        """
    ),
    pronouns=word_set(
        """
        ich mich mir mein meine meinen meinem meiner du dich dir dein deine er ihn ihm sein seine seinen
        seinem seiner seines sie ihr ihre ihren ihrem ihrer ihres ihnen es wir uns unser unsere euch euer sich
        man
        """
    ),
    other_function_words=word_set(
        """
        alle alles also auch bin dann diese diesem diesen dieser dieses dort etwas ganz habe haben hat hatte
        hatten hätte hier immer ist ja jetzt kann kein keine können konnte mehr muss muß nicht nichts noch nun
        nur schon sehr selbst sind so soll sollte war waren wäre was welche welcher wer werden wieder will
        wird wo wohl wollte wurde wurden würde
        """
    ),
    nucleus="[aeiouyäöü]+",
    ease=(180, 1, 58.5),
)
