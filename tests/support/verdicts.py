from bot.catalog.catalog import shipped_catalog
from bot.judge.verdicts.reading.tokens import tokens_of
from bot.judge.verdicts.working import work_out


def ask(question, picks=None, format=None):
    return work_out(tokens_of(question, shipped_catalog()), format, shipped_catalog(), picks or {})


def answer(question, picks=None):
    """`"yes"`, `"no"`, the figure, or None."""
    verdict = ask(question, picks)
    return verdict and (verdict.word or verdict.finding.number)
