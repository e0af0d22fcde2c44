"""What the words in a column's name say about it."""

import re
from collections.abc import Iterable


def _words(words: str) -> re.Pattern[str]:
    """Matches a name that has one of those words, or its plural, as a word of its own."""
    return re.compile(rf"(?<![a-z])({'|'.join(words.split())})s?(?![a-z])", re.IGNORECASE)


# Finer counts first.
PROGRESS = (_words("step timestep"), _words("iter iteration round episode update timepoint"), _words("epoch"))
AMOUNT = _words("^[xkt]$ time token sample size param parameter flop compute length cost latency budget year")
_REWARD = _words("reward rew")
# What a training log is kept for comes first.
METRICS = (
    _REWARD,
    _words("return"),
    _words("loss"),
    _words("accuracy acc"),
    *map(
        _words,
        ["f1", "ppl|perplexity", "error", "bleu", "wer", "auc|auroc", "iou", "dice", "rmse", "mse", "mae"],
    ),
)
SCORE = re.compile(
    "|".join(word.pattern for word in (_words("^y$ value score total"), *METRICS)), re.IGNORECASE
)
# What a logger records about the run rather than about the model.
UPKEEP = _words("runtime per.second fps elapsed lr learning.rate grad.norm flos eta")
CALENDAR = _words("year quarter month week day weekday hour")
SPLIT = _words("train training val valid validation eval test dev rollout ep mean avg step epoch metrics")
SERIES = _words("series method model run algorithm algo optimi[sz]er variant system arm")
PANEL = _words("panel benchmark dataset task env environment split metric")
METRIC_NAME = _words("metric key tag variable measure")
SEED = _words("seed trial repeat repetition rep replicate fold subject participant")
SPREAD = _words("std stdev stddev sd se sem stderr")
LOW, HIGH = _words("low lower lo lb lcl"), _words("high upper hi ub ucl")
TRUTH = _words("true truth actual label target gold gt observed")
PREDICTION = _words("pred predicted prediction yhat y.hat")
BASE, TOTAL = _words("base baseline before"), _words("total after ours final")
# The x and y of curves that are traced by a threshold, and so may go straight up or back.
TRACED = (
    (_words("fpr false.positive.rate"), _words("tpr true.positive.rate")),
    (_words("recall"), _words("precision")),
)
BOOKKEEPING = re.compile(r"provenance|_?path|_?timestamp|wall.time|id|index|unnamed: 0", re.IGNORECASE)
SEED_NAME = re.compile(r"(.*?(?:seed|trial|fold|rep|(?<![a-z])s)[-_= ]?)\d+", re.IGNORECASE)


def named(pattern: re.Pattern[str], columns: Iterable[str]) -> str | None:
    return next((column for column in columns if pattern.search(column)), None)


def quantity(column: str) -> str:
    """What a column measures, whichever data it was measured on: `loss` for `val_loss_epoch`."""
    return re.sub(r"[\W_]+", " ", _REWARD.sub("reward", SPLIT.sub("", column))).strip().lower()


def progress_rank(column: str) -> int | None:
    """How fine a count of training this is, with 0 for steps. None for any other, such as `loss_step`."""
    if SCORE.search(column.replace("total", "")) or UPKEEP.search(column):
        return None
    return next((rank for rank, word in enumerate(PROGRESS) if word.search(column)), None)


def seed_pools(names: Iterable[str]) -> dict[str, str]:
    """A `rename` that pools runs such as `adam-seed1` and `adam-seed2`; empty if they are not named so."""
    matches = [SEED_NAME.fullmatch(name) for name in names]
    prefixes = [match[1] for match in matches if match]
    pools = {
        f"{prefix}*": re.sub(r"(?i)[-_/ ]*(seed|trial|fold|rep|s)[-_= ]?$", "", prefix) for prefix in prefixes
    }
    return pools if len(pools) < len(prefixes) == len(matches) and all(pools.values()) else {}
