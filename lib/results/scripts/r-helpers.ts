import { STEADYING_WINS } from "@/lib/analysis/choices/bradley-terry";

/** By name. A script has only those that it needs. */
export const R_HELPERS: Record<string, string> = {
  scores: `# Each participant counts once, however often they met a condition.
scores <- function(answers) {
  people <- aggregate(value ~ participant + stimulus, answers, mean)
  do.call(rbind, lapply(split(people, people$stimulus), function(own) {
    n <- nrow(own)
    ci95 <- if (n > 1) qt(0.975, n - 1) * sd(own$value) / sqrt(n) else NA
    data.frame(stimulus = own$stimulus[1], n, mean = mean(own$value), ci95)
  }))
}`,
  pair_scores: `# Bradley-Terry scores, as log odds with a mean of 0 in each set of conditions that pairs link.
pair_scores <- function(answers) {
  wins <- tapply(answers$value, answers[c("stimulus", "other")], sum, default = 0)
  each <- diag(nrow(wins))
  reach <- function(step) Reduce(function(sofar, at) sofar | outer(sofar[, at], sofar[at, ]), seq_len(nrow(step)), step | each)
  met <- wins + t(wins) > 0
  linked <- reach(met)
  beats <- reach(wins > 0)
  # Where some always beat the rest, the fit would have no maximum without these extra wins.
  wins <- wins + ${STEADYING_WINS} * met * (rowSums(linked & !(beats & t(beats))) > 0)
  pairs <- each[row(met)[met], ] - each[col(met)[met], ]
  score <- coef(glm(cbind(wins[met], t(wins)[met]) ~ 0 + pairs, family = quasibinomial))
  score[is.na(score)] <- 0
  data.frame(stimulus = rownames(wins), score = unname(score - c(linked %*% score) / rowSums(linked)))
}`,
  curve_of: `# Centred isotonic regression: neighbouring levels that break the direction are pooled.
curve_of <- function(answers, family, sign) {
  people <- aggregate(value ~ participant + level, answers[answers$family %in% family, ], mean)
  level <- as.numeric(people$level)
  on_log <- all(level > 0)
  place <- if (on_log) log(level) else level
  pools <- list()
  for (at in sort(unique(place))) {
    pool <- which(place == at)
    while (length(pools) > 0 && sign * (mean(people$value[pool]) - mean(people$value[pools[[1]]])) <= 1e-12) {
      pool <- c(pools[[1]], pool)
      pools <- pools[-1]
    }
    pools <- c(list(pool), pools)
  }
  places <- sapply(pools, function(pool) mean(place[pool]))
  values <- sapply(pools, function(pool) mean(people$value[pool]))
  list(
    family = family,
    levels = sort(unique(level)),
    value_at = function(level) {
      if (length(pools) == 1) return(rep(values, length(level)))
      approx(places, values, if (on_log) log(level) else level, rule = 2)$y
    },
    level_at = function(value) {
      if (length(pools) == 1) return(NA * value)
      found <- approx(round(values, 9), places, round(value, 9))$y
      if (on_log) exp(found) else found
    }
  )
}`,
  thresholds: `# NA lies outside the tested range. The intervals come from resampling, and are not computed here.
thresholds <- function(curves, value) {
  do.call(rbind, lapply(curves, function(curve) data.frame(family = curve$family, level = curve$level_at(value))))
}`,
  equivalents: `equivalents <- function(curves) {
  do.call(rbind, lapply(curves, function(from) do.call(rbind, lapply(curves, function(to) {
    if (from$family == to$family) return(NULL)
    equivalent <- to$level_at(from$value_at(from$levels))
    data.frame(from = from$family, to = to$family, level = from$levels, equivalent)
  }))))
}`,
  model_of: `# The answers that have every factor. A factor's first level is the reference.
model_of <- function(answers, between = list(), within = list()) {
  levels <- c(between, within)
  data <- answers[c("participant", names(levels), "value")]
  data[names(levels)] <- Map(factor, data[names(levels)], levels)
  list(data = na.omit(data), levels = levels, between = names(between), within = names(within))
}`,
  with_cell_means: `# Adds each participant's cell means, and their ANOVA. Anyone who lacks a cell is left out.
with_cell_means <- function(model) {
  cells <- aggregate(value ~ ., model$data, mean)
  complete <- ave(cells$value, cells$participant, FUN = length) == prod(lengths(model$levels[model$within]))
  model$cells <- numbered <- cells[complete, ]
  # afex would rewrite the levels' names.
  for (name in names(model$levels)) numbered[[name]] <- factor(as.integer(numbered[[name]]))
  model$fit <- suppressMessages(afex::aov_ez(
    "participant", "value", numbered, between = model$between, within = model$within, type = 3, include_aov = FALSE
  ))
  model$means <- emmeans::emmeans(model$fit, names(model$levels))
  model
}`,
  anova_table: `# Greenhouse and Geisser's epsilon is computed here, as afex drops it when levels outnumber participants.
anova_table <- function(model) {
  plain <- anova(model$fit, correction = "none")
  epsilon_of <- function(effect) {
    spread <- model$fit$Anova$SSPE[[effect]] %*% solve(crossprod(model$fit$Anova$P[[effect]]))
    sum(diag(spread))^2 / sum(diag(spread %*% spread)) / ncol(spread)
  }
  epsilon <- if (length(model$within) > 0) sapply(rownames(plain), epsilon_of) else 1
  table <- data.frame(effect = rownames(plain), df1 = plain[["num Df"]], df2 = plain[["den Df"]], F = plain$F, p = plain[["Pr(>F)"]])
  table$pCorrected <- pf(table$F, epsilon * table$df1, epsilon * table$df2, lower.tail = FALSE)
  table$generalisedEta2 <- plain$ges
  table
}`,
  cell_means: `cell_means <- function(model) {
  means <- summary(model$means)
  data.frame(expand.grid(model$levels), mean = means$emmean, low = means$lower.CL, high = means$upper.CL)
}`,
  rank_test: `# On each participant's means over the other factors. Rounding lets equal means tie.
rank_test <- function(model, effect) {
  people <- aggregate(model$cells["value"], model$cells[c("participant", effect)], mean)
  means <- split(people$value, people[[effect]])
  rounded <- lapply(means, round, 9)
  test <- suppressWarnings(if (effect %in% model$within) {
    if (length(means) > 2) friedman.test(do.call(cbind, rounded)) else wilcox.test(round(means[[1]] - means[[2]], 9))
  } else {
    if (length(means) > 2) kruskal.test(rounded) else wilcox.test(rounded[[1]], rounded[[2]])
  })
  data.frame(effect, test = test$method, statistic = test$statistic, p = test$p.value)
}`,
  fit_ordinal: `# A random intercept for each participant, and no random slopes.
fit_ordinal <- function(terms, data) {
  data$answer <- factor(data$value, ordered = TRUE)
  data$participant <- factor(data$participant)
  # The usual tolerance gives rough standard errors. Some trial steps cannot meet this one, and would each warn.
  control <- ordinal::clmm.control(gradTol = 1e-7, innerCtrl = "noWarn")
  ordinal::clmm(update(terms, answer ~ . + (1 | participant)), data = data, nAGQ = 10, control = control)
}`,
  fit_logistic: `# A random intercept for each participant, and no random slopes.
fit_logistic <- function(terms, data) {
  suppressMessages(lme4::glmer(
    update(terms, value ~ . + (1 | participant)), data, binomial, nAGQ = 10,
    control = lme4::glmerControl(optimizer = "bobyqa")
  ))
}`,
  coefficient_table: `coefficient_table <- function(fit, term = rownames(table)) {
  table <- coef(summary(fit))
  data.frame(term, estimate = table[, 1], se = table[, 2], p = table[, 4])
}`,
  columns_of: `columns_of <- function(model, terms, coding, data = model$data) {
  model.matrix(terms, data, contrasts.arg = lapply(model$levels, function(each) coding))
}`,
  choices_of: `# Each choice once. Its value is 1 if the first was chosen, so a participant's intercept is their leaning to the first.
choices_of <- function(model, answers) {
  pair <- answers[rownames(model$data), "pair"]
  first <- which(pair > 0 & (-pair) %in% pair)
  model$second <- model$data[match(-pair[first], pair), ]
  model$data <- model$data[first, ]
  model
}`,
  differences: `# The Bradley-Terry model: the first condition's columns less the second's. What the two always share cancels.
differences <- function(choices, terms, coding) {
  first <- columns_of(choices, terms, coding)
  change <- first - columns_of(choices, terms, coding, choices$second)
  differs <- colSums(change != 0) > 0
  structure(change[, differs, drop = FALSE], assign = attr(first, "assign")[differs])
}`,
  ratio_tests: `# Type III: each effect's columns are dropped in turn from a model whose contrasts sum to zero.
ratio_tests <- function(model, terms, fit, fit_with, coded = columns_of) {
  columns <- coded(model, terms, "contr.sum")
  owner <- attr(columns, "assign")
  effects <- labels(stats::terms(terms))
  do.call(rbind, lapply(setdiff(owner, 0), function(at) {
    data <- model$data
    data$x <- columns[, owner > 0 & owner != at, drop = FALSE]
    without <- fit_with(if (ncol(data$x) > 0) ~x else ~1, data)
    chiSquare <- 2 * as.numeric(logLik(fit) - logLik(without))
    df <- sum(owner == at)
    data.frame(effect = effects[at], chiSquare, df, p = pchisq(chiSquare, df, lower.tail = FALSE))
  }))
}`,
  on_side: `on_side <- function(rows, side) Reduce("&", Map(function(name, levels) rows[[name]] %in% levels, names(side), side))
side_name <- function(side) paste(sapply(side, paste, collapse = " and "), collapse = ", ")`,
  compare_means: `# The difference between two of the model's marginal means.
compare_means <- function(model, first, second) {
  weights <- function(side) proportions(on_side(expand.grid(model$levels), side))
  found <- summary(emmeans::contrast(model$means, list(both = weights(first) - weights(second))))
  data.frame(first = side_name(first), second = side_name(second), difference = found$estimate, se = found$SE, df = found$df)
}`,
  compare_people: `# A paired t test of those who met both sides, or Welch's test if nobody did.
compare_people <- function(answers, first, second) {
  means <- lapply(list(first, second), function(side) {
    own <- answers[on_side(answers, side), ]
    cells <- aggregate(own["value"], own[unique(c("participant", "stimulus", names(side)))], mean)
    c(tapply(cells$value, cells$participant, mean))
  })
  both <- intersect(names(means[[1]]), names(means[[2]]))
  test <- if (length(both) > 0) t.test(means[[1]][both] - means[[2]][both]) else t.test(means[[1]], means[[2]])
  data.frame(
    first = side_name(first), second = side_name(second),
    difference = mean(test$conf.int), se = test$stderr, df = unname(test$parameter)
  )
}`,
  every_pair: `every_pair <- function(compare, on, name, levels) {
  side <- function(level) setNames(list(level), name)
  do.call(rbind, combn(levels, 2, function(pair) compare(on, side(pair[1]), side(pair[2])), simplify = FALSE))
}`,
  contrast_table: `# Holm's correction is for all \`count\` contrasts, even if some could not be tested.
contrast_table <- function(count, ...) {
  table <- rbind(...)
  table$t <- table$difference / table$se
  table$p <- 2 * pt(-abs(table$t), table$df)
  table$pHolm <- p.adjust(table$p, "holm", n = count)
  table
}`,
  equivalence: `# Two one-sided tests: p is the larger of theirs.
equivalence <- function(margin, sides) {
  data.frame(sides, margin, p = pt((abs(sides$difference) - margin) / sides$se, sides$df))
}`,
};
