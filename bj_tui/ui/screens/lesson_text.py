"""What the guided game says at each step. {deal}, {hit} and the like stand for their keys."""

from bj_tui.services.lesson import LessonStep
from bj_tui.wording.language import N_

STEPS = {
    LessonStep.WELCOME: (
        N_("Every hand starts with a bet."),
        N_("Choose the green $25 chip ({chip_25})."),
    ),
    LessonStep.BET_PLACED: (
        N_("Get nearer to 21 than the dealer, without going over."),
        N_("Choose Deal ({deal})."),
    ),
    LessonStep.HIT: (
        N_("Cards count their number, so you have 12."),
        N_("Choose Hit ({hit}) to take another card."),
    ),
    LessonStep.STAND: (
        N_("20 is nearly perfect."),
        N_("Choose Stand ({stand}). Then the dealer plays, and must reach 17."),
    ),
    LessonStep.FIRST_WIN: (
        N_("Your 20 beats 19, so you win as much as you bet."),
        N_("Choose Deal ({deal})."),
    ),
    LessonStep.RISK: (
        N_("J, Q and K count 10, so the dealer looks strong."),
        N_("13 will seldom win. Choose Hit ({hit})."),
    ),
    LessonStep.BUST: (
        N_("Over 21 is a bust, and loses at once."),
        N_("The move was still right. Choose Deal ({deal})."),
    ),
    LessonStep.SOFT: (
        N_("An ace counts 1 or 11, so this is a soft hand: 7 or 17."),
        N_("One more card can't bust it. Choose Hit ({hit})."),
    ),
    LessonStep.SOFT_20: (
        N_("With the ace as 11, you have 20."),
        N_("Choose Stand ({stand})."),
    ),
    LessonStep.SOFT_WIN: (
        N_("An ace always counts the way that suits you."),
        N_("Choose Deal ({deal})."),
    ),
    LessonStep.BLACKJACK: (
        N_("An ace and a card worth 10 is a blackjack. It pays 3 to 2."),
        N_("Choose Deal ({deal})."),
    ),
    LessonStep.DOUBLE: (
        N_("11 is strong, and the dealer's 5 is weak."),
        N_("Choose Double ({double}): twice the bet, for one more card."),
    ),
    LessonStep.DOUBLED: (
        N_("The dealer had to draw on 15, and went bust."),
        N_("You win double. Choose Deal ({deal})."),
    ),
    LessonStep.SPLIT: (
        N_("16 is a poor total, but this is a pair."),
        N_("Choose Split ({split}) to make two hands, each with its own bet."),
    ),
    LessonStep.FIRST_HALF: (
        N_("The bright cards are the hand in play."),
        N_("18 is good. Choose Stand ({stand})."),
    ),
    LessonStep.SECOND_HALF: (
        N_("Your second hand is 17."),
        N_("Let the dealer take the risk. Choose Stand ({stand})."),
    ),
    LessonStep.SPLIT_WON: (
        N_("When the dealer busts, every hand that is left wins."),
        N_("Choose Deal ({deal})."),
    ),
    LessonStep.INSURANCE: (
        N_("Insurance is a bet that the hidden card is worth 10."),
        N_("Try it, or turn it down."),
    ),
    LessonStep.INSURED: (
        N_("It was worth 10 this time, but mostly it is not."),
        N_("Insurance loses in the long run. Choose Deal ({deal})."),
    ),
    LessonStep.SURRENDER: (
        N_("16 against a 10 loses three times in four."),
        N_("Choose Surrender ({surrender}) to keep half your bet."),
    ),
    LessonStep.DONE: (
        N_("That is every move."),
        N_("Would you like a coach to advise you at your own table?"),
    ),
}
