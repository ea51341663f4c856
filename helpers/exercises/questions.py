"""The questions of judgement. The lessons ask them; here is why each choice is right or wrong."""

from dataclasses import dataclass

from ..language import N_


@dataclass(frozen=True)
class Question:
    right: str
    reasons: dict[str, str]  # one for each letter, the right one too


QUESTIONS: dict[int, dict[str, Question]] = {
    1: {
        "read_cost_curve": Question(
            "c",
            {
                "a": N_(
                    "Overfitting shows on rows that the model has not seen. This is the cost on "
                    "the training rows, which overfitting would lower."
                ),
                "b": N_("More steps would make it worse: the cost is growing with every update."),
                "c": N_(
                    "With a small enough rate, every update lowers this cost. Here each one "
                    "overshoots a little more than the last, until the overshoot swamps the early "
                    "progress."
                ),
                "d": N_(
                    "At the lowest point the slopes are zero, so descent would stay there. A cost "
                    "that climbs again was never at rest."
                ),
            },
        ),
        "which_column_leaks": Question(
            "b",
            {
                "a": N_(
                    "The floor area is known before the sale. A feature that predicts well is not "
                    "a leak for that reason alone."
                ),
                "b": N_(
                    "The fee is worked out from the price, so it is known only after the sale. "
                    "The test rows have it too, so they cannot warn you."
                ),
                "c": N_(
                    "The neighbour's sale is a price, but it is an earlier one, which you would "
                    "know when predicting."
                ),
                "d": N_(
                    "A random split keeps test rows out of training, but it leaves every column "
                    "in both parts, a leaking one too."
                ),
            },
        ),
        "best_of_twenty": Question(
            "c",
            {
                "a": N_(
                    "No weights were fitted to the test rows, but the winner was chosen with "
                    "them. Choosing is learning too."
                ),
                "b": N_(
                    "Twenty tries do make a good model likelier. But they flatter its score, "
                    "because the luckiest of the twenty tends to win."
                ),
                "c": N_(
                    "The winner probably owes part of its score to luck on those rows, and luck "
                    "does not repeat. Choose on validation rows, and test once."
                ),
            },
        ),
    },
    2: {
        "rare_positives": Question(
            "d",
            {
                "a": N_(
                    "That would be a recall of 99%. Accuracy counts all the payments, and nearly "
                    "all of them are honest."
                ),
                "b": N_(
                    "That would be a precision of 99%. A model can be 99% accurate without "
                    "raising a single alarm."
                ),
                "c": N_(
                    "It may be, but accuracy cannot show that. A model that finds every fraud, "
                    "with one false alarm for each, is 99% accurate too."
                ),
                "d": N_(
                    "Calling every payment honest is 99% accurate as well. Look at the confusion "
                    "matrix, and compare the cross-entropy with the baseline's."
                ),
            },
        ),
        "fewer_misses": Question(
            "b",
            {
                "a": N_("A higher threshold calls fewer people ill, so it can only add misses."),
                "b": N_(
                    "A lower threshold trades misses for false alarms, and choosing it on "
                    "validation rows keeps the test fair."
                ),
                "c": N_(
                    "The direction is right, but a threshold fitted to the test rows makes their "
                    "score too hopeful for new patients."
                ),
                "d": N_(
                    "The cost counts both kinds of mistake alike, so training for longer does not "
                    "aim at misses."
                ),
            },
        ),
        "unequal_features": Question(
            "a",
            {
                "a": N_(
                    "As in lesson 1, features of very different sizes make a trench: income "
                    "forces a tiny rate, at which the weight of age hardly moves."
                ),
                "b": N_(
                    "A larger rate already makes the cost jump about: the rate is limited by "
                    "income, the largest feature."
                ),
                "c": N_(
                    "Squared error has the same trench, and through a sigmoid it has plateaus as "
                    "well."
                ),
                "d": N_(
                    "Income may be the most useful feature. The trouble is its units, and those "
                    "can be changed."
                ),
            },
        ),
    },
    3: {
        "one_class_each": Question(
            "c",
            {
                "a": N_(
                    "A photo can show a dog and a child, or neither, but softmax's probabilities "
                    "must add up to 1. Use one sigmoid for each label."
                ),
                "b": N_(
                    "A temperature is a quantity: 20 degrees is nearly 21. Softmax would treat "
                    "them as unrelated classes, so use regression."
                ),
                "c": N_(
                    "Each parcel goes to exactly one depot, so the five probabilities should add "
                    "up to 1."
                ),
            },
        ),
        "two_cost_curves": Question(
            "a",
            {
                "a": N_(
                    "From there on the model is fitting quirks of its training rows. Stop early, "
                    "or add an L2 penalty or more rows."
                ),
                "b": N_(
                    "The last weights suit the training rows best, but you want the ones that "
                    "suit new rows, and the validation cost measures that."
                ),
                "c": N_(
                    "Too large a rate would make the training cost jump or rise too. Here it "
                    "falls smoothly."
                ),
                "d": N_(
                    "More features let a model fit its training rows still more closely, which "
                    "usually widens this gap."
                ),
            },
        ),
        "growing_weights": Question(
            "d",
            {
                "a": N_(
                    "A wrong gradient is always worth ruling out, but a right one does exactly "
                    "this once every row is on its own side."
                ),
                "b": N_(
                    "With too large a rate the cost would jump or rise. This one falls at every "
                    "update."
                ),
                "c": N_(
                    "Growing weights make the model surer of the rows that it has seen. Only "
                    "held-out rows can say how it does on others."
                ),
                "d": N_(
                    "As in lesson 2, doubling W and b always lowers the cost of such rows, so "
                    "there is no optimum until a penalty gives large weights a price."
                ),
            },
        ),
    },
}
