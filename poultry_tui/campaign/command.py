"""`poultry campaign`."""

from pathlib import Path

import click

from poultry_tui.campaign.progress import KIND, Progress
from poultry_tui.cli import common


@click.command(epilog="Example: poultry campaign my-campaign.yaml")
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.option("--json", "as_json", is_flag=True, help="List the missions and your stars.")
@common.screen_options
def campaign(file: Path | None, as_json: bool) -> None:
    """Play the campaign, or the one in FILE."""
    from poultry_tui.campaign.format import bundled_campaign, load_campaign
    from poultry_tui.campaign.missions import players_of

    loaded = load_campaign(file, common.library()) if file else bundled_campaign()
    if not as_json:
        common.screens_or_lines("With `--json` it lists the missions instead.").mode(KIND, loaded)
        return
    progress = Progress(common.store(), loaded.key)
    missions = [
        {
            "id": mission.id,
            "name": mission.name,
            "game": mission.scenario.game,
            "path": mission.path,
            "open": progress.is_open(mission),
            "stars": sum(progress.stars(mission).values()),
            "after": mission.after,
            "seats": players_of(mission),
            "par": mission.par and {mission.par.kind: mission.par.bound},
            "feat": mission.feat and {mission.feat.kind: mission.feat.bound},
        }
        for mission in loaded.missions
    ]
    common.print_json({"name": loaded.name, "missions": missions})
