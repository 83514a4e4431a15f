import pytest

from twogtp_match import read_games, summarise, wilson_interval


def table(*rows):
    head = "# Black: ours\n#GAME\tRES_B\tRES_W\tRES_R\tALT\tDUP\tLEN\t...\n"
    return head + "".join(
        f"{number}\t{results}\t{number % 2}\t-\t60\t1\t1\t0\t0\t{error}\n"
        for number, (results, error) in enumerate(rows)
    )


def test_the_referee_decides_and_without_one_the_players_must_agree():
    games = read_games(
        table(
            ("B+R\tB+R\tB+R", "0\t"),
            ("B+2.5\tW+0.5\tW+0.5", "0\t"),
            ("B+2.5\tB+3.5\t?", "0\t"),
            ("0\t0\t?", "0\t"),
            ("B+2.5\tW+0.5\t?", "0\t"),
        )
    )
    assert [game.outcome for game in games] == ["win", "loss", "win", "draw", "disputed"]
    report, clean = summarise(games[:4], 4)
    assert clean
    assert "4 of 4 games: 2 wins, 1 losses, 1 draws, 0 errors" in report
    assert not summarise(games, 5)[1]


def test_an_error_game_or_a_missing_one_fails_the_match():
    games = read_games(table(("B+R\tB+R\tB+R", "0\t"), ("B+1\tB+1\tB+1", "1\tillegal move")))
    report, clean = summarise(games, 2)
    assert not clean
    assert "game 1: error: illegal move" in report
    assert not summarise(games[:1], 2)[1]


def test_a_broken_table_is_an_error():
    with pytest.raises(ValueError, match="not a row"):
        read_games("0\tB+R\n")


def test_the_interval_has_the_textbook_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(20, 20) == pytest.approx((0.8389, 1.0), abs=1e-4)
