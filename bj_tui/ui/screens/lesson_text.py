"""What the guided game says at each step. {deal}, {hit} and the like stand for their keys."""

from bj_tui.services.lesson import LessonStep
from bj_tui.wording.language import N_

STEPS = {
    LessonStep.WELCOME: (
        N_("Get nearer to 21 than the dealer, without going over."),
        N_("Cards count their number, and faces 10. Press {deal} to deal."),
    ),
    LessonStep.HIT: (
        N_("You have 12. The dealer shows a 9, and hides a second card."),
        N_("That is not enough to win. Press {hit} to hit: take another card."),
    ),
    LessonStep.STAND: (
        N_("20! Another card would almost surely bust you: over 21, you lose."),
        N_("Press {stand} to stand. Then the dealer plays, and must draw to 17."),
    ),
    LessonStep.FIRST_WIN: (
        N_("Your 20 beats 19, and wins as much as you bet."),
        N_("An ace counts 1 or 11, as suits you. Press {deal} for the next hand."),
    ),
    LessonStep.BLACKJACK: (
        N_("An ace and a ten-value is a blackjack. It pays 3 to 2."),
        N_("There was nothing to decide. Press {deal} to go on."),
    ),
    LessonStep.DOUBLE: (
        N_("11 is a strong start, and a 5 is weak for the dealer."),
        N_("Press {double} to double: twice the bet, and exactly one more card."),
    ),
    LessonStep.DOUBLED: (
        N_("The dealer had to draw on 15, and went bust."),
        N_("Your doubled bet wins double. Press {deal} to go on."),
    ),
    LessonStep.SPLIT: (
        N_("16 is the worst total, but these are a pair."),
        N_("Press {split} to split them into two hands, each with its own bet."),
    ),
    LessonStep.FIRST_HALF: (
        N_("The bright cards are the hand in play."),
        N_("18 is good against a 6. Press {stand} to stand."),
    ),
    LessonStep.SECOND_HALF: (
        N_("Now the second hand, with 17."),
        N_("Against a weak card, let the dealer take the risk. Press {stand}."),
    ),
    LessonStep.SPLIT_WON: (
        N_("A dealer's bust pays every hand still standing."),
        N_("Press {deal} to go on."),
    ),
    LessonStep.INSURANCE: (
        N_("Insurance is a side bet that the hidden card is worth 10. It pays 2 to 1."),
        N_("Press {insure} to try it, or {decline} to decline."),
    ),
    LessonStep.INSURED: (
        N_("It was worth 10 this time, but that happens less than 1 time in 3."),
        N_("So insurance loses in the long run. Press {deal} for the last hand."),
    ),
    LessonStep.SURRENDER: (
        N_("16 against a ten loses three times in four, however you play it."),
        N_("Press {surrender} to surrender, and keep half your bet."),
    ),
    LessonStep.DONE: (
        N_("That is every move. At your own table, {coach} turns on the coach."),
        N_("Press {deal} to go there."),
    ),
}
