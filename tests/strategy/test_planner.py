"""The planner, against the rules written out again the slow way."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from game.errors import Problem
from game.records import Chip, Player, Position, Status
from game.teams import Team
from strategy.formulation import Formulation
from strategy.lineup import best_eleven, eleven_points
from strategy.planner import GAP, best_plan, best_plans, best_squad, ceiling
from strategy.plans import TIE_BREAK, Question, Weights, do_nothing
from strategy.programme import Limit
from strategy.shortlist import market

SHAPE = {Position.GKP: 2, Position.DEF: 5, Position.MID: 5, Position.FWD: 3}
OWNED = range(1, 16)  # Keepers 1-2, defenders 3-7, midfielders 8-12 and forwards 13-15.
FORMATIONS = [(1, d, m, 10 - d - m) for d in (3, 4, 5) for m in (2, 3, 4, 5) if 1 <= 10 - d - m <= 3]


def invent(seed, others, weeks, first=10):
    """A legal team and some other players, with nothing unusual."""
    dice = Random(seed)
    positions = [p for p, size in SHAPE.items() for _ in range(size)] + dice.choices(list(SHAPE), k=others)
    clubs = 6 + others // 10
    players = {
        e: Player(e, e, f"P{e}", e % 6 if e in OWNED else dice.randrange(clubs), position, dice.randint(45, 65))
        for e, position in enumerate(positions, 1)
    }
    level = {e: dice.uniform(0, 4 if e in OWNED else 7) for e in players}
    xp = {week: {e: level[e] * dice.uniform(0, 2) for e in players} for week in range(first, first + weeks)}
    paid = {e: players[e].price + dice.randint(-6, 2) for e in OWNED}
    return Question("2025-26", players, xp, Team(paid, dice.randint(0, 15), dice.randint(0, 5)))


def awkward(seed, others, weeks):
    """The same, with chips, wishes, a crowded club, the top-up or the season's end."""
    dice = Random(-seed)
    question = invent(seed, others, weeks, dice.choice([10, 14, 15, 39 - weeks]))
    players = dict(question.players)
    if dice.random() < 0.3:
        players[4] = replace(players[4], club=players[1].club)
    week, chip = dice.choice(question.gameweeks), dice.choice([None, None, *Chip])
    return replace(
        question,
        players=players,
        team=replace(question.team, free_transfers=question.team.free_transfers or int(chip is not None)),
        chips={week: chip} if chip else {},
        keep=frozenset(dice.sample(sorted(players), dice.choice([0, 0, 2]))),
        avoid=frozenset(dice.sample(sorted(players), dice.choice([0, 0, 0, 1]))),
        most_hits=dice.choice([None, None, 0, 1]),
        weights=dice.choice([Weights(), Weights(free_transfer=0.5, caution=0)]),
    )


def referee(question):
    """A function from a squad for each week to the plan's value, or to None if it breaks a rule."""
    players, weights = question.players, question.weights

    @cache
    def week_worth(week, squad):
        xp, chip = question.xp[week], question.chips.get(week)
        lines = [sorted((xp[e] for e in squad if players[e].position == p), reverse=True) for p in SHAPE]
        totals = []
        for formation in FORMATIONS:
            eleven = [x for line, n in zip(lines, formation, strict=True) for x in line[:n]]
            keeper, *subs = (x for line, n in zip(lines, formation, strict=True) for x in line[n:])
            bench = weights.bench * (keeper + sum(subs)) + (weights.first_sub - weights.bench) * max(subs)
            armband = max(eleven) * (2 if chip == Chip.TRIPLE_CAPTAIN else 1)
            totals.append(sum(eleven) + armband + (keeper + sum(subs) if chip == Chip.BENCH_BOOST else bench))
        return 0 if chip == Chip.FREE_HIT else max(totals)

    @cache
    def crowded(squad):
        assert Counter(players[e].position for e in squad) == SHAPE
        return max(Counter(players[e].club for e in squad).values()) > 3

    def judge(squads):
        paid, bank, free = dict(question.team.paid), question.team.bank, question.team.free_transfers
        value = all_hits = 0
        for ahead, (week, squad) in enumerate(zip(question.gameweeks, squads, strict=True)):
            chip, bought = question.chips.get(week), squad - paid.keys()
            for e in paid.keys() - squad:
                cost, now = paid.pop(e), players[e].price
                bank += cost + (now - cost) // 2 if now > cost else now
            paid |= {e: players[e].price for e in bought}
            bank -= sum(paid[e] for e in bought)
            if bank < 0 or (bought and (crowded(squad) or chip == Chip.FREE_HIT)):
                return None
            if question.keep - squad or question.avoid & squad:
                return None
            hits = 0 if chip == Chip.WILDCARD else max(0, len(bought) - free)
            if chip not in (Chip.WILDCARD, Chip.FREE_HIT):
                free = min(5, max(0, free - len(bought)) + 1)
            free, all_hits = 5 if week == 15 else free, all_hits + hits
            value += weights.discount**ahead * (week_worth(week, squad) - hits * (4 + weights.caution))
            value += question.saving_value(week) * free - TIE_BREAK * len(bought)
        return None if question.most_hits is not None and all_hits > question.most_hits else value

    return judge


def every_squad(question):
    lines = [combinations([e for e, p in question.players.items() if p.position == k], n) for k, n in SHAPE.items()]
    return [frozenset(e for line in choice for e in line) for choice in product(*lines)]


def squads_of(plan):
    return [frozenset(step.picks.elements) for step in plan.steps]


@pytest.mark.parametrize("seed", range(60))
def test_the_plan_equals_brute_force(seed):
    question = awkward(seed, *[(6, 1), (3, 2), (3, 2), (2, 3)][seed % 4])
    judge = referee(question)
    values = map(judge, product(every_squad(question), repeat=len(question.xp)))
    best = max((value for value in values if value is not None), default=None)
    exact = Formulation(question, market(question)).best(Limit())
    if best is None:
        assert exact is None
        with pytest.raises(Problem):
            best_plan(question, Limit())
    else:
        assert exact.value == pytest.approx(best) == judge(squads_of(exact))
        assert best - GAP <= judge(squads_of(best_plan(question, Limit()))) <= ceiling(question, Limit()) + 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_every_plan_and_alternative_is_legal_in_every_week(seed):
    question = awkward(100 + seed, 80, 3)
    question = replace(question, keep=question.keep & {*OWNED}, avoid=question.avoid - {*OWNED})
    plans, judge = best_plans(question, Limit()), referee(question)
    assert [judge(squads_of(plan)) for plan in plans] == pytest.approx([plan.value for plan in plans])
    assert len({plan.steps[0].buy for plan in plans}) == len(plans)
    assert plans[0].value >= do_nothing(question).value
    for step in (step for plan in plans for step in plan.steps):
        eleven = Counter(question.players[e].position for e in step.picks.elements[:11])
        assert tuple(eleven[position] for position in SHAPE) in FORMATIONS
        assert [question.players[e].position for e in step.sell] == [question.players[e].position for e in step.buy]


@pytest.mark.parametrize("seed", range(5))
def test_pruning_loses_next_to_nothing(seed):
    question = invent(seed, 200, 2)
    assert best_plan(question, Limit()).value > 0.995 * Formulation(question, market(question)).best(Limit()).value


@pytest.mark.parametrize("seed", range(8))
def test_a_wildcard_equals_brute_force(seed):
    question = invent(seed, 5, 3)
    question = replace(question, chips={10: Chip.WILDCARD}, team=replace(question.team, free_transfers=2))
    judge = referee(question)
    best = max(filter(None, (judge([squad] * 3) for squad in every_squad(question))))
    assert best - GAP <= judge(squads_of(best_squad(question, Limit()))) <= best + 1e-9


@pytest.mark.parametrize("seed", range(10))
def test_the_eleven_is_the_best_of_all_formations(seed):
    question = replace(invent(seed, 0, 1), weights=Weights(first_sub=0, bench=0, free_transfer=0))
    xp = question.xp[10]
    picks = best_eleven(question.players.values(), xp, 10)
    assert eleven_points(picks, xp) == pytest.approx(referee(question)([frozenset(OWNED)]))
    assert [picks.captain, picks.vice_captain] == sorted(picks.elements[:11], key=xp.get, reverse=True)[:2]
    assert {picks.elements[0], picks.elements[11]} == {1, 2}
    assert list(picks.elements[12:]) == sorted(picks.elements[12:], key=xp.get, reverse=True)


def with_star(bank=0, free=1, gain=9.0, **star):
    """Fifteen alike, who cost 5.0 and were bought for 4.6, and a better midfielder at 5.0."""
    question = invent(0, 0, 2)
    players = {e: replace(player, price=50, club=e) for e, player in question.players.items()}
    players[16] = replace(Player(16, 16, "Star", 16, Position.MID, 50), **star)
    xp = {week: dict.fromkeys(OWNED, 3.0) | {16: 3 + gain} for week in question.xp}
    return replace(question, players=players, xp=xp, team=Team(dict.fromkeys(OWNED, 46), bank, free))


@pytest.mark.parametrize(("bank", "bought"), [(1, ()), (2, (16,))])
def test_a_sale_brings_the_selling_price_and_not_the_market_price(bank, bought):
    assert best_plan(with_star(bank), Limit()).steps[0].buy == bought


@pytest.mark.parametrize(("free", "gain", "bought"), [(1, 0.3, ()), (5, 0.3, (16,)), (0, 1, ()), (0, 9, (16,))])
def test_a_small_gain_is_worth_only_a_transfer_that_would_be_lost(free, gain, bought):
    step = best_plan(with_star(2, free, gain), Limit()).steps[0]
    assert (step.buy, step.picks.hit_cost) == (bought, 4 * len(bought) * (not free))


@pytest.mark.parametrize("status", [Status.INJURED, Status.DEPARTED])
def test_nobody_who_is_ruled_out_is_bought(status):
    assert not best_plan(with_star(2, status=status), Limit()).steps[0].buy


def test_a_budget_below_the_squads_worth_is_not_met_by_standing_still():
    assert best_squad(with_star(bank=-5, gain=-2, price=40), Limit()).steps[0].buy == (16,)


def test_four_from_a_club_may_stay_until_the_next_transfer():
    def crowd(question):
        return replace(
            question, players=question.players | {e: replace(question.players[e], club=3) for e in (4, 5, 8)}
        )

    assert best_plan(crowd(with_star(2)), Limit()).steps[0].sell == (8,)
    assert not best_plan(replace(crowd(with_star(2)), keep=frozenset({3, 4, 5, 8})), Limit()).steps[0].sell


@pytest.mark.parametrize(
    ("question", "wishes", "cause"),
    [
        (with_star(price=130), {"keep": {16}}, r"not enough money for Star.*£8.2m short"),
        (with_star(2), {"keep": {16}, "avoid": {16}}, "Star cannot be both"),
        (with_star(2), {"keep": {8, 9, 10, 11, 12, 16}}, "has 5 MIDs"),
        (with_star(2, status=Status.DEPARTED), {"keep": {16}}, "left the league"),
        (with_star(2, free=0), {"keep": {16}, "most_hits": 0}, "buying Star takes more transfers"),
        (invent(0, 9, 1), {"keep": {1, 7, 13, 99}}, "play for one club"),
    ],
)
def test_an_impossible_wish_is_explained(question, wishes, cause):
    extra = {99: Player(99, 99, "Fourth", 1, Position.MID, 40)}
    wishes = {name: frozenset(value) if isinstance(value, set) else value for name, value in wishes.items()}
    xp = {week: points | {99: 0} for week, points in question.xp.items()}
    players = question.players | extra if 99 in wishes["keep"] else question.players
    with pytest.raises(Problem, match=cause):
        best_plan(replace(question, players=players, xp=xp, **wishes), Limit())


def test_a_time_limit_gives_the_best_so_far():
    question, limit = invent(1, 200, 5), Limit(0)
    (plan,) = best_plans(question, limit)
    assert limit.reached
    assert referee(question)(squads_of(plan)) == pytest.approx(plan.value)
    with pytest.raises(Problem, match="Time ran out"):
        best_squad(replace(question, team=Team()), Limit(0))
