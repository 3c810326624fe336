"""The archive's and the odds feed's quirks, on small invented files."""

import pytest

from feeds.archive import Archive
from feeds.odds import with_odds
from feeds.web import Web
from game.errors import Unavailable

PLAYERS = """id,code,web_name,first_name,second_name,element_type,team,team_code
1,501,Øst,Åke,Øst,4,2,20
2,502,Vale,Jo,Vale,2,2,20
3,503,Boss,The,Boss,5,1,10
4,504,Hart,Al,Hart,3,1,10
"""
HEADER = (
    "name,element,fixture,round,kickoff_time,opponent_team,was_home,team_h_score,team_a_score,minutes,expected_goals"
)
FILES = {
    "gw1.csv": [
        "Åke Øst,1,7,1,2019-08-10T14:00:00Z,2,True,2,0,90,0",  # Before his move from club 10 to club 20.
        "Åke Øst,1,7,1,2019-08-10T14:00:00Z,2,True,2,0,90,0",
        "Jo Vale,2,7,1,2019-08-10T14:00:00Z,1,False,2,0,90,0",
        "The Boss,3,7,1,2019-08-10T14:00:00Z,2,True,2,0,0,0",
    ],
    "gw29.csv": ["Jo Vale,2,8,29,2020-03-11T19:30:00Z,1,True,,,0,0"],  # Called off.
    "gw30.csv": [],
    "gw39.csv": [
        "Jo Vale,2,8,39,2020-06-17T19:00:00Z,1,True,1,1,45,0",
        "Al Hart,4,8,39,2020-06-17T19:00:00Z,2,False,1,1,90,0.4",
    ],
}


@pytest.fixture
async def web():
    async with Web() as web:
        yield web


@pytest.fixture
async def season(web, tmp_path):
    folder = tmp_path / "data/2019-20"
    (folder / "gws").mkdir(parents=True)
    (folder / "players_raw.csv").write_text(PLAYERS, "utf-8")
    for name, rows in FILES.items():
        (folder / "gws" / name).write_text("\r\n".join([HEADER, *rows]), "latin-1")
    return await Archive(web, str(tmp_path)).season("2019-20")


def test_rows_are_unique_players_only_and_with_the_club_of_the_day(season):
    rows = season.history.appearances[["code", "gameweek", "club", "minutes"]].to_numpy().tolist()
    assert rows == [[501, 1, 10, 90], [502, 1, 20, 90], [502, 30, 20, 45], [504, 30, 10, 90]]


def test_a_stat_that_nobody_has_is_missing_not_zero(season):
    assert season.history.appearances.expected_goals.isna().tolist() == [True, True, False, False]


async def test_a_page_in_place_of_a_file_is_an_error(season, web, tmp_path):
    (tmp_path / "data/2019-20/players_raw.csv").write_text("<html>Rate limited</html>")
    with pytest.raises(Unavailable, match="2019-20 cannot be read"):
        await Archive(web, str(tmp_path)).season("2019-20")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "\ufeffDate,HomeTeam,AwayTeam,FTHG,FTAG,B365H,AvgCH\n10/08/19,A,B,2,0,1.5,\n17/06/2020,B,A,1,1,2,2.5\n,,,,,,",
            [1.5, 2.5],
        ),
        ("Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H\n10/08/2019,A,B,2,0,1.5\n", [1.5, 0]),
        ("<html>Down</html>", [0, 0]),
    ],
)
async def test_odds_join_by_date_and_score_and_are_never_required(season, web, tmp_path, text, found):
    (tmp_path / "1920").mkdir()
    (tmp_path / "1920/E0.csv").write_text(text, "utf-8")
    matches = await with_odds(web, str(tmp_path), "2019-20", season.history.matches)
    assert matches.odds_home.fillna(0).tolist() == found
