"""What a player may do between wars, as one list of choices for the screen and for lines of text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import fresh_seed
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.march import progress, saving, wars, wording
from poultry_tui.march.format import bundled_march
from poultry_tui.march.state import March, Purchase, Road
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, Slot
from poultry_tui.match.seats import Seat, seat
from poultry_tui.screens.setup_choices import own_piece

SEEDS = 10**9
"""Few enough digits to type from a friend's lines."""
Game = tuple[Match, Slot]


class Start(NamedTuple):
    """What the command line asked for. With no `terms` it is the bundled march."""

    terms: Data | None = None
    seed: int | None = None
    rank: int | None = None

    def march(self, store: Saves) -> March:
        terms = self.terms or bundled_march()
        open_ = min(progress.standing(store, terms["name"]).rank, len(terms["ranks"]) + 1)
        if self.seed is not None:
            return March.begin(terms, self.seed, self.rank or 1, practice=True)
        march = March.begin(terms, fresh_seed() % SEEDS, self.rank or open_)
        if march.rank > open_:
            raise PoultryError(f"Rank {march.rank} is not open yet: finish a march at rank {open_}, or add a --seed.")
        return march


class Choice(NamedTuple):
    group: str
    label: str
    note: str
    lines: Sequence[str]
    run: Callable[[], Game | None] | None = None
    """It gives the game to play, if there is one. None where there is only something to read, or `answers`."""
    road: Road | None = None
    question: str = ""
    answers: Sequence["Choice"] = ()


class Camp:
    def __init__(self, store: Saves, start: Start | None = None) -> None:
        """With no `start`, it shows the last march even if that is over. Raises PoultryError."""
        self.store, self.notice = store, ""
        was_under_way = any(not each.is_over for each in progress.summaries(store).values())
        saved, is_asked = saving.load(store), start not in (None, Start())
        is_touched = saved and (saved.march.story or saved.march.road)
        if saved and not saved.march.is_over and is_asked and is_touched:
            self.notice = "A march is under way, so this is that one. Give it up to begin another."
        elif not saved or is_asked or (start and not was_under_way):
            saved = saving.begin(store, (start or Start()).march(store), saved)
        assert saved is not None
        self.saved = saved

    @property
    def march(self) -> March:
        return self.saved.march

    def refresh(self) -> None:
        self.saved = saving.load(self.store) or self.saved

    def _refuse_if_stale(self) -> None:
        shown = self.saved
        self.refresh()
        if self.saved != shown:
            raise PoultryError("This march has moved on in another window. Here is how it stands.")

    def _step(self, change: Callable[..., March], *details: object) -> None:
        self._refuse_if_stale()
        self.saved = self.saved._replace(march=change(self.march, *details)).save(self.store)

    def _again(self, rank: int) -> None:
        self._refuse_if_stale()
        terms = None if self.march.terms["name"] == progress.BUNDLED_NAME else self.march.terms
        self.saved = saving.begin(self.store, Start(terms, rank=rank).march(self.store), self.saved)

    def seats(self, road: Road) -> list[Seat]:
        return seat(road.players, piece=own_piece(self.store))

    def _play(self, road: Road) -> Game:
        self._step(March.take_road, road)
        if outcome := self.saved.outcome(self.store):
            return self.store.load(outcome.id)
        match = Match(self.march.scenario(road), self.seats(road), road.seed, self.saved.origin)
        match.concession_offered = True  # the last rounds of a won war still bring grain
        return match, self.store.save(match, None)

    def choices(self) -> list[Choice]:
        march = self.march
        if march.is_over:
            return self._ranks()
        if march.road:
            return [self._road(march.road)._replace(group="Under way", road=None), *self._reading()]
        first = (
            self._banners()
            if march.banner_due
            else [*map(self._road, march.roads()), *map(self._buy, march.purchases())]
        )
        give_up = Choice("", "Give up", "", (), partial(self._step, partial(replace, gave_up=True)))
        lines = ["The march ends here, and you can begin another. To come back later, just leave: it is saved."]
        return [
            *first,
            *self._reading(),
            Choice("Camp", "Give up", "", lines, None, None, "Give up this march?", [give_up]),
        ]

    def _road(self, road: Road) -> Choice:
        lines = wording.road_lines(self.march, road)
        label = "Race, for a stake" if road.is_race else ", ".join(filter(None, [road.kind, road.twist]))
        return Choice("Pick a road", label, "", lines, partial(self._play, road), road)

    def _buy(self, purchase: Purchase) -> Choice:
        march, (kind, before, price) = self.march, purchase
        hits = partial(wars.hits_on, march.terms, march.effect())
        if before:
            label, line = (
                f"Train {kind}",
                f"One {before}, which hits on {hits(before)}, becomes {kind}, which hits on {hits(kind)}.",
            )
        else:
            label, room = f"Recruit {kind}", wars.room(march.effect())
            line = f"One more {kind}, which hits on {hits(kind)}. Past {room} birds, the rest start a war in reserve."
        lines = [line, *filter(None, [march.why_not(purchase)])]
        return Choice("Spend grain first", label, f"{price} grain", lines, partial(self._step, March.buy, purchase))

    def _banner_lines(self, name: str) -> list[str]:
        return wording.changes(self.march.terms, self.march.terms["banners"][name])

    def _banners(self) -> list[Choice]:
        march, group, choices = self.march, "Take a banner", []
        carried = f"You carry {len(march.banners)}, of {march.terms['most_banners']} at most."
        for name in march.offered_banners():
            take = partial(self._step, March.take_banner, name)
            lines, effect = [*self._banner_lines(name), carried], march.take_banner(name).effect()
            if (spare := sum(wars.armies(march.terms, effect, march.flock)[0].values()) - wars.room(effect)) > 0:
                lines.append(f"With it, {count(spare, 'bird')} would start a war in reserve.")
            choice = Choice(group, name, "", lines, take)
            if not march.has_room_for_banner:
                swaps = [
                    Choice("", f"Drop {old}", "", self._banner_lines(old), partial(take, old)) for old in march.banners
                ]
                choice = choice._replace(run=None, question=f"Take {name} in place of which?", answers=swaps)
            choices.append(choice)
        grain = march.terms["banner_grain"]
        lines = [f"Take {grain} grain, and no banner."]
        return [*choices, Choice(group, "None", f"+{grain} grain", lines, partial(self._step, March.take_no_banner))]

    def _hardships(self, rank: int) -> list[str]:
        terms = self.march.terms
        return [
            f"Rank {n}. {' '.join(wording.changes(terms, each))}"
            for n, each in enumerate(terms["ranks"][: rank - 1], 2)
        ]

    def _reading(self) -> list[Choice]:
        march = self.march
        last = march.last_road()
        lines = [" ".join([f"{name}.", *self._banner_lines(name)]) for name in march.banners] or ["No banners yet."]
        share = wars.within(march.effect()["losses"], 0, 100)
        lines += [
            f"Your own flock is {wording.birds(march.flock)}. Of its fallen, {share}% never come back.",
            *self._hardships(march.rank),
        ]
        ahead = Choice("Camp", "The last war", "", [f"{last.kind}.", *wording.road_lines(march, last)], road=last)
        return [ahead] * (march.wins < march.length - 1) + [Choice("Camp", "Your banners", "", lines)]

    def _ranks(self) -> list[Choice]:
        march = self.march
        open_ = min(march.ranks, progress.standing(self.store, march.terms["name"]).rank)
        return [
            Choice(
                "March again",
                f"Rank {rank}",
                "new" * (march.is_finished and rank == march.rank + 1),
                self._hardships(rank)[::-1],
                partial(self._again, rank),
            )
            for rank in range(open_, 0, -1)
        ]
