"""A march under way. It never changes: each step gives the next. All that it offers follows from its seed."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.march import wars
from poultry_tui.march.format import MOST_BIRDS, NO_EFFECT, added, can_meet
from poultry_tui.march.wars import Takings, within
from poultry_tui.match.seats import seat

RACE = "Race"
ROADS, LAST_ROADS, BANNERS_OFFERED = 3, 2, 3


class Road(Struct, frozen=True):
    kind: str
    """The name of a kind of war or of a last war, or RACE."""
    twist: str
    rivals: tuple[str, ...]
    seed: int
    is_race: bool = False

    @property
    def players(self) -> list[str]:
        return [HUMAN, *self.rivals]

    @property
    def names(self) -> list[str]:
        """Those of the rivals."""
        return [sitter.name for sitter in seat(self.players)[1:]]


class Chapter(Struct, frozen=True):
    """A road that has been taken."""

    road: Road
    won: bool
    grain: int
    lost: dict[str, int]


class Purchase(NamedTuple):
    kind: str
    trained_from: str
    """Empty for a recruit."""
    price: int


class March(Struct, frozen=True):
    terms: Data
    """All of its file, so that it goes on whatever becomes of that."""
    seed: int
    rank: int
    flock: dict[str, int]
    grain: int = 0
    banners: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    story: tuple[Chapter, ...] = ()
    banner_due: bool = False
    road: Road | None = None
    """The one whose game is being played."""
    gave_up: bool = False
    assisted: bool = False
    practice: bool = False

    @classmethod
    def begin(cls, terms: Data, seed: int, rank: int = 1, practice: bool = False) -> "March":
        march = cls(terms, seed, rank, {}, practice=practice)
        if rank > march.ranks:
            raise PoultryError(f"There is no rank {rank}: the highest of {terms['name']} is {march.ranks}.")
        return march._with_flock(Counter(terms["flock"]))

    @property
    def length(self) -> int:
        return len(self.terms["stages"]) + 1

    @property
    def ranks(self) -> int:
        return len(self.terms["ranks"]) + 1

    @property
    def wins(self) -> int:
        return sum(chapter.won for chapter in self.story)

    @property
    def defeats(self) -> int:
        return sum(not (chapter.won or chapter.road.is_race) for chapter in self.story)

    @property
    def lives(self) -> int:
        """Only a defeat ends a march, so a banner that takes a life never takes the last."""
        has_just_lost = bool(self.story) and not (self.story[-1].won or self.story[-1].road.is_race)
        return max(int(not has_just_lost), int(self.effect()["lives"]) - self.defeats)

    @property
    def is_finished(self) -> bool:
        return self.wins == self.length

    @property
    def is_over(self) -> bool:
        return self.is_finished or self.gave_up or not self.lives

    @property
    def last_war(self) -> str:
        return str(Luck(f"{self.seed}/last").choice(list(self.terms["last_wars"])))

    def effect(self, road: Road | None = None) -> Data:
        """The sum of all that bears on that road's war, or with no road on every war."""
        terms, parts = self.terms, []
        if road and not road.is_race:
            stage = terms["last_wars"].get(road.kind) or terms["stages"][self.wins]
            parts = [
                stage,
                terms["wars"].get(road.kind, {}),
                terms["twists"].get(road.twist, {}),
                {"reward": stage["generals"][road.rivals[0]]},
            ]
        banners = (terms["banners"][name] for name in self.banners)
        return added(NO_EFFECT, terms["every_war"], *parts, *terms["ranks"][: self.rank - 1], *banners)

    def roads(self) -> list[Road]:
        """A defeat brings other roads to the same place. A lost race only closes its own."""
        terms, luck = self.terms, Luck(f"{self.seed}/roads/{self.wins}/{self.defeats}")
        if is_last := self.wins == self.length - 1:
            stage, kinds = terms["last_wars"][self.last_war], [self.last_war] * LAST_ROADS
        else:
            stage, kinds = terms["stages"][self.wins], (luck.shuffled(list(terms["wars"])) * ROADS)[:ROADS]
        # Grain is of no use after the last war, so a twist that pays or costs some would be no choice there.
        fitting = [name for name, twist in terms["twists"].items() if not (is_last and "reward" in twist)]
        twists, generals = luck.shuffled(fitting)[: len(kinds)], luck.shuffled(list(stage["generals"]))
        roads = []
        for number, (kind, twist) in enumerate(zip_longest(kinds, twists, fillvalue="")):
            rivals = tuple(generals[(number + each) % len(generals)] for each in range(2))
            roads.append(self._with_enough_rivals(Road(kind, twist, rivals, luck.below(1 << 63))))
        if "race" in terms and self.wins and not is_last and luck.below(100) < terms["race"]["percent"]:
            roads[-1] = Road(RACE, "", roads[-1].rivals[:1], roads[-1].seed, is_race=True)
        return [road for road in roads if not any(chapter.road == road for chapter in self.story)]

    def last_road(self) -> Road:
        """As it is shown from the start: with no twist, and not on the land where it will be fought."""
        generals = list(self.terms["last_wars"][self.last_war]["generals"])
        road = Road(self.last_war, "", tuple(generals * 2)[:2], self.seed)
        return self._with_enough_rivals(road)

    def _with_enough_rivals(self, road: Road) -> Road:
        return road if self.effect(road)["three_way"] else replace(road, rivals=road.rivals[:1])

    def scenario(self, road: Road) -> Scenario:
        if road.is_race:
            return wars.race(self.terms)
        return wars.war(self.terms, self.effect(road), self.flock, road.seed, road.kind, ["You", *road.names])

    def take_road(self, road: Road) -> "March":
        if road.is_race and self.grain < (stake := self.terms["race"]["stake"]):
            raise PoultryError(f"The stake is {stake} grain, and you have {self.grain}.")
        return replace(self, road=road)

    def spoils(self, takings: Takings, won: bool) -> Chapter:
        """What the road that is being played would leave, if its game ended so."""
        assert self.road is not None
        if self.road.is_race:
            return Chapter(self.road, won, self.terms["race"]["stake"] * (1 if won else -1), {})
        effect, units = self.effect(self.road), self.terms["units"]
        grain = takings.harvest * max(0, 100 + effect["grain"]) // (100 * self.terms["harvest_per_grain"])
        # Losses are spread evenly from the best bird down. A banner's own birds always come back.
        fallen = sorted((Counter(takings.fallen) & Counter(self.flock)).elements(), key=lambda k: -units[k]["worth"])
        share = within(effect["losses"], 0, 100)
        lost = Counter(kind for n, kind in enumerate(fallen) if (n + 1) * share // 100 > n * share // 100)
        return Chapter(self.road, won, grain + max(0, effect["reward"]) * won, dict(lost))

    def after(self, takings: Takings, won: bool, assisted: bool = False) -> "March":
        chapter = self.spoils(takings, won)
        march = replace(
            self._with_flock(Counter(self.flock) - Counter(chapter.lost)),
            road=None,
            grain=self.grain + chapter.grain,
            story=(*self.story, chapter),
            assisted=self.assisted or assisted,
        )
        is_due = won and not (chapter.road.is_race or march.is_over) and bool(march.offered_banners())
        return replace(march, banner_due=is_due)

    def _with_flock(self, flock: Counter[str]) -> "March":
        flock[next(iter(self.terms["prices"]))] += max(0, self.terms["least_birds"] - flock.total())
        return replace(self, flock={kind: flock[kind] for kind in self.terms["units"] if flock[kind]})

    def offered_banners(self) -> list[str]:
        """None of them would bring a kind of bird too many to any war that is still to come."""
        banners = self.terms["banners"]
        fixed = [self.terms["last_wars"][self.last_war], *(banners[name] for name in self.banners)]
        new = (
            name
            for name in Luck(f"{self.seed}/banners/{self.wins}").shuffled(list(banners))
            if name not in self.banners
        )
        return [name for name in new if can_meet(self.terms, *fixed, banners[name])][:BANNERS_OFFERED]

    @property
    def has_room_for_banner(self) -> bool:
        return bool(len(self.banners) < self.terms["most_banners"])

    def take_banner(self, name: str, in_place_of: str = "") -> "March":
        banners = (*(kept for kept in self.banners if kept != in_place_of), name)
        dropped = tuple(old for old in (*self.dropped, in_place_of) if old and old != name)
        return replace(self, banner_due=False, banners=banners, dropped=dropped)

    def take_no_banner(self) -> "March":
        return replace(self, banner_due=False, grain=self.grain + self.terms["banner_grain"])

    def purchases(self) -> list[Purchase]:
        effect, prices = self.effect(), self.terms["prices"]
        return [
            Purchase(kind, before, max(1, prices[kind] + effect["training" if before else "recruits"]))
            for before, kind in zip(["", *prices], prices, strict=False)
        ]

    def why_not(self, purchase: Purchase) -> str:
        """Empty if it can be bought."""
        if purchase.trained_from and purchase.trained_from not in self.flock:
            return f"Your own flock has no {purchase.trained_from} to train. A banner's birds cannot be trained."
        if not purchase.trained_from and sum(self.flock.values()) >= MOST_BIRDS:
            return f"A flock has at most {MOST_BIRDS} birds."
        return f"That costs {purchase.price} grain, and you have {self.grain}." if purchase.price > self.grain else ""

    def buy(self, purchase: Purchase) -> "March":
        if why := self.why_not(purchase):
            raise PoultryError(why)
        flock = Counter(self.flock) + Counter([purchase.kind]) - Counter([purchase.trained_from])
        return replace(self._with_flock(flock), grain=self.grain - purchase.price)
