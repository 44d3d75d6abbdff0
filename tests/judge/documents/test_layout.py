import pytest

from bot.errors import UserError
from bot.judge.documents.reader import read_document
from tests.support.pdfs import PICTURE, column, pdf, text

LEFT = [
    ("*Feints:*", " A feint is announced before the"),
    "strike and costs the player one card from",
    "the top of the pile, face up, every time.",
    "",
    ("*Lunges*", " - A lunge reaches one square"),
    "further than a strike, and the player who",
]
RIGHT = [
    "makes it cannot retreat until the next turn",
    "has come to an end, whatever happens.",
    "",
    "*Ripostes*",
    "A riposte follows a parry and is free of cost",
    "unless the parry was itself a free action.",
]
PROSE = ["Each player brings a pile of forty cards and", "shuffles it well before the bout begins."]


def sections(*pages):
    return [(one.under, one.heading, one.page, one.text) for one in read_document(pdf(*pages)).sections]


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("drawn", ["by column", "right first", "by row"])
def test_two_columns_are_read_left_then_right(drawn, scaled):
    left, right = column(72, 140, *LEFT, scaled=scaled), column(300, 140, *RIGHT, scaled=scaled)
    body = {
        "by column": left + right,
        "right first": right + left,
        "by row": [line for pair in zip(left, right, strict=True) for line in pair],
    }[drawn]
    title = text(200, 100, "*The Fencing Rulebook*", size=24, scaled=scaled)
    found = sections([title, text(72, 122, "Footwork", size=16, scaled=scaled), *body])
    assert [one[:3] for one in found] == [("Footwork", name, 1) for name in ("Feints", "Lunges", "Ripostes")]
    assert found[1][3] == (
        "A lunge reaches one square further than a strike, and the player who "
        "makes it cannot retreat until the next turn has come to an end, whatever happens."
    )


@pytest.mark.parametrize("leader", [True, False])
def test_contents_running_headers_and_page_numbers_are_left_out(leader):
    chapters = ["Setting Up", "Footwork", "Scoring", "Penalties"]
    contents = [text(72, 100, "*Fencing*", size=30), text(72, 130, "Version 4.1")]
    for row, name in enumerate(chapters):
        contents += [text(72, 200 + 14 * row, name + " ." * 40 * leader), text(520, 200 + 14 * row, str(row + 2))]
    pages = [
        [
            text(72, 40, "Fencing, all rights reserved", size=8),
            text(500, 40, name, size=8),
            text(72, 100, f"*{name}*", size=16),
            *column(72, 130, *PROSE),
            text(290, 760, f"Page {number} of 5"),
        ]
        for number, name in enumerate(chapters, 2)
    ]
    assert read_document(pdf(contents, *pages)).title == "Fencing 4.1"
    assert sections(contents, *pages) == [
        ("", "Fencing", 1, "Version 4.1"),
        *[("", name, page, " ".join(PROSE)) for page, name in enumerate(chapters, 2)],
    ]


def test_pages_that_open_with_the_same_sentence_keep_it():
    pages = [column(72, 80, PROSE[0], f"keeps it in the {place}.") for place in ("bag", "box")]
    assert " ".join(one[3] for one in sections(*pages)).count(PROSE[0]) == 2


def test_a_heading_may_wrap_after_an_abbreviation():
    heading = column(72, 100, "*Feints Vs. Lunges Vs. Parries Vs.*", "*Ripostes*", size=12)
    assert sections([*heading, *column(72, 130, *PROSE)])[0][1] == "Feints Vs. Lunges Vs. Parries Vs. Ripostes"


def test_a_sentence_runs_over_a_page_and_a_broken_word_is_mended():
    first = column(72, 600, ("*Retreats:*", " A two-handed fencer may re-"), "treat once, and after that a two-")
    second = column(72, 100, "handed fencer stands still for a turn.", "", ("*Halts:*", " Only the referee calls one."))
    mended = "A two-handed fencer may retreat once, and after that a two-handed fencer stands still for a turn."
    assert sections(first, second) == [("", "Retreats", 1, mended), ("", "Halts", 2, "Only the referee calls one.")]


def test_a_bold_name_or_an_example_starts_no_section():
    page = column(
        72,
        100,
        ("*Parries:*", " A parry stops one strike, and no more."),
        "",
        ("*Iron Wrist*", " lets a parry stop two strikes."),
        "",
        ("*Example 1:*", " Two strikes need two parries."),
        ("*Binds:*", " A bind holds the other blade still."),
    )
    assert [(one[1], one[3].count("\n")) for one in sections(page)] == [("Parries", 2), ("Binds", 0)]


def test_a_table_is_read_by_row():
    page = [text(72, 100, "*Rounds*", size=16), *column(72, 120, *PROSE)]
    for row, (players, rounds) in enumerate([("Four", "two"), ("Eight", "three"), ("Sixteen", "four")]):
        page += [text(72, 160 + 14 * row, players), text(200, 160 + 14 * row, rounds)]
    assert sections(page)[0][3].splitlines()[1:] == ["Four two", "Eight three", "Sixteen four"]


def test_a_picture_page_is_named():
    assert read_document(pdf([PICTURE], column(72, 100, *PROSE, *PROSE))).pages_without_text == (1,)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (pdf([PICTURE], [PICTURE]), "scan"),
        (pdf(*[[PICTURE, text(72, 770, "Scanned with the Pocket Scanner application for phones")]] * 3), "scan"),
        (pdf(column(72, 100, *PROSE), encrypted=True), "encrypted"),
        (pdf(column(72, 100, *PROSE))[:-40], "cut off"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (pdf(*[[]] * 1001), "over 1,000 pages"),
    ],
    ids=["scan", "stamped scan", "encrypted", "cut off", "damaged", "long"],
)
def test_refusals(data, reason):
    with pytest.raises(UserError, match=reason):
        read_document(data)


def test_a_heading_may_be_bold_only_in_part():
    page = column(
        72,
        100,
        ("*Lunge [SE*", "] - Event -"),
        "It reaches one square further.",
        "",
        ("*Go For It*", " (all versions) S2 - Event"),
        "It may be played twice.",
        "",
        ("*Bind (F-12)*", " Amanda - Event"),
        "It holds the blade.",
        "",
        ("R", "*ipostes*", ": A riposte follows a parry."),
        "",
        ("*Hal*", "ts: Only the referee calls one, at any time. ", "*Flags:*", " Red is for a hit."),
        "",
        "Second Wind - You may draw one card.",
    )
    assert [one[1] for one in sections(page)] == [
        *("Lunge [SE]", "Go For It (all versions)", "Bind (F-12)", "Ripostes", "Halts", "Flags", "Second Wind")
    ]


def test_a_stray_large_line_is_text():
    page = [
        text(72, 60, "*Rules*", size=12),
        *column(72, 90, *PROSE),
        text(72, 130, "*Errata*", size=12),
        *column(72, 160, ("*Moat*", " - Nobody may dodge.")),
        text(72, 190, "Master 06", size=12),
        *column(72, 220, ("*Pike*", " - It reaches two squares.")),
    ]
    assert sections(page)[1:] == [
        ("Errata", "Moat", 1, "Nobody may dodge.\nMaster 06"),
        ("Errata", "Pike", 1, "It reaches two squares."),
    ]


def test_terms_without_bold_stand_under_their_heading():
    terms = [f"{term} - These cards show people." for term in ("Guards", "Town Criers", "Monks")]
    page = column(72, 100, ("*Feints:*", " A feint costs one card."), "", "*Groups:*", *terms)
    assert [one[:2] for one in sections(page)[1:]] == [
        ("Groups", "Guards"),
        ("Groups", "Town Criers"),
        ("Groups", "Monks"),
    ]
