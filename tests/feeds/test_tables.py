import pytest

from feeds.tables import read_table
from game.errors import Problem

COLUMNS = {"season": "season", "name": "text", "goals": "whole", "age": "number", "kickoff": "time"}
HEADER = "season,name,goals,age,kickoff\n"


def read(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, encoding="utf-8")
    return read_table(tmp_path / "table.csv", COLUMNS, may_be_blank=["age"])


def test_a_file_saved_by_a_spreadsheet_reads_like_a_clean_one(tmp_path):
    clean = read(tmp_path, HEADER + "2020-21,Ødé,3,,2020-09-12 15:00\n")
    row = '2020/21, "Ødé ",3.0,,2020-09-12T15:00:00Z,x\r\n'
    assert read(tmp_path, f"\ufeffSeason, Name ,GOALS,age,kickoff,note\r\n{row}{row},,,,,\r\n").equals(clean)
    assert clean[["season", "name", "goals"]].to_numpy().tolist() == [["2020-21", "Ødé", 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (HEADER, "has no rows"),
        (HEADER.replace(",", ";"), "with commas between: season"),
        (HEADER + "2020-21,A,,20,2020-09-12\n", "row 2: goals is ''"),
        (HEADER + "2020-21,A,-1,20,2020-09-12\n", "goals is '-1'"),
        (HEADER + "2020-21,A,1.5,20,2020-09-12\n", "not a whole number"),
        (HEADER + '2020-21,A,1,"20,5",2020-09-12\n', "age is '20,5'"),
        (HEADER + "2020-21,A,1,inf,2020-09-12\n", "age is 'inf'"),
        (HEADER + "2020,A,1,20,2020-09-12\n", "not a season"),
        (HEADER + "2020-21,A,1,20,01/02/2021\n", "not a time"),
    ],
)
def test_a_bad_file_gets_a_sentence_that_names_the_cause(tmp_path, text, cause):
    with pytest.raises(Problem, match=cause):
        read(tmp_path, text)
