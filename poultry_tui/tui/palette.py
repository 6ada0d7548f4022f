"""A theme's colours by role, such as `primary` or `dim`, adjusted so that text is always legible."""

from rich.style import Style
from textual.color import Color, ColorParseError
from textual.theme import Theme

from poultry_tui.content.themes import BASE_COLOURS
from poultry_tui.core.scenario import Data
from poultry_tui.tui.terminal.display import SHADES, nearest_shade

Ink = tuple[str | Color, bool, bool]
"""A colour, whether it is bold, and whether it is text, which must be legible, or art."""
LEGIBLE = 4.5
"""The contrast that WCAG asks of text."""
VISIBLE = 1.75
"""The least contrast of a border, which is meant to be fainter than text."""
_XTERM = """000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5
    7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"""
"""A terminal's sixteen colours cannot be known, so they are taken to be xterm's."""
_DEFAULT = -1
"""The number of `ansi_default`, which may be any colour."""
_BLACK, _WHITE = Color(0, 0, 0), Color(255, 255, 255)
_ANSI = [
    Color.parse(f"ansi_{name}")
    for name in ("black", "red", "yellow", "white", "bright_red", "bright_yellow", "bright_white")
]


def is_colour(text: str) -> bool:
    try:
        return Color.parse(text).a > 0
    except (ColorParseError, ValueError, OverflowError):
        return False


def _luminance(colour: Color) -> float:
    if colour.ansi is not None and colour.ansi >= 0:
        colour = Color.parse(f"#{_XTERM.split()[colour.ansi]}")
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Color, other: Color) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(ink: Color, paper: Color, least: float = LEGIBLE) -> Color:
    """The ink, moved towards black or white no further than it must be to be read."""
    if paper.ansi == _DEFAULT or (ink.ansi != _DEFAULT and contrast(ink, paper) >= least):
        return ink
    if paper.ansi is not None:
        return max((_ANSI[0], _ANSI[-1]), key=lambda pole: contrast(pole, paper))
    pole, ink = max((_BLACK, _WHITE), key=lambda pole: contrast(pole, paper)), Color(*ink.rgb)
    return next((c for step in range(1, 20) if contrast(c := ink.blend(pole, step / 20), paper) >= least), pole)


def is_dark(colours: Data) -> bool:
    """A theme's `dark` counts only where its background is missing, or is whatever the terminal has."""
    paper = Color.parse(colours.get("background", "ansi_default"))
    return bool(colours["dark"]) if paper.ansi == _DEFAULT else contrast(_WHITE, paper) > contrast(_BLACK, paper)


class Palette:
    def __init__(self, colours: Data, usual: Data, coarse: bool = False) -> None:
        """`usual` is a bundled theme, for whatever `colours` leaves out. `coarse` is for a terminal of 256 colours."""
        self.coarse = coarse
        merged: Data = usual | colours | {"dark": is_dark(colours)}
        parsed = {key: Color.parse(merged[key])._replace(a=1) for key in (*BASE_COLOURS, "water", "land")}
        paper, ink = parsed["background"], parsed["foreground"]
        self.ansi = paper.ansi is not None

        def mix(base: Color, other: Color, share: float, ansi: str) -> Color:
            return Color.parse(ansi) if self.ansi else Color(*base.rgb).blend(Color(*other.rgb), share)

        for key, share in (("surface", 0.04), ("panel", 0.1), ("land", 0.14)):
            if key not in colours:
                parsed[key] = mix(paper, ink, share, merged["background"])
        if coarse and merged["dark"] and not self.ansi:  # the shade nearest a dark sea would pass for a realm
            parsed["water"] = parsed["water"]._replace(g=parsed["water"].g // 2)
        grey, faint = "ansi_white" if merged["dark"] else "ansi_bright_black", "ansi_bright_black"
        if paper.ansi == _DEFAULT:  # only the terminal's own ink is sure to show on it
            grey = faint = "ansi_default"
        self.roles = parsed | {
            "dim": mix(paper, ink, 0.62, grey),
            "line": mix(paper, ink, 0.3, faint),
            "hedge": mix(parsed["land"], ink, 0.28, grey),
            "wave": mix(parsed["water"], parsed["secondary"], 0.3, "ansi_bright_blue"),
            "coast": mix(parsed["water"], Color.parse("#c9a962"), 0.75, "ansi_yellow"),
            "selected": mix(paper, parsed["primary"], 0.2, "ansi_blue"),
            "alarm": mix(paper, parsed["error"], 0.3, "ansi_red"),
        }
        for border, behind in (("line", "background"), ("hedge", "land")):
            self.roles[border] = legible(self.roles[border], self.roles[behind], VISIBLE)
        players = [*merged["players"], *usual["players"][len(merged["players"]) :]]
        for piece, name in enumerate(players):
            self.roles[f"player{piece}"] = Color.parse(name)
            # Consoles have no bright backgrounds.
            self.roles[f"realm{piece}"] = mix(paper, Color.parse(name), 0.42, name.replace("bright_", ""))
        self.dice = {name.lower(): colour for name, colour in (usual["dice"] | merged["dice"]).items()}
        base: Data = {key: merged[key] if self.ansi else parsed[key].hex6 for key in BASE_COLOURS}
        variables = {"ansi-background": base["background"], "ansi-foreground": base["foreground"]} if self.ansi else {}
        # Textual's widgets take these from app.tcss, where its own variables would be a shade off the canvases'.
        for role in ("background", "primary", "dim", "line"):
            colour = self.roles[role]
            variables[f"role-{role}"] = colour.hex6 if colour.ansi is None else colour.css
        self.theme = Theme(
            f"poultry-{hash(str(base))}", dark=merged["dark"], ansi=self.ansi, variables=variables, **base
        )
        self._styles: dict[tuple[Ink, str], Style] = {}

    def colour(self, name: str) -> Color:
        """A role's colour, or one written out."""
        if name in self.roles:
            return self.roles[name]
        colour = Color.parse(name)
        if self.ansi and colour.ansi is None:
            return min(_ANSI, key=lambda near: sum((a - b) ** 2 for a, b in zip(near.rgb, colour.rgb, strict=True)))
        return colour

    def die(self, kind: str, number: int) -> str:
        """The colour of a kind of dice: the theme's, the one that it is named after, or the next of the players'."""
        name = kind.lower()
        if name in self.dice:
            return str(self.dice[name])
        if is_colour(name) and not self.ansi:
            return Color(*Color.parse(name).rgb).blend(_WHITE, 0.5).hex6
        return f"player{number % 8}"

    def style(self, ink: Ink, paper: str) -> Style:
        key, (colour, bold, is_text) = (ink, paper), ink
        if key not in self._styles:
            front, back = self.colour(colour) if isinstance(colour, str) else colour, self.colour(paper)
            if self.coarse and back.ansi is None:  # text must be legible on what will really be shown
                back = Color(*SHADES[nearest_shade(back.rgb)])
            front = legible(front, back) if is_text else front
            self._styles[key] = Style(color=front.rich_color, bgcolor=back.rich_color, bold=bold)
        return self._styles[key]
