"""The tutorial's two duels, in duel notation. The learner is A.

A posted button holds the places of its duel, its lesson and its move, so none of them may be reordered.
"""

from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    rule: str  # the entry that says more
    text: str
    moves: dict[str, str]  # each button's label and move; the rules allow exactly one
    then: tuple[str, ...] = ()


class Script(NamedTuple):
    position: str  # with any moves that come before the first lesson
    lessons: tuple[Lesson, ...]


_FIRST_POSITION = """
A hand: Upper Left Attack, Upper Center Attack, Thrust, Middle Right Attack, Lower Left Attack
A endurance: Upper Center Block, Lower Right Block, Head Shot, Upper Right Block, Thrust, Lower Left Block, \
Upper Right Attack, Middle Left Attack, Lower Center Block, 30 Thrust
B hand: 2 Upper Left Block, 2 Lower Right Attack, Lower Left Attack, Lower Center Attack, Upper Right Attack
B endurance: Thrust, Upper Left Attack, Lower Left Block, Middle Left Attack, Upper Right Attack, \
Lower Right Block, Lower Left Attack, Thrust, Middle Right Attack, Lower Center Block, 30 Thrust
"""

_FIRST_LESSONS = (
    Lesson(
        "The grid",
        "grid-and-basic-cards",
        "Two Immortals duel, each with 15 Ability. Win by wearing your opponent's down to 0, or by taking their head."
        " An attack strikes squares of a 3×3 grid. Make one.",
        {"Upper Left Attack": "attack Upper Left Attack"},
    ),
    Lesson(
        "Ending a turn",
        "turn-sequence",
        "Your attack waits: your opponent answers it on their own turn. Every turn goes defend, attack, adjust Ability,"
        " draw. You may draw until your hand is as big as your Ability; three will do for now.",
        {"End turn, draw 3": "end draw 3"},
        ("B: defend Upper Left Block", "B: attack Lower Right Attack", "B: end"),
    ),
    Lesson(
        "Blocking",
        "defense-phase",
        "They blocked, and struck back at your lower right. Pick a block that covers that square."
        " A wrong tap costs nothing here.",
        {"Upper Center Block": "defend Upper Center Block", "Lower Right Block": "defend Lower Right Block"},
    ),
    Lesson(
        "Just blocked",
        "attack-phase",
        "Now you attack, but not to a square that you have just blocked: your sword is still there."
        " From here on, I end each turn for you.",
        {"Thrust": "attack Thrust", "Lower Left Attack": "attack Lower Left Attack"},
        ("A: end", "B: take", "B: attack Lower Left Attack", "B: end"),
    ),
    Lesson(
        "Exertion",
        "hard-exertions",
        "A hit! Now they strike your lower left, which no block in your hand covers. Once a turn you may Exert:"
        " turn over the top 5 cards of your deck, the Endurance, and look for one there.",
        {"Upper Center Block": "defend Upper Center Block", "Exert for a defense": "exert defense"},
    ),
    Lesson(
        "What the Exertion found",
        "hard-exertions",
        "Two blocks are among the five. Play the one that covers lower left. The other cards are discarded.",
        {"Lower Left Block": "pick Lower Left Block", "Upper Right Block": "pick Upper Right Block"},
        ("A: end draw 1", "B: attack Lower Center Attack (power)", "B: end"),
    ),
    Lesson(
        "Power Blow",
        "power-blow",
        "They Exerted to make that attack a Power Blow, which does 2 more damage. You can do the same on your turns."
        " An ordinary block stops only part of one. Block it.",
        {"Upper Center Block": "defend Upper Center Block", "Lower Center Block": "defend Lower Center Block"},
    ),
    Lesson(
        "Hidden Attack",
        "hidden-attacks",
        "A Power Blow leaves an opening: your next attack may be Hidden. It goes down face down, and they must guess"
        " where to block.",
        {"Middle Right Attack, Hidden": "attack Middle Right Attack (hidden)"},
        ("A: end", "B: defend Upper Left Block", "B: take", "B: attack Lower Right Attack", "B: end"),
    ),
    Lesson(
        "Taking a hit",
        "attack-resolution",
        "They guessed wrong. Now they strike low again, and the one block in your hand is high. You need not defend:"
        " take this one, and save your Exertion.",
        {"Upper Center Block": "defend Upper Center Block", "Take the hit": "take"},
    ),
    Lesson(
        "Pending damage, and the Head Shot",
        "head-shot",
        "The damage is pending: it comes off your Ability only after your attack. So strike! The Head Shot card turns"
        " an upper attack into a Power Blow that wins the duel if it lands.",
        {
            "Thrust + Head Shot": "attack Thrust (with Head Shot)",
            "Upper Center Attack + Head Shot": "attack Upper Center Attack (with Head Shot)",
        },
        ("A: end", "B: exert defense", "B: pick none", "B: take"),
    ),
)

_SECOND_POSITION = """
format classic
first B
B ability: 8
A hand: Left Side Step, Right Side Step, Left Guard, Right Guard, Upper Left Block, Lower Left Block, \
Lower Left Attack, Upper Left Attack, Middle Left Attack, Middle Right Attack, Upper Right Attack
A endurance: Thrust, Lower Center Attack, Upper Right Block, Lower Right Attack, Lower Center Block, \
Upper Center Attack, Jump, Thrust, Upper Center Block, Lower Right Attack, 30 Thrust
B hand: 2 Lower Left Attack, Upper Right Attack, Lower Center Attack, 2 Lower Left Block
B endurance: Thrust, Upper Left Attack, Lower Right Block, Middle Left Attack, Upper Center Block, 30 Thrust
B: attack Lower Left Attack (power)
B: end
"""

_SECOND_LESSONS = (
    Lesson(
        "Dodging",
        "dodges",
        "A new duel. Your opponent is down to 8 Ability, and opens with a Power Blow to your lower left. An ordinary"
        " block would let 2 damage through, but a dodge that covers the square avoids it all.",
        {"Left Side Step": "defend Left Side Step", "Right Side Step": "defend Right Side Step"},
    ),
    Lesson(
        "After a dodge",
        "dodges",
        "A dodge is not a block, so you may attack the squares that it covered. But read the card: after Left Side"
        " Step, your next attack has to go left.",
        {"Upper Right Attack": "attack Upper Right Attack", "Lower Left Attack": "attack Lower Left Attack"},
        ("A: end", "B: defend Lower Left Block", "B: attack Upper Right Attack", "B: end"),
    ),
    Lesson(
        "A Guard",
        "guards",
        "They strike your upper right. A Guard is a wide block that stays in play, where other blocks are discarded"
        " as your next turn begins. Meet the attack with one.",
        {"Left Guard": "defend Left Guard", "Right Guard": "defend Right Guard"},
    ),
    Lesson(
        "Behind a Guard",
        "guards",
        "It has a price: for as long as your Guard is up, you cannot attack any square that it covers.",
        {"Middle Right Attack": "attack Middle Right Attack", "Upper Left Attack": "attack Upper Left Attack"},
        ("A: end", "B: take", "B: attack Lower Center Attack", "B: end"),
    ),
    Lesson(
        "The Guard blocks again",
        "guards",
        "Now they strike your lower center. Your Guard is still up and covers it, so this one costs you no card.",
        {"Lower Left Block": "defend Lower Left Block", "Use the Guard": "carry"},
    ),
    Lesson(
        "Your own Power Blow",
        "power-blow",
        "Press them: Exert to make your attack a Power Blow. It leaves you open, as their next attack may be Hidden.",
        {
            "Upper Right Attack, Power Blow": "attack Upper Right Attack (power)",
            "Middle Left Attack, Power Blow": "attack Middle Left Attack (power)",
        },
        ("A: end", "B: take", "B: attack Lower Left Attack (hidden)", "B: end"),
    ),
    Lesson(
        "Dropping a Guard",
        "guards",
        "There it is, face down. They can see your Guard, so expect it on the left. You cannot play another defense"
        " until you drop the Guard, which you may do at any time in your turn.",
        {"Upper Left Block": "defend Upper Left Block", "Drop the Guard": "drop"},
    ),
    Lesson(
        "Guessing at a Hidden Attack",
        "hidden-attacks",
        "You choose your defense first, and only then is the attack turned over. High or low? Try high.",
        {"Upper Left Block": "defend Upper Left Block"},
    ),
    Lesson(
        "A wrong guess",
        "hidden-attacks",
        "It was low. Your hand gets only one guess, even if it holds the right block. You can still take the hit,"
        " or Exert for a defense.",
        {"Lower Left Block": "defend Lower Left Block", "Exert for a defense": "exert defense"},
    ),
    Lesson(
        "A second chance",
        "hard-exertions",
        "An Exertion can find a dodge as well as a block. Play the one that covers lower left.",
        {"Upper Center Block": "pick Upper Center Block", "Jump": "pick Jump"},
    ),
    Lesson(
        "Hidden by a card",
        "hidden-attacks",
        "Cards can hide an attack too, and Jump hides your next one. They have 2 Ability left: make them guess.",
        {"Upper Right Attack, Hidden": "attack Upper Right Attack (hidden)"},
        ("A: end", "B: defend Lower Left Block", "B: take", "B: end"),
    ),
    Lesson(
        "Ability 0",
        "winning",
        "They guessed wrong, and are at 0. A player loses on beginning an Attack Phase at 0, so you have one more turn"
        " to play. You may not simply pass: if you can, you must play a card or Exert.",
        {"End turn": "end", "Middle Right Attack": "attack Middle Right Attack"},
        ("A: end", "B: take", "B: advance"),
    ),
)

SCRIPTS = (Script(_FIRST_POSITION, _FIRST_LESSONS), Script(_SECOND_POSITION, _SECOND_LESSONS))
