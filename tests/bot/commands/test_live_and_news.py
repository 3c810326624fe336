from datetime import timedelta

from bot.discord.render import to_embed


async def test_live_gives_the_scores_as_they_stand(ask, app, clock, world):
    season = world.season()
    clock.now = season.calendar.deadline(12) + timedelta(hours=5, minutes=10)
    await app.refresher.poll()
    card = await ask("/live")
    shown = {match["fixture"]: match for match in card.data["fixtures"]}
    for booking in (booking for booking in season.calendar.bookings if booking.id in shown):
        match, minute = season.match(booking), booking.minute(clock.now)
        score = [len(match.goals_for(club, minute)) if minute else None for club in (booking.home, booking.away)]
        assert [shown[booking.id]["home_goals"], shown[booking.id]["away_goals"]] == score
        assert {p["element"]: p["value"] for p in shown[booking.id]["bonus"]} == {
            season.elements[player]: line["bonus"] for player, line in match.lines(minute).items() if line["bonus"]
        }
    assert card.headline == "Live: 5 matches in play, 4 to come."
    assert all(word in to_embed(card).description for word in ("Own goal", "Sent off", "70'", "FT"))


async def test_news_has_injuries_and_prices(ask, app, fpl, clock):
    star = max(app.refresher.snapshot.players.values(), key=lambda player: player.ownership)
    fpl.flag(star.element)
    await app.refresher.poll()
    data, players = (await ask("/news")).data, app.refresher.snapshot.players
    assert star.element in [player["element"] for player in data["players"]]
    assert data["risen"]
    assert all(players[player["element"]].price_change > 0 for player in data["risen"])
    assert data["falling"]
    assert all(players[player["element"]].price_pressure <= -80 for player in data["falling"])
    club = app.refresher.snapshot.clubs[star.club].short_name
    assert {player["club"] for player in (await ask(f"/news {club}")).data["players"]} == {club}
