import { STEADYING_WINS } from "@/lib/analysis/choices/bradley-terry";

/** By name. A script has only those that it needs. */
export const PYTHON_HELPERS: Record<string, string> = {
  scores: `def scores(answers):
    # Each participant counts once, however often they met a condition.
    people = answers.groupby(["stimulus", "participant"])["value"].mean().groupby("stimulus")
    ci95 = stats.t.ppf(0.975, people.size() - 1) * people.sem()
    return pd.DataFrame({"n": people.size(), "mean": people.mean(), "ci95": ci95}).reset_index()`,
  pair_scores: `def pair_scores(answers):
    # Bradley-Terry scores, as log odds with a mean of 0 in each set of conditions that pairs link.
    table = answers.groupby(["stimulus", "other"])["value"].sum().unstack(fill_value=0)
    wins, each = table.to_numpy(), np.eye(len(table))
    met = wins + wins.T > 0
    linked, mutual = (connected_components(wins > 0, connection=kind)[1] for kind in ("weak", "strong"))
    # Where some always beat the rest, the fit would have no maximum without these extra wins.
    wins = wins + ${STEADYING_WINS} * met * (pd.Series(mutual).groupby(linked).transform("nunique").to_numpy() > 1)
    first, second = np.nonzero(met)
    pairs = each[first] - each[second]
    fit = GLM(np.column_stack([wins[met], wins.T[met]]), pairs, Binomial()).fit(wls_method="pinv")
    return pd.DataFrame({"stimulus": table.index, "score": np.linalg.pinv(pairs) @ pairs @ fit.params})`,
  Curve: `class Curve:
    # Centred isotonic regression: neighbouring levels that break the direction are pooled.
    def __init__(self, answers, family, sign):
        own = answers[answers["family"] == family].astype({"level": float})
        people = own.groupby(["level", "participant"])["value"].mean().reset_index()
        self.family, self.sign, self.levels = family, sign, np.unique(people["level"])
        self.on_log = self.levels.min() > 0
        pools = []
        for _, pool in people.groupby("level"):
            while pools and sign * (pool["value"].mean() - pools[-1]["value"].mean()) <= 1e-12:
                pool = pd.concat([pools.pop(), pool])
            pools.append(pool)
        self.places = np.array([self.place(pool["level"]).mean() for pool in pools])
        self.values = np.array([pool["value"].mean() for pool in pools])

    def place(self, level):
        return np.log(level) if self.on_log else level

    def value_at(self, level):
        return np.interp(self.place(level), self.places, self.values)

    def level_at(self, value):
        if len(self.values) == 1:
            return np.nan
        rising = np.round(self.sign * self.values, 9)
        found = np.interp(np.round(self.sign * value, 9), rising, self.places, left=np.nan, right=np.nan)
        return np.exp(found) if self.on_log else found`,
  thresholds: `def thresholds(curves, value):
    # NaN lies outside the tested range. The intervals come from resampling, and are not computed here.
    return [{"family": curve.family, "level": curve.level_at(value)} for curve in curves]`,
  equivalents: `def equivalents(curves):
    return [
        {"from": one.family, "to": other.family, "level": level, "equivalent": other.level_at(one.value_at(level))}
        for one, other in itertools.permutations(curves, 2)
        for level in one.levels
    ]`,
  Model: `class Model:
    # Each participant's cell means. Anyone who lacks a cell is left out.
    def __init__(self, answers, between={}, within={}):
        self.between, self.within, self.levels = between, within, {**between, **within}
        cells = answers.groupby(["participant", *self.levels])["value"].mean().reset_index()
        width = math.prod(map(len, within.values()))
        cells = cells[cells.groupby("participant")["value"].transform("size") == width]
        cells = cells.astype({name: pd.CategoricalDtype(own) for name, own in self.levels.items()})
        self.cells = cells.sort_values([*between, "participant", *within])
        self.grid = pd.DataFrame(itertools.product(*self.levels.values()), columns=list(self.levels))
        people = self.cells["value"].to_numpy().reshape(-1, width)
        self.sizes = self.cells.value_counts(list(between), sort=False).to_numpy() // width if between else np.array([len(people)])
        groups = np.split(people, np.cumsum(self.sizes)[:-1])
        self.means = np.array([group.mean(axis=0) for group in groups])
        residuals = people - np.repeat(self.means, self.sizes, axis=0)
        self.errors, self.df = residuals.T @ residuals, len(people) - len(groups)

    def estimate(self, weights):
        # A weighted sum of the means in \`grid\`, with its standard error.
        weights = np.asarray(weights, float).reshape(self.means.shape)
        variance = sum(own @ self.errors @ own / size for own, size in zip(weights, self.sizes)) / self.df
        return (weights * self.means).sum(), np.sqrt(variance)`,
  anova_table: `def anova_table(model):
    # Type III, with Greenhouse-Geisser correction. statsmodels' AnovaRM has neither that nor groups.
    def weights(factors, effect):
        parts = [linalg.helmert(len(own), full=True) for own in factors.values()]
        parts = [part[1:] if name in effect else part[:1] for name, part in zip(factors, parts)]
        return functools.reduce(np.kron, parts, np.ones((1, 1)))

    for size in range(1, len(model.levels) + 1):
        for effect in itertools.combinations(model.levels, size):
            groups, cells = weights(model.between, effect), weights(model.within, effect)
            found, errors = groups @ model.means @ cells.T, cells @ model.errors @ cells.T
            squares = np.trace(found.T @ np.linalg.solve(groups / model.sizes @ groups.T, found))
            df1, df2 = found.size, model.df * len(cells)
            F = squares / df1 / (np.trace(errors) / df2)
            epsilon = np.trace(errors) ** 2 / np.trace(errors @ errors) / len(cells)
            yield {
                "effect": ":".join(effect), "df1": df1, "df2": df2, "F": F, "p": stats.f.sf(F, df1, df2),
                "pCorrected": stats.f.sf(F, epsilon * df1, epsilon * df2),
                "generalisedEta2": squares / (squares + np.trace(model.errors)),
            }`,
  cell_means: `def cell_means(model):
    mean, se = np.array([model.estimate(cell) for cell in np.eye(len(model.grid))]).T
    half = stats.t.ppf(0.975, model.df) * se
    return model.grid.assign(mean=mean, low=mean - half, high=mean + half)`,
  rank_test: `def rank_test(model, effect):
    # On each participant's means over the other factors. Rounding lets equal means tie, and p is exact where R's is.
    people = model.cells.groupby([effect, "participant"], observed=True)["value"].mean()
    means = [people[level].sort_index() for level in model.levels[effect]]
    rounded = [own.round(9) for own in means]
    if len(means) > 2:
        test = stats.friedmanchisquare(*rounded) if effect in model.within else stats.kruskal(*rounded)
    elif effect in model.within:
        change = (means[0] - means[1]).round(9)
        exact = len(change) < 50 and change.abs().is_unique and change.all()
        test = stats.wilcoxon(change, correction=True, method="exact" if exact else "approx")
    else:
        exact = max(map(len, means)) < 50 and pd.concat(rounded).is_unique
        test = stats.mannwhitneyu(*rounded, method="exact" if exact else "asymptotic")
    return {"effect": effect, "p": test.pvalue}`,
  on_side: `def on_side(rows, side):
    return rows[list(side)].isin(side).all(axis=1)


def compared(first, second, difference, se, df):
    first, second = (", ".join(map(" and ".join, side.values())) for side in (first, second))
    return {"first": first, "second": second, "difference": difference, "se": se, "df": df}`,
  compare_means: `def compare_means(model, first, second):
    # The difference between two of the model's marginal means.
    one, other = on_side(model.grid, first), on_side(model.grid, second)
    return compared(first, second, *model.estimate(one / one.sum() - other / other.sum()), model.df)`,
  compare_people: `def compare_people(answers, first, second):
    # A paired t test of those who met both sides, or Welch's test if nobody did.
    def means(side):
        cells = answers[on_side(answers, side)].groupby(list({"participant", "stimulus", *side}))["value"].mean()
        return cells.groupby("participant").mean()

    one, other = means(first), means(second)
    change = (one - other).dropna()
    if len(change) > 0:
        return compared(first, second, change.mean(), change.sem(), len(change) - 1)
    se = math.hypot(one.sem(), other.sem())
    df = se**4 / sum(own.sem() ** 4 / (len(own) - 1) for own in (one, other))
    return compared(first, second, one.mean() - other.mean(), se, df)`,
  every_pair: `def every_pair(compare, on, name, levels):
    return [compare(on, {name: [one]}, {name: [other]}) for one, other in itertools.combinations(levels, 2)]`,
  contrast_table: `def contrast_table(count, rows):
    # Holm's correction is for all \`count\` contrasts, even if some could not be tested.
    table = pd.DataFrame(rows)
    table["t"] = table["difference"] / table["se"]
    table["p"] = 2 * stats.t.sf(table["t"].abs(), table["df"])
    table["pHolm"] = multipletests([*table["p"], *[1] * (count - len(table))], method="holm")[1][: len(table)]
    return table`,
  equivalence: `def equivalence(margin, sides):
    # Two one-sided tests: p is the larger of theirs.
    return {**sides, "margin": margin, "p": stats.t.cdf((abs(sides["difference"]) - margin) / sides["se"], sides["df"])}`,
};
