"""Which key was meant, when Caps Lock is on or the keyboard's layout is not Latin."""

import re
import unicodedata

_PLACES = "qwertyuiop[]asdfghjkl;'zxcvbnm,./:<>?"
_LAYOUTS = {
    "Russian": "йцукенгшщзхъфывапролджэячсмитьбю.ЖБЮ,",
    "Ukrainian": "йцукенгшщзхїфівапролджєячсмитьбю.ЖБЮ,",
    "Belarusian": "йцукенгшўзх'фывапролджэячсмітьбю.ЖБЮ,",
    "Serbian": "љњертзуиопшђасдфгхјклчћжџцвбнм,./Ч<>?",
    "Macedonian": "љњертѕуиопшѓасдфгхјклчќзџцвбнм,./Ч<>?",
    "Greek": ";ςερτυθιοπ[]ασδφγηξκλ΄'ζχψωβνμ,./:<>?",
    "Hebrew": "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.:<>?",
    "Arabic": "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ:<>؟",
    "Persian": "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو./:><؟",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ[]ㅁㄴㅇㄹㅎㅗㅓㅏㅣ;'ㅋㅌㅊㅍㅠㅜㅡ,./:<>?",
    "Thai": "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝซฒฬฦ",
    "Georgian": "ქწერტყუიოპ[]ასდფგჰჯკლ;'ზხცვბნმ,./:<>?",
    "Armenian": "ճփբսմուկըթծցջվգեանիտհպրժդչյզլքխշռՊԽՇՌ",
    "Hindi": "ौैाीूबहगदजड़ोे्िुपरकतचटॆंमनवलस,.यछष।य़",
}
"""What each types in those places. Of two that share a letter, the commoner comes first."""
_SENT_FOR = {"ctrl+h": "backspace", "alt+ctrl+h": "alt+backspace"}
_SHIFTED_FUNCTION_KEY = re.compile(r"(.*)shift\+f(\d+)")


class KeyboardLayout:
    """A terminal does not say what its layout is, so that is judged by the letters typed so far."""

    def __init__(self) -> None:
        self._likeliest = list(_LAYOUTS.values())
        self._is_latin = True

    def notice(self, key: str) -> None:
        letter = key.lower()
        if len(letter) != 1 or (letter.isascii() and not letter.isalpha()):
            return
        self._likeliest.sort(key=lambda layout: letter not in layout)
        self._is_latin = letter not in self._likeliest[0]

    def meanings(self, key: str) -> list[str]:
        """The key as it came, and then each that it may stand for, the plainest last."""
        if key in _SENT_FOR:
            return [key, _SENT_FOR[key]]
        if shifted := _SHIFTED_FUNCTION_KEY.fullmatch(key):  # how xterm and its like send F13 to F24
            return [key, f"{shifted[1]}f{int(shifted[2]) + 12}"]
        held, character = key[:-1], key[-1]
        if held and not held.endswith("+"):
            return [key]
        cases = [character, character.lower()]
        cases += [self._place(case) for case in cases]
        return [*(held + case for case in cases), held.replace("shift+", "") + cases[-1]]

    def _place(self, character: str) -> str:
        """What an American keyboard has in its place. Punctuation could be any layout's, so only the current counts."""
        current = [] if self._is_latin else self._likeliest[:1]
        for layout in current if character.isascii() else self._likeliest:
            if character in layout:
                return _PLACES[layout.index(character)]
            if character.lower() in layout:
                return _PLACES[layout.index(character.lower())].upper()
        is_full_width = unicodedata.east_asian_width(character[0]) == "F"
        return unicodedata.normalize("NFKC", character) if is_full_width else character
