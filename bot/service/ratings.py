"""Ratings: openskill's Plackett-Luce model, shown on a scale where a new player has 1,000."""

from bot.store.records import Standing

NEW_MU, NEW_SIGMA = 25.0, 25 / 3
# A rating is provisional until it has this many matches, so that starting afresh does not pass unnoticed.
ESTABLISHED_AFTER = 3


def after_match(a: Standing, b: Standing, a_won: bool | None) -> tuple[Standing, Standing]:
    """`a_won` is None for a draw."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    wins, losses, draws = a_won is True, a_won is False, a_won is None
    teams = [[model.rating(player.mu, player.sigma)] for player in (a, b)]
    (new_a,), (new_b,) = model.rate(teams, ranks=[1 + losses, 1 + wins])
    return (
        a._replace(mu=new_a.mu, sigma=new_a.sigma, wins=a.wins + wins, losses=a.losses + losses, draws=a.draws + draws),
        b._replace(mu=new_b.mu, sigma=new_b.sigma, wins=b.wins + losses, losses=b.losses + wins, draws=b.draws + draws),
    )


def rating(standing: Standing) -> int:
    """Less than the estimate by its uncertainty, so that one lucky win does not top the table."""
    return round(1000 + 20 * (standing.mu - 3 * standing.sigma))


def is_provisional(standing: Standing) -> bool:
    return standing.wins + standing.losses + standing.draws < ESTABLISHED_AFTER
