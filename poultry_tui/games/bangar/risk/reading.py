"""Reading a `.map` file of either format. The first fault in one is raised, with its line."""

import re
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from poultry_tui.content.formats import LARGE
from poultry_tui.content.problems import ContentError, Place, Problem, Source
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.games.bangar.rules.format import MOST_TERRITORIES
from poultry_tui.games.bangar.rules.geography import parts

_CREDIT = re.compile(r"(?:.*\b(?:authors?|creator|(?:made|created|map|designed) by)|by)\b[\s:=-]*(.+)", re.IGNORECASE)
_PERSON = re.compile(r"(?!.*\b(?:map|risk|game|domination)\b)[^\W\d][\w.'-]*(?: [\w.'-]+){1,2}", re.IGNORECASE)
"""By custom, a Domination map's first comment is its author's name."""


@dataclass
class Continent:
    place: Place
    name: str
    bonus: int


@dataclass
class Country:
    place: Place
    name: str
    continent: int
    point: tuple[float, float]
    """Down and then across, as a cell is."""
    neighbours: set[int] = field(default_factory=set)


class RiskMap:
    def __init__(self, source: Source) -> None:
        self.title = self.author = ""
        self.continents: list[Continent] = []
        self.countries: list[Country] = []
        self.notes: list[Problem] = []
        """What was changed to make it playable."""
        self._source, self._comments = source, list[str]()
        self._sections = self._split()
        self._keys: dict[str, int] = {}
        """Each country's number or name, folded."""
        if "countries" in self._sections:
            self._read_domination()
        elif "territories" in self._sections:
            self._read_conquest()
        else:
            message = "this is not a Domination map, which has `[countries]`, or a Conquest one, with `[Territories]`"
            raise ContentError.at(Place(source), message)
        self.title = self.title or _spaced(PureWindowsPath(source.name).stem)
        self._check_whole()

    def _split(self) -> dict[str, list[tuple[Place, str]]]:
        """The lines of each section, without comments. Those before the first section are under no name."""
        sections: dict[str, list[tuple[Place, str]]] = {"": []}
        lines = sections[""]
        for number, written in enumerate(self._source.lines, 1):
            line = " ".join(printable(written).split())
            if line.startswith((";", "#", "//")):
                self._comments += filter(None, [line.lstrip(";#/ ")])
            elif heading := re.fullmatch(r"\[ ?(\w+) ?\] ?(;.*)?", line):
                lines = sections.setdefault(heading[1].lower(), [])
            elif line:
                lines.append((Place(self._source, number), line))
        return sections

    def _rows(self, section: str) -> list[tuple[Place, str]]:
        if not (rows := self._sections.get(section)):
            raise ContentError.at(Place(self._source), f"nothing is under `[{section}]`; is the file cut short?")
        if len(rows) > MOST_TERRITORIES and section != "borders":
            message = f"`[{section}]` has {len(rows):,} lines, past the limit of {MOST_TERRITORIES}"
            raise ContentError.at(rows[MOST_TERRITORIES][0], message)
        return [(place, line.partition(";")[0].strip()) for place, line in rows]

    def _read_domination(self) -> None:
        heads = (line.partition(" ") for _, line in self._sections[""])
        self.title = next((rest for key, _, rest in heads if key.lower() == "name"), "")
        credits = [found[1] for comment in self._comments if (found := _CREDIT.fullmatch(comment))]
        self.author = next(iter(credits or filter(_PERSON.fullmatch, self._comments[:1])), "")
        for place, line in self._rows("continents"):
            name, bonus = _fields(place, r"(\S.*?) (-?\d+)(?: .*)?", line, "a continent's name and bonus", "Asia 7")
            self._add_continent(place, name, bonus)
        numbers = {str(number + 1): number for number in range(len(self.continents))}
        for place, line in self._rows("countries"):
            shape, words = r"(\d+) (\S.*?) (\d+)(?: (\S+) (\S+))?", "a number, a name, a continent's number, x and y"
            key, name, continent, x, y = _fields(place, shape, line, words, "1 Peru 2 187 308")
            self._add_country(place, key.lstrip("0"), name, _find(place, "continent", continent, numbers), x, y)
        for place, line in self._rows("borders"):
            own, *others = (_find(place, "country", key.lstrip("0") or key, self._keys) for key in line.split())
            self.countries[own].neighbours.update(others)

    def _read_conquest(self) -> None:
        pairs = (line.partition("=") for _, line in self._sections.get("map", []))
        about = {key.strip().lower(): value.strip() for key, _, value in pairs}
        self.title = about.get("name") or _spaced(PureWindowsPath(about.get("image", "")).stem)
        self.author, names = about.get("author", ""), dict[str, int]()
        for place, line in self._rows("continents"):
            name, bonus = _fields(place, r"(\S.*?) ?= ?(-?\d+)", line, "a continent's name and bonus", "Asia=7")
            if names.setdefault(name.casefold(), len(self.continents)) < len(self.continents):
                raise ContentError.at(place, f"the continent {quoted(name)} is listed twice; remove one")
            self._add_continent(place, name, bonus)
        rows = [(place, [word.strip() for word in line.split(",")]) for place, line in self._rows("territories")]
        for place, words in rows:
            if len(words) > 1 and words[1].casefold() in names and not words[1].isdecimal():
                words[1:1] = "", ""
            if len(words) < 4 or not words[0]:
                message = "expected a name, x, y, a continent and neighbours, as in `Peru,187,308,America,Brazil`"
                raise ContentError.at(place, message)
            self._add_country(place, words[0], words[0], _find(place, "continent", words[3], names), *words[1:3])
        for country, (place, words) in zip(self.countries, rows, strict=True):
            country.neighbours.update(_find(place, "territory", name, self._keys) for name in words[4:] if name)

    def _add_continent(self, place: Place, name: str, bonus: str) -> None:
        if (kept := int(max(0, min(LARGE, float(bonus))))) != float(bonus):
            self.notes.append(Problem(place, "warning", f"a bonus runs from 0 to {LARGE:,}, so this one is now {kept}"))
        self.continents.append(Continent(place, _spaced(name) or name, kept))

    def _add_country(self, place: Place, key: str, name: str, continent: int, x: str, y: str) -> None:
        if not (x and y):
            raise ContentError.at(place, f"{quoted(name)} has no coordinates, so its land cannot be drawn; add x and y")
        for number in (x, y):
            if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]*)?", number):
                raise ContentError.at(place, f"{quoted(number)} is not a coordinate; write a number of pixels")
        if (first := self._keys.setdefault(key.casefold(), len(self.countries))) < len(self.countries):
            raise ContentError.at(place, f"{quoted(key)} is already on line {self.countries[first].place.line}")
        self.countries.append(Country(place, _spaced(name) or name, continent, (float(y), float(x))))

    def _check_whole(self) -> None:
        countries = self.countries
        if len(countries) < 2:
            raise ContentError.at(countries[0].place, "a war needs at least two territories")
        if len({country.point for country in countries}) == 1:
            message = "every territory is at this same point, so the map has no coordinates to draw it from"
            raise ContentError.at(countries[0].place, message)
        for number, country in enumerate(countries):
            country.neighbours.discard(number)
            for other in (countries[each] for each in sorted(country.neighbours)):
                if number not in other.neighbours:
                    other.neighbours.add(number)
                    message = f"the one-way border from {quoted(country.name)} to {quoted(other.name)} is now two-way"
                    self.notes.append(Problem(country.place, "warning", message))
        for first, *_ in parts(range(len(countries)), lambda number: countries[number].neighbours)[1:2]:
            message = f"{quoted(countries[first].name)} cannot be reached from the rest of the map; give it a border"
            raise ContentError.at(countries[first].place, message)


def _fields(place: Place, pattern: str, line: str, words: str, example: str) -> tuple[str, ...]:
    if not (found := re.fullmatch(pattern, line)):
        raise ContentError.at(place, f"expected {words}, as in `{example}`")
    return found.groups("")


def _find(place: Place, noun: str, key: str, known: dict[str, int]) -> int:
    if key.casefold() not in known:
        advice = "" if key.isdecimal() else f"; {suggestion(key, (name.title() for name in known))}"
        place = place._replace(column=max(0, place.text.rfind(key)) + 1)
        raise ContentError.at(place, f"there is no {noun} {quoted(key)}{advice}")
    return known[key.casefold()]


def _spaced(name: str) -> str:
    """Domination writes a space in a name as an underscore."""
    return " ".join(name.replace("_", " ").split())
