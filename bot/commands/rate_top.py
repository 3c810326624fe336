"""/rate top: the best predicted ratings of the coming gameweek."""

from bot.cards import Card, Section, Strong, Table
from bot.command import command
from bot.context import Context
from bot.rankings import ClubOption, PositionOption, PriceOption, matching, recommendable, top
from bot.words import flag_notes, marked_name, opponents, opponents_in_words, percent, player_data

SHOWN = 15
LIKELY = 0.5


@command("rate top", "The likely starters with the best predicted ratings")
async def rate_top(
    context: Context, position: PositionOption = None, club: ClubOption = None, price: PriceOption = None
) -> Card:
    snapshot, forecast, gameweek = context.snapshot, context.forecast, context.gameweek.number
    ratings = {
        player: sum(forecast.ratings[player.element].in_match(match.id) for match in matches) / len(matches)
        for player in recommendable(context, matching(context, position, club, price))
        if forecast.points.week(player.element, gameweek).p_start >= LIKELY
        and (matches := snapshot.fixtures_of(player.club, gameweek))
    }
    players = top(sorted(ratings, key=lambda player: -ratings[player]), SHOWN)
    weeks = {player: forecast.points.week(player.element, gameweek) for player in players}
    rows = [
        [marked_name(p), opponents(snapshot, p.club, gameweek), percent(week.p_start), f"{ratings[p]:.2f}"]
        for p, week in weeks.items()
    ]
    best = players[0]
    data = [player_data(p, snapshot, rating=ratings[p], p_start=week.p_start, xp=week.xp) for p, week in weeks.items()]
    return Card(
        f"Best ratings for gameweek {gameweek}",
        (Strong(best.name), f" leads with {ratings[best]:.1f}, {opponents_in_words(snapshot, best.club, gameweek)}."),
        [Section("", Table(["Player", "Match", "Starts", "Rating"], "<<>>", rows))],
        ["Ratings are out of 10, if he starts. An average start is 6.9.", *flag_notes(players)],
        data={"players": data, "gameweek": gameweek},
    )
